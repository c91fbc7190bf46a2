"""Labels on a picture: a grid, and the game master's numbers and letters."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from math import ceil, dist, floor
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont, ImageOps

from thinwall.art import fonts
from thinwall.art.gm_marks import GmMarks
from thinwall.art.marks import Mark
from thinwall.art.scene import Scene
from thinwall.art.shaping import pixel_width, stencil
from thinwall.common.wording import one_line, shortened
from thinwall.common.wrapping import line_spans
from thinwall.geometry.grid import Box, Cell, Point
from thinwall.level.model.room import ROCK, Room
from thinwall.level.words.listing import numbered_rooms

_LINE_LETTERS, _MOST_LINES = 16, 4  # of a label

_LETTER_HEIGHT, _LINE = 0.6, 0.8  # in cells

_FURTHER = 0.85, -0.85, 1.6, -1.6, 2.4, -2.4  # cells down from a mark, where labels are crowded


class Label(NamedTuple):
    text: str
    x: float
    y: float
    colour: str


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Return the plain font that Pillow ships, at `size` pixels."""
    return ImageFont.load_default(size)


def label_lines(label: str) -> list[str]:
    """Break a label into short lines. Only one too long for a map is cut short."""
    text = shortened(" ".join(label.split()), _LINE_LETTERS * _MOST_LINES)
    width = min(2 * _LINE_LETTERS, max([_LINE_LETTERS, *map(len, text.split())]))
    return [text[span.start : span.stop].rstrip() for span in line_spans(text, width, len)]


def labelled(marks: list[Mark]) -> list[Mark]:
    """Return the marks that the game master's map labels. A lever at its own door needs none."""
    at_locks = {(mark.lock, cell) for mark in marks if mark.edge for cell in mark.cells}
    return [it for it in marks if it.label and (it.edge or (it.lock, it.cells[0]) not in at_locks)]


def gm_labels(scene: Scene) -> list[Label]:
    """Place each room's number and each mark's label, clear of marks and labels if possible."""
    marks = GmMarks(scene).within()
    sheet = _Sheet(mark.middle for mark in marks if not mark.kind.secret)
    for mark in labelled(marks):
        lines = label_lines(mark.label)
        x, y = mark.middle
        aside = 0.6 + max(map(_width_in_cells, lines)) / 2
        above = y - 0.85 - _LINE * (len(lines) - 1)
        spots = [(x, y + 0.85), (x, above), (x + aside, y), (x - aside, y)]
        spots += [(x + across, y + down) for down in _FURTHER for across in (0, aside, -aside)]
        colour = mark.colour if mark.lock else mark.kind.label_colour
        sheet.write(lines, colour, [(x, y)] if mark.kind.secret else spots)
    for room in numbered_rooms(scene.level):
        sheet.write([str(room.id)], "#ffffff", _spots_in(room))
    return sheet.labels


def _width_in_cells(text: str) -> float:
    if text.isascii():
        return font(36).getlength(one_line(text)) / 48
    return sum(pixel_width(run, 36) for run in fonts.runs(text, fonts.FALLBACKS)) / 48


def _spots_in(room: Room) -> Iterator[Point]:
    """Yield places for a room's label: its cells from the middle out, and then their edges."""
    x, y = centre = room.centre
    yield x + 0.5, y + 0.5
    cells = sorted(room.ground, key=lambda cell: dist(cell, centre))
    for dx, dy in (0.5, 0.5), (0.5, 1), (0.5, 0), (1, 0.5), (0, 0.5):
        yield from ((x + dx, y + dy) for x, y in cells)


class _Sheet:
    """The labels placed so far, and what is covered, in squares of half a cell."""

    def __init__(self, marks: Iterable[Point]) -> None:
        self.labels: list[Label] = []
        self._covered = {square for spot in marks for square in _half_cells(spot, _LETTER_HEIGHT)}

    def write(self, lines: list[str], colour: str, spots: Iterable[Point]) -> None:
        """Add a label from the first free spot down, or from the first spot if none is free."""

        def squares(x: float, y: float) -> Iterator[Cell]:
            for number, width in enumerate(widths):
                yield from _half_cells((x, y + _LINE * number), width)

        spots = iter(spots)
        widths = list(map(_width_in_cells, lines))
        first = next(spots)
        free = (it for it in chain([first], spots) if self._covered.isdisjoint(squares(*it)))
        x, y = next(free, first)
        self.labels += [Label(it, x, y + _LINE * number, colour) for number, it in enumerate(lines)]
        self._covered.update(squares(x, y))


def _half_cells(spot: Point, width: float) -> Iterator[Cell]:
    """Yield the half-cell squares that a label covers, centred on `spot` and `width` cells wide."""
    x, y = spot
    height = _LETTER_HEIGHT
    left, top = floor(2 * x - width), floor(2 * y - height)
    return Box(left, top, ceil(2 * x + width), ceil(2 * y + height)).cells()


def write_labels(image: Image.Image, box: Box, labels: list[Label], on_paper: bool) -> None:
    size = image.width // box.width
    height = max(10, size * 3 // 4)
    for text, x, y, colour in labels:
        place = round((x - box.left) * size), round((y - box.top) * size)
        if -height <= place[1] <= image.height + height:
            fill, halo = ("black", "white") if on_paper else (colour, "black")
            write_centred(image, text, place, height, fill, halo)


def write_centred(
    image: Image.Image, text: str, middle: Cell, size: int, fill: str, halo: str
) -> None:
    """Write one line in any script, with a rim in the colour `halo`."""
    rim = size // 8
    if text.isascii():
        draw, face = ImageDraw.Draw(image), font(size)
        draw.text(middle, one_line(text), fill, face, "mm", stroke_width=rim, stroke_fill=halo)
        return
    line = fonts.runs(text, fonts.FALLBACKS)
    mask = ImageOps.expand(stencil(line, size, 2 * size, size * 4 // 3, crisp=False), rim)
    left, top = middle[0] - mask.width // 2, middle[1] - mask.height // 2
    for across, down in Box.at((0, 0)).grown(rim).cells():
        image.paste(halo, (left + across, top + down), mask)
    image.paste(fill, (left, top), mask)


def draw_grid(image: Image.Image, scene: Scene, box: Box) -> None:
    """Draw faint lines between the cells of each room."""
    size = image.width // box.width
    draw = ImageDraw.Draw(image, "RGBA")
    ink = (0, 0, 0, 84)
    rows = scene.owners(Box(box.left - 1, box.top - 1, box.right, box.bottom))
    for x, y in Box(0, 0, box.width, box.height).cells():
        if (owner := rows[y + 1][x + 1]) > ROCK:
            left, top = x * size, y * size
            if rows[y + 1][x] == owner:
                draw.line((left, top, left, top + size - 1), ink)
            if rows[y][x + 1] == owner:
                draw.line((left + 1, top, left + size - 1, top), ink)
