"""What a drawing is made of. y grows down, and a line that ends where it began is closed."""

from collections.abc import Sequence
from functools import cache
from math import cos, sin, tau
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import ImageColor, ImageFont

from thinwall.geometry.grid import Point
from thinwall.system.resources import ASSETS

Line = Sequence[Point]
Face = Literal["Regular", "Bold", "Italic"]

BLACK, GREY, WHITE = "#1a1714", "#c9c5be", "#ffffff"

_EM = 1000


class Shape(NamedTuple):
    lines: Sequence[Line]
    fill: str = ""
    """Where closed lines overlap, they leave a hole."""
    stroke: str = ""
    width: float = 0
    dash: tuple[float, ...] = ()


class Text(NamedTuple):
    words: str
    x: float
    y: float
    """The line that the letters stand on."""
    size: float
    face: Face = "Regular"
    side: float = 0
    """0 sets its left at x, 0.5 its middle and 1 its right."""
    colour: str = BLACK

    @property
    def width(self) -> float:
        return width_of(self.words, self.size, self.face)


class Group(NamedTuple):
    """Its items and its clip are scaled, and then moved."""

    items: "Sequence[Shape | Text | Group]"
    clip: Sequence[Line] = ()
    x: float = 0
    y: float = 0
    scale: float = 1


Item = Shape | Text | Group


class Page(NamedTuple):
    """In points, of which there are 72 to an inch."""

    width: float
    height: float
    items: Sequence[Item]


def rectangle(left: float, top: float, right: float, bottom: float) -> Line:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def circle(x: float, y: float, radius: float, sides: int = 28) -> Line:
    turns = (tau * (n % sides) / sides for n in range(sides + 1))
    return [(x + radius * cos(turn), y + radius * sin(turn)) for turn in turns]


def paled(colour: str, share: float) -> str:
    """So much of the way to white."""
    parts = ImageColor.getrgb(colour)[:3]
    return "#" + bytes(round(part + (255 - part) * share) for part in parts).hex()


def font_file(face: Face) -> Path:
    return ASSETS / "fonts" / f"Vollkorn-{face}.ttf"


def width_of(words: str, size: float, face: Face = "Regular") -> float:
    return sum(_advance(letter, face) for letter in words) * size / _EM


def printable(words: str) -> str:
    """On one line, with the number of each letter that the font lacks in place of a blank box."""
    return "".join(it if _has(it) else f"[U+{ord(it):04X}]" for it in " ".join(words.split()))


def fitted(text: Text, width: float) -> Text:
    """Smaller if need be, and at half the size cut short."""
    text = text._replace(size=text.size * max(0.5, min(1, width / (text.width or 1))))
    while text.width > width * 1.001 and len(text.words) > 1:
        text = text._replace(words=text.words[: min(len(text.words) - 2, int(width))] + "…")
    return text


@cache
def _font(face: Face, size: int = _EM) -> ImageFont.FreeTypeFont:
    with font_file(face).open("rb") as file:
        return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _advance(letter: str, face: Face) -> float:
    return _font(face).getlength(letter)


@cache
def _has(letter: str) -> bool:
    look, missing = (bytes(_font("Regular", 20).getmask(it)) for it in (letter, "\uffff"))
    return look != missing
