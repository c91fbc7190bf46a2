"""A level laid out on pages: on one sheet, or spread over many behind an index."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from math import ceil
from typing import NamedTuple

from thinwall.art.ink import margins
from thinwall.art.ink.borders import COARSE, FINE
from thinwall.art.ink.drawing import (
    BLACK,
    WHITE,
    Element,
    Figure,
    Page,
    Text,
    circle,
    fitted,
    rectangle,
)
from thinwall.art.ink.map import InkMap, placed
from thinwall.art.ink.margins import BEARINGS, ENTRY_HEIGHT, ENTRY_WIDTH, FRAME
from thinwall.art.ink.spread import INCH, NUMBERS, PageSize, Spread
from thinwall.art.units import Units
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards

# In points: the least square that is legible, and the largest.
_LEAST, _MOST = 6.5, 36
_LEAST_FIGURES = 7
_INSET, _HEAD = FRAME + 12, FRAME + 56
_FRAY = 0.3  # cells by which hatching may pass the edge of a map


def lettering_at(scale: float) -> float:
    """Return the size of a room's number in cells, on a map with `scale` points to a cell."""
    return round(max(0.72 if scale < INCH else 0.4, _LEAST_FIGURES / scale), 2)


class Placing(NamedTuple):
    """Where a map and its legend stand on a sheet."""

    paper: PageSize
    box: Box
    x: float
    y: float
    scale: float
    legend: tuple[float, float, int]
    """The legend's top left corner, and how many rows it has."""
    bearings: tuple[float, float]


class Sheets:
    def __init__(self, ink: InkMap, line: str, units: Units) -> None:
        """Prepare to lay out a map, with `line` under its title."""
        self.ink, self.line, self._units = ink, line, units
        self.title = ink.scene.level.title or "A Map"
        self._entries = margins.entries_of(ink)

    def pages(self, paper: PageSize, battle: bool) -> tuple[int, Iterator[Page]]:
        """Return the number of pages, and the pages: one sheet, or an index and the parts."""
        placing = max(map(self._placing_on, (paper, paper[::-1])), key=lambda it: it.scale)
        if placing.scale >= _LEAST and not battle:
            return 1, map(self.sheet, [placing])
        spread = Spread.over(self.ink.extent.grown(-1), paper, battle)
        parts = [part for part in spread.parts() if self._has_floor(spread.box_of(part))]

        def pages() -> Iterator[Page]:
            yield self._index_page(placing, spread, parts)
            yield from (self._page_of_part(spread, part, parts) for part in parts)

        return 1 + len(parts), pages()

    @cached_property
    def unbounded(self) -> Placing:
        """Return the layout on a sheet cut to fit, in whole squares so that it aligns to a grid."""
        box = self.ink.extent
        scale = min(24, max(9, 560 // box.width))
        left, top = (ceil((side + NUMBERS) / scale) * scale for side in (_INSET, _HEAD))
        width = max(box.width * scale + 2 * left, ceil(420 / scale) * scale)
        left += (width - 2 * left - box.width * scale) // (2 * scale) * scale
        rows = self._legend_row_count(width)
        below = top + box.height * scale + 8
        height = ceil((below + max(BEARINGS, rows * ENTRY_HEIGHT) + _INSET) / scale) * scale
        return Placing(
            (width, height),
            box,
            left,
            top,
            scale,
            (_INSET + ENTRY_WIDTH, below, rows),
            (_INSET, below),
        )

    def sheet(self, at: Placing, rows: tuple[int, int] | None = None, detail: int = FINE) -> Page:
        """Return the map on one page. With `rows`, draw only that half-open range of its rows."""
        box = at.box.within(Box(at.box.left, rows[0], at.box.right, rows[1])) if rows else at.box
        drawn = self.ink.draw(box, lettering_at(at.scale), detail=detail) if box.height else []
        return self._page_with_margins(at, drawn)

    def _page_with_margins(self, at: Placing, drawn: list[Element], line: str = "") -> Page:
        width, height = at.paper
        right = at.legend[0] if at.bearings[1] < at.y else width - _INSET
        numbers = margins.coordinates(at.box, at.x, at.y, at.scale, self.ink.scene.level.box, _FRAY)
        left, top = at.box.left - _FRAY, at.box.top - _FRAY
        window = left, top, at.box.right + _FRAY, at.box.bottom + _FRAY
        return Page(
            width,
            height,
            [
                placed(drawn, window, at.x - _FRAY * at.scale, at.y - _FRAY * at.scale, at.scale),
                *margins.frame(width, height),
                *margins.heading(self.title, f"{self.line} {line}", _INSET, right),
                *(numbers if self.ink.gm else ()),
                *margins.bearings(*at.bearings, at.scale, self._units),
                *margins.legend(self._entries, *at.legend),
            ],
        )

    def _legend_row_count(self, width: float) -> int:
        return ceil(len(self._entries) / max(1, (width - 2 * _INSET) // ENTRY_WIDTH - 1))

    def _placing_on(self, paper: PageSize) -> Placing:
        """Lay out the map on `paper`, with the legend beside it in landscape, or else below it."""
        width, height = paper
        box = self.ink.extent
        numbers = NUMBERS if self.ink.gm else 0
        left, top = _INSET + 4 + numbers, _HEAD + 4 + numbers
        right, bottom = width - _INSET - 4, height - _INSET - 4
        legend: tuple[float, float, int]
        bearings: tuple[float, float]
        if width > height:
            rows = int((bottom - _INSET - BEARINGS - 16) // ENTRY_HEIGHT)
            right -= ENTRY_WIDTH * ceil(len(self._entries) / rows) + 6
            legend, bearings = (right + 6, _INSET + BEARINGS + 16, rows), (right + 6, _INSET + 4)
        else:
            rows = self._legend_row_count(width)
            bottom -= max(BEARINGS, rows * ENTRY_HEIGHT) + 6
            legend, bearings = (_INSET + ENTRY_WIDTH, bottom + 6, rows), (_INSET, bottom + 4)
        scale = min(_MOST, (right - left) / box.width, (bottom - top) / box.height)
        x, y = (left + right - box.width * scale) / 2, (top + bottom - box.height * scale) / 2
        return Placing(paper, box, x, y, scale, legend, bearings)

    def _has_floor(self, box: Box) -> bool:
        return any(seat > 0 for row in self.ink.scene.owners(box) for seat in row)

    def _index_page(self, at: Placing, spread: Spread, parts: list[Cell]) -> Page:
        """Return the page that shows the whole map in outline, and which sheet holds each part."""
        drawn = self.ink.sketch(at.box, 0.8 / at.scale)
        for part in parts:
            box = spread.box_of(part).within(at.box)
            name = spread.name_of(part)
            size = min(14, spread.columns * at.scale / 2.5) / at.scale
            x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
            drawn += [
                Figure([rectangle(*box)], "", BLACK, 0.6 / at.scale, (3 / at.scale, 2 / at.scale)),
                Figure([circle(x, y, size * 0.95)], WHITE),
                Text(name, x, y + size / 3, size, "Bold", 0.5),
            ]
        how = (
            "Print at actual size, then trim and tape at the marks."
            if spread.scale == INCH
            else "An index of the pages."
        )
        return self._page_with_margins(at, drawn, how)

    def _page_of_part(self, spread: Spread, part: Cell, parts: list[Cell]) -> Page:
        width, height = spread.paper
        scale = spread.scale
        box = spread.box_of(part)
        overlap = spread.overlap
        window = box.left - overlap, box.top - overlap, box.right + overlap, box.bottom + overlap
        wide, high = (window[2] - window[0]) * scale, (window[3] - window[1]) * scale
        x, y = (width - wide) / 2, (height - high) / 2
        drawn = self.ink.draw(
            box.grown(1), lettering_at(scale), detail=COARSE if scale < INCH else FINE
        )
        items: list[Element] = [
            placed(drawn, window, x, y, scale),
            Figure([rectangle(x, y, x + wide, y + high)], "", BLACK, 0.3),
        ]
        # The next page has the same mark in the same place.
        for across, down in product((0, box.width), (0, box.height)):
            a, b = x + (overlap + across) * scale, y + (overlap + down) * scale
            items.append(
                Figure(
                    [circle(a, b, 4), [(a - 8, b), (a + 8, b)], [(a, b - 8), (a, b + 8)]],
                    "",
                    BLACK,
                    0.6,
                )
            )
        sides = zip(
            ("above", "right", "below", "left"),
            (towards(part, way) for way in DIRECTIONS),
            strict=True,
        )
        joins = ", ".join(f"{spread.name_of(near)} {side}" for side, near in sides if near in parts)
        line = f"{self.title}. Joins {joins}." if joins else f"{self.title}."
        items += [
            Text(spread.name_of(part), x, y + high + 10, 10, "Bold"),
            fitted(Text(line, x + wide, y + high + 9, 8, "Italic", 1), wide - 40),
        ]
        if self.ink.gm and scale < INCH:
            items += margins.coordinates(box.grown(1), x, y, scale, self.ink.scene.level.box)
        return Page(width, height, items, [(1, f"Sheet {spread.name_of(part)}")])
