"""The margins of a page: the frame, the title, coordinates, a compass, a scale and a legend."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from thinwall.art.ink.drawing import (
    BLACK,
    WHITE,
    Element,
    Figure,
    Group,
    Text,
    circle,
    fitted,
    rectangle,
)
from thinwall.art.ink.map import InkMap
from thinwall.art.ink.signs import sign
from thinwall.art.ink.terrain import swatch
from thinwall.art.marks import Mark
from thinwall.art.units import SCALES, Units
from thinwall.geometry.grid import Box
from thinwall.level.model.kinds import EXIT, START

FRAME = 22  # points from the edge of the paper, which printers cannot reach
ENTRY_WIDTH, ENTRY_HEIGHT = 86, 16
BEARINGS = 64  # the height of the compass and the scale

_SIGN = 12.5
_TITLES = {START: "stairs up", EXIT: "stairs down"}


class LegendEntry(NamedTuple):
    title: str
    items: list[Element]
    """A drawing of one cell, with its top left corner at (0, 0)."""


def entries_of(ink: InkMap) -> list[LegendEntry]:
    """Return the legend's entries: one for each sign and each terrain that the map uses."""
    level = ink.scene.level
    marks = ink.marks()
    kinds = {mark.kind: mark for mark in reversed(marks)}

    def entry(mark: Mark) -> LegendEntry:
        level_edge = mark._replace(cells=((0, 0), (0, 1)), width=1) if mark.edge else mark
        return LegendEntry(_TITLES.get(mark.kind, mark.kind.title), [sign(level_edge, (0.5, 0.5))])

    def sort_key(mark: Mark) -> tuple[bool, bool, bool, str]:
        return mark.kind not in _TITLES, not mark.edge, mark.kind.solid, mark.kind.title

    return [
        *map(entry, sorted(kinds.values(), key=sort_key)),
        *(LegendEntry(kind.title, swatch(kind)) for kind in ink.terrain(level.box)),
    ]


def legend(entries: list[LegendEntry], left: float, top: float, rows: int) -> Iterator[Element]:
    for number, (title, items) in enumerate(entries):
        x, y = left + number // rows * ENTRY_WIDTH, top + number % rows * ENTRY_HEIGHT
        yield Group(items, (), x + 2, y, _SIGN)
        yield fitted(Text(title, x + _SIGN + 8, y + 9.3, 8.5), ENTRY_WIDTH - _SIGN - 10)


def frame(width: float, height: float) -> Iterator[Element]:
    for inset, weight in ((FRAME, 1.6), (FRAME + 3.5, 0.5)):
        yield Figure([rectangle(inset, inset, width - inset, height - inset)], "", BLACK, weight)
    for x in FRAME + 1.75, width - FRAME - 1.75:
        for y in FRAME + 1.75, height - FRAME - 1.75:
            yield Figure([rectangle(x - 4.5, y - 4.5, x + 4.5, y + 4.5)], WHITE, BLACK, 1)
            yield Figure([circle(x, y, 2.8, 4)], BLACK)


def heading(title: str, line: str, left: float, right: float) -> Iterator[Element]:
    middle = (left + right) / 2
    yield fitted(Text(title, middle, FRAME + 33, 25, "Bold", 0.5), right - left)
    yield fitted(Text(line, middle, FRAME + 47, 9.5, "Italic", 0.5), right - left)


def bearings(left: float, top: float, scale: float, units: Units) -> Iterator[Element]:
    """Yield the drawing of a compass over a scale bar, as wide as an entry of the legend."""
    x, y = left + ENTRY_WIDTH / 2 - 4, top + 24
    yield Figure([circle(x, y, 8.5)], "", BLACK, 0.5)
    for way in 1, 1j, -1, -1j:
        for side, fill in ((1, BLACK), (-1, WHITE)):
            points = (complex(x, y) + way * corner for corner in (0, 14, 3 + 3j * side, 0))
            yield Figure([[(point.real, point.imag) for point in points]], fill, BLACK, 0.5)
    yield Text("N", x, y - 16, 9, "Bold", 0.5)
    squares = max((it for it in SCALES if it * scale <= ENTRY_WIDTH - 10), default=1)
    parts = min(squares, 10)
    length = squares * scale
    for part in range(parts):
        start = x - length / 2 + length * part / parts
        yield Figure(
            [rectangle(start, y + 19, start + length / parts, y + 22)],
            WHITE if part % 2 else BLACK,
            BLACK,
            0.5,
        )
    yield Text(f"{units.scales[SCALES.index(squares)]} {units.name}", x, y + 32, 8.5, "Italic", 0.5)


def coordinates(
    box: Box, left: float, top: float, scale: float, within: Box, gap: float = 0
) -> Iterator[Element]:
    """Yield column numbers above and row numbers beside the cells of `box` that are `within`."""
    every = 1 if scale >= 13 else 2 if scale >= 11 else 5 * ceil(4 / scale)
    shown = box.within(within)
    above, beside = top - gap * scale, left - gap * scale
    for column in range(shown.left, shown.right):
        if column % every == 0:
            x = left + (column - box.left + 0.5) * scale
            yield Figure([[(x, above - 2.5), (x, above)]], "", BLACK, 0.4)
            yield Text(str(column), x, above - 4.5, 7, side=0.5)
    for row in range(shown.top, shown.bottom):
        if row % every == 0:
            y = top + (row - box.top + 0.5) * scale
            yield Figure([[(beside - 2.5, y), (beside, y)]], "", BLACK, 0.4)
            yield Text(str(row), beside - 4, y + 2.2, 7, side=1)
