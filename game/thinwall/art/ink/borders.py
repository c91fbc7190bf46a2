"""The lines between cells that differ, smoothed.

No point strays more than `MOST_STRAY` from its place on the grid, so every cell's centre stays on
its own side. A point depends only on the cells within `REACH`, so the parts of a map agree.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from itertools import compress, count, pairwise
from operator import ne, or_
from typing import Generic, NamedTuple, TypeVar

from thinwall.art.ink.drawing import Polyline
from thinwall.art.painted.decor import hash_place
from thinwall.geometry.contours import chained
from thinwall.geometry.grid import Box, Cell

T = TypeVar("T")

MOST_STRAY = 0.38  # of a cell
_PASSES = 4
REACH = _PASSES + 2
FINE, COARSE, PLAIN = 3, 1, 0  # points within an edge
_WOBBLE = 0.05


class Finish(IntEnum):
    PINNED = 0
    SMOOTH = 1
    ROUGH = 2


class Border(NamedTuple, Generic[T]):
    """One edge: its two cells, what each holds, and the grid corners at its ends."""

    a: Cell
    b: Cell
    one: T
    other: T
    ends: tuple[Cell, Cell]


class Borders(Generic[T]):
    def __init__(
        self,
        box: Box,
        rows: Sequence[Sequence[T]],
        outside: T,
        finish: Callable[[Cell], Finish],
        inner_points: int = FINE,
    ) -> None:
        """Find and smooth the borders between the cells of `box` whose values in `rows` differ.

        `outside` is the value beyond the box. `finish` says how to smooth a corner on a line.
        A smoothed edge gets so many `inner_points` between its ends.
        """
        self._along = [(number + 1) / (inner_points + 1) for number in range(inner_points)]
        self.all: list[Border[T]] = []
        framed = [
            [outside, *row, outside]
            for row in ([outside] * box.width, *rows, [outside] * box.width)
        ]
        for y, (above, row) in enumerate(pairwise(framed), box.top):
            differs = map(or_, map(ne, row, row[1:]), map(ne, above[1:], row[1:]))
            for at in compress(count(), differs):
                x, west, here, north = box.left + at, row[at], row[at + 1], above[at + 1]
                if west != here:
                    self.all.append(Border((x - 1, y), (x, y), west, here, ((x, y), (x, y + 1))))
                if north != here:
                    self.all.append(Border((x, y - 1), (x, y), north, here, ((x, y), (x + 1, y))))
        self._links: dict[Cell, list[Cell]] = defaultdict(list)
        for *_, (start, end) in self.all:
            self._links[start].append(end)
            self._links[end].append(start)
        inside = Box(box.left + 1, box.top + 1, box.right, box.bottom)
        self._loose = {
            corner: how
            for corner, links in self._links.items()
            if len(links) == 2 and inside.holds(corner) and (how := finish(corner))
        }
        self._places = self._smoothed_corners()
        self._points = {corner: (at.real, at.imag) for corner, at in self._places.items()}
        self._curves: dict[tuple[Cell, Cell], Polyline] = {}

    def place(self, corner: Cell) -> tuple[float, float]:
        """Return the point that smoothing has moved a grid corner to."""
        return self._points.get(corner, corner)

    def outline(self, holds: Callable[[T], object]) -> list[Polyline]:
        """Return the closed lines round the cells whose values pass the test `holds`."""
        return self.lines(it for it in self.all if bool(holds(it.one)) != bool(holds(it.other)))

    def lines(self, borders: Iterable[Border[T]]) -> list[Polyline]:
        """Join the borders end to end, and return each chain as a smoothed line."""
        lines: list[Polyline] = []
        for corners in chained([list(border.ends) for border in borders]):
            if not self._along:
                lines.append(list(map(self.place, corners)))
                continue
            points = [self.place(corners[0])]
            for ends in pairwise(corners):
                points += self.curve(ends)[1:]
            lines.append(points)
        return lines

    def curve(self, ends: tuple[Cell, Cell]) -> Polyline:
        """Return the smoothed line of the edge between two neighbouring grid corners."""
        if ends not in self._curves:
            start, end = sorted(ends)
            curve = [self.place(start), *self._inner_curve_points(start, end), self.place(end)]
            self._curves[start, end], self._curves[end, start] = curve, curve[::-1]
        return self._curves[ends]

    def _smoothed_corners(self) -> dict[Cell, complex]:
        places = {corner: complex(*corner) for corner in self._links}
        loose = [(corner, places[corner], self._links[corner]) for corner in self._loose]
        for _ in range(_PASSES):
            places |= {
                corner: _limit_stray(home, places[corner] / 2 + (places[one] + places[other]) / 4)
                for corner, home, (one, other) in loose
            }
        return places

    def _inner_curve_points(self, start: Cell, end: Cell) -> Polyline:
        """Return the points between the ends of a border's curve; none if it stays straight."""
        if not self._along or not (how := max(self._loose.get(start, 0), self._loose.get(end, 0))):
            return []
        first, last = self._places[start], self._places[end]
        out, back = first + self._tangent(start, end) / 3, last + self._tangent(end, start) / 3
        home = complex(*start)
        side = complex(*end) - complex(*start)
        points = []
        for number, t in enumerate(self._along):
            at = (1 - t) ** 3 * first + 3 * t * (1 - t) * ((1 - t) * out + t * back) + t**3 * last
            if how == Finish.ROUGH:
                chance = hash_place(start[0] + end[0], start[1] + end[1], number)
                at += (last - first) * 1j * _WOBBLE * (chance % 201 / 100 - 1)
            at = _limit_stray(home + side * t, at)
            points.append((at.real, at.imag))
        return points

    def _tangent(self, corner: Cell, towards: Cell) -> complex:
        if corner not in self._loose:
            return self._places[towards] - self._places[corner]
        one, other = self._links[corner]
        behind = other if one == towards else one
        return (self._places[towards] - self._places[behind]) / 2


def _limit_stray(home: complex, wanted: complex) -> complex:
    """Return `wanted`, pulled back if need be to within `MOST_STRAY` of `home`."""
    stray = abs(wanted - home)
    return wanted if stray <= MOST_STRAY else home + (wanted - home) * MOST_STRAY / stray
