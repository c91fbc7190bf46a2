"""The lines, text and groups of a drawing.

y grows down, and a line that ends where it began is closed.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, sin, tau
from typing import Literal, NamedTuple

from PIL import ImageColor

from thinwall.art import fonts
from thinwall.art.shaping import EM, run_width
from thinwall.geometry.grid import Point

Polyline = Sequence[Point]
Typeface = Literal["Regular", "Bold", "Italic"]

BLACK, GREY, WHITE = "#1a1714", "#c9c5be", "#ffffff"


class Figure(NamedTuple):
    lines: Sequence[Polyline]
    fill: str = ""
    """A colour. Where closed lines overlap, they leave a hole."""
    stroke: str = ""
    width: float = 0
    dash: tuple[float, ...] = ()


class Stamp(NamedTuple):
    """A small shape that is filled, and lines over it, round (0, 0)."""

    filled: tuple[Point, ...]
    lines: tuple[tuple[Point, ...], ...]


class Stamps(NamedTuple):
    """A few stamps, each put down many times. That is quicker to write than as many figures."""

    stamps: tuple[Stamp, ...]
    places: Sequence[tuple[int, float, float]]
    """The number of a stamp, and where it goes. Later ones cover earlier ones."""
    fill: str
    stroke: str
    width: float


class Text(NamedTuple):
    words: str
    x: float
    y: float  # of the baseline
    size: float
    face: Typeface = "Regular"
    side: float = 0
    """0 sets its left at x, 0.5 its middle and 1 its right."""
    colour: str = BLACK

    @property
    def width(self) -> float:
        return width_of(self.words, self.size, self.face)


class Group(NamedTuple):
    """Items that are scaled and then moved together, with their clip."""

    items: "Sequence[Element]"
    clip: Sequence[Polyline] = ()
    x: float = 0
    y: float = 0
    scale: float = 1


Element = Figure | Stamps | Text | Group


class Page(NamedTuple):
    """A page. Its sizes are in points, of which there are 72 to an inch."""

    width: float
    height: float
    items: Sequence[Element]
    bookmarks: Sequence[tuple[int, str]] = ()
    """Each bookmark's depth in a PDF's outline, from 0, and its title."""


def rectangle(left: float, top: float, right: float, bottom: float) -> Polyline:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def circle(x: float, y: float, radius: float, sides: int = 28) -> Polyline:
    turns = (tau * (n % sides) / sides for n in range(sides + 1))
    return [(x + radius * cos(turn), y + radius * sin(turn)) for turn in turns]


def paled(colour: str, share: float) -> str:
    """Return a colour mixed with that share of white, as "#rrggbb"."""
    parts = ImageColor.getrgb(colour)[:3]
    return "#" + bytes(round(part + (255 - part) * share) for part in parts).hex()


def runs_of(words: str, face: Typeface) -> list[fonts.FontRun]:
    return fonts.runs(words, (f"Vollkorn-{face}.ttf",))


def width_of(words: str, size: float, face: Typeface = "Regular") -> float:
    return _width_in_ems(words, face) * size


@lru_cache(maxsize=8192)
def _width_in_ems(words: str, face: Typeface) -> float:
    return sum(map(run_width, runs_of(words, face))) / EM


def fitted(text: Text, width: float) -> Text:
    """Return the text shrunk to fit `width`. If half its size is not enough, cut it short."""
    text = text._replace(words=" ".join(text.words.split()))
    text = text._replace(size=text.size * max(0.5, min(1, width / (text.width or 1))))
    while text.width > width * 1.001 and len(text.words) > 1:
        text = text._replace(words=text.words[: min(len(text.words) - 2, int(width))] + "…")
    return text
