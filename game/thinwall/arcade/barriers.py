"""A map's outlines and doors as straight sides in arcade's pixels, found by the cell.

They are traced a block at a time, when first needed, so no cost depends on the size of the map.
"""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil, copysign, floor, hypot, inf
from typing import Any, NamedTuple

from pyglet.math import Vec2

from thinwall.geometry.grid import Box, Cell, Point, middle_of_cell
from thinwall.level.model.furnished_map import FurnishedMap
from thinwall.level.model.passage import Passage, PassagesWhere, Shut
from thinwall.level.rules.outlines import Tracing
from thinwall.level.rules.sight import hides

BLOCK = 4  # cells
SKIN = 1e-4  # of a cell. Nothing comes nearer to a side, so rounding cannot put it beyond.
_REACH_OF_AN_EDIT = 2  # cells. A slope depends on the steps on either side of it.


class Segment(NamedTuple):
    x: float
    y: float
    dx: float
    dy: float
    """(dx, dy) is the side's direction, as a unit vector."""
    length: float
    kind: str
    """A wall, a brink, a door (any shut passage), or a drop, whose foot is on its left."""
    passage: Passage | None = None


class Hit(NamedTuple):
    """Where a ray or a body met a wall or a shut passage."""

    point: Vec2
    normal: Vec2
    """A unit vector that points away from what was met."""
    passage: Passage | None


class _Block(NamedTuple):
    tracing: Tracing
    sides: list[Segment]


class Barriers:
    def __init__(self, layout: FurnishedMap, cell_size: float, shut: Shut, sloped: bool) -> None:
        self._layout, self._shut, self._sloped = layout, shut, sloped
        self.cell_size, self.top = cell_size, layout.height * cell_size
        self._opened = PassagesWhere(lambda way: way not in shut)
        self._blocks: dict[Cell, _Block] = {}
        self._near: dict[int, dict[Cell, tuple[Segment, ...]]] = {}
        """The cache of `near`, by reach in quarters of a cell, and then by cell."""
        self._ray_blockers: dict[Cell, tuple[tuple[Segment, ...], bool]] = {}

    def changed(self, box: Box) -> Box:
        """Drop the cached sides round edited cells, and return the box of blocks affected."""
        reached = box.grown(_REACH_OF_AN_EDIT)
        blocks = reached.in_blocks(BLOCK)
        _discard_cells(self._blocks, blocks)
        _discard_cells(self._ray_blockers, reached.grown(1))
        for quarters, near in self._near.items():
            _discard_cells(near, reached.grown(1 + quarters // 4))
        return blocks

    def to_world(self, point: Point) -> Point:
        """Convert a point in cells, y down, to arcade's pixels, y up."""
        return point[0] * self.cell_size, self.top - point[1] * self.cell_size

    def cell_under(self, point: Point) -> Cell:
        """Return the cell that a point seems to be in, as a slope moves the cells' corner."""
        x, y = point[0] / self.cell_size, (self.top - point[1]) / self.cell_size
        cell, (column, row) = (floor(x), ceil(y) - 1), (round(x), round(y))
        x, y = x - column, y - row
        if abs(x) + abs(y) >= 0.5 or not self._layout.box.holds(cell):
            return cell
        slope = self._traced_block((column // BLOCK, row // BLOCK)).tracing.slope((column, row))
        if not slope:
            return cell
        # Each of the four edges now runs from its own middle to this point.
        across, down = slope.middle((0, 0))
        upright = across * (1 - (y - down) / (copysign(0.5, y - down) - down))
        level = down * (1 - (x - across) / (copysign(0.5, x - across) - across))
        return column - (x < upright), row - (y < level)

    def sides_of(self, block: Cell) -> list[Segment]:
        """Return the sides of the walls, shut doors and drops in a block of cells."""
        return self._traced_block(block).sides

    def near(self, x: float, y: float, reach: float) -> tuple[Segment, ...]:
        """Return the sides within `reach` of a point, and some that are a little further."""
        size = self.cell_size
        quarters, cell = ceil(4 * reach / size), (int(x // size), int((self.top - y) // size))
        try:
            return self._near[quarters][cell]
        except KeyError:
            sides = self._near.setdefault(quarters, {})[cell] = self._sides_near(cell, quarters / 4)
            return sides

    def raycast(self, start: Point, end: Point, for_sight: bool = False) -> Hit | None:
        """Return where a line first meets a wall or a shut passage, or None.

        With `for_sight` it passes a portcullis, but not a column or tall grass.
        """
        size, (x, y) = self.cell_size, start
        dx, dy = end[0] - x, end[1] - y
        column, row = first = int(x // size), int((self.top - y) // size)
        east, south = 1 if dx > 0 else -1, -1 if dy > 0 else 1
        # The share of the line at which it next crosses into another column, and another row.
        to_column = ((column + (dx > 0)) * size - x) / dx if dx else inf
        to_row = (self.top - (row + (dy < 0)) * size - y) / dy if dy else inf
        a_column, a_row = abs(size / dx) if dx else inf, abs(size / dy) if dy else inf
        known, width, height = self._ray_blockers, self._layout.width, self._layout.height
        while (column <= width if dx >= 0 else column >= -1) and (
            row <= height if dy <= 0 else row >= -1
        ):
            cell = column, row
            sides, is_hiding = known.get(cell) or self._ray_blockers_at(cell)
            leaves = to_column if to_column < to_row else to_row
            if sides and (hit := self._first_crossed(sides, x, y, dx, dy, leaves, for_sight)):
                return hit
            if leaves >= 1:
                break
            if is_hiding and for_sight and cell != first:
                return Hit(Vec2(x + leaves * dx, y + leaves * dy), -Vec2(dx, dy).normalize(), None)
            if to_column < to_row:
                column, to_column = column + east, to_column + a_column
            else:
                row, to_row = row + south, to_row + a_row
        return None

    def _first_crossed(
        self,
        sides: Iterable[Segment],
        x: float,
        y: float,
        dx: float,
        dy: float,
        share: float,
        for_sight: bool,
    ) -> Hit | None:
        """Return the first hit on `sides` by the line from (x, y), within `share` of (dx, dy)."""
        skin = SKIN * self.cell_size
        share, first = min(1, share + 1e-9), None
        for left, low, along_x, along_y, length, _, passage in sides:
            if closing := dx * along_y - dy * along_x:
                at = ((left - x) * along_y - (low - y) * along_x) / closing
                if 0 <= at <= share:
                    along = (x + at * dx - left) * along_x + (y + at * dy - low) * along_y
                    is_clear = for_sight and passage and not passage.traits.shuts
                    if -skin <= along <= length + skin and not is_clear:
                        sign = 1 if closing > 0 else -1
                        share, first = at, (-along_y * sign, along_x * sign, passage)
        if not first:
            return None
        normal_x, normal_y, passage = first
        back = max(0, share - skin / hypot(dx, dy))
        return Hit(Vec2(x + back * dx, y + back * dy), Vec2(normal_x, normal_y), passage)

    def _ray_blockers_at(self, cell: Cell) -> tuple[tuple[Segment, ...], bool]:
        """Cache and return a cell's sides that stop a ray, and whether the cell blocks sight."""
        if not self._layout.box.grown(1).holds(cell):
            return (), False
        sides = tuple(it for it in self._sides_near(cell, SKIN) if it.kind in ("wall", "door"))
        self._ray_blockers[cell] = sides, hides(self._layout, cell)
        return self._ray_blockers[cell]

    def _sides_near(self, cell: Cell, reach: float) -> tuple[Segment, ...]:
        """Return the sides whose boxes come within `reach` cells of a cell."""
        x, y = self.to_world(middle_of_cell(cell))
        most = (0.5 + reach) * self.cell_size
        cells = Box.at(cell).grown(1 + ceil(reach)).within(self._layout.box.grown(1))
        return tuple(
            it
            for block in cells.in_blocks(BLOCK).cells()
            for it in self._traced_block(block).sides
            if abs(it.x + it.dx * it.length / 2 - x) <= most + abs(it.dx) * it.length / 2
            and abs(it.y + it.dy * it.length / 2 - y) <= most + abs(it.dy) * it.length / 2
        )

    def _traced_block(self, block: Cell) -> _Block:
        """Return a block's tracing and sides, working them out and caching them if need be."""
        if block not in self._blocks:
            tracing = Tracing(self._layout, Box.at(block).times(BLOCK), self._sloped, self._opened)
            sides = [side for it in tracing.outlines() for side in self._segments_along(*it)]
            for way, points in tracing.doorways():
                if way in self._shut:
                    sides += self._segments_along(points, "door", way)
                elif way.one_way:
                    # The points run down or to the right, and the foot must be on their left.
                    is_turned = way.b[0] < way.a[0] or way.b[1] > way.a[1]
                    sides += self._segments_along(points[:: -1 if is_turned else 1], "drop", way)
            self._blocks[block] = _Block(tracing, sides)
        return self._blocks[block]

    def _segments_along(
        self, points: Iterable[Point], kind: str, way: Passage | None = None
    ) -> list[Segment]:
        sides = []
        for (x0, y0), (x1, y1) in pairwise(map(self.to_world, points)):
            length = hypot(x1 - x0, y1 - y0)
            sides.append(Segment(x0, y0, (x1 - x0) / length, (y1 - y0) / length, length, kind, way))
        return sides


def _discard_cells(known: dict[Cell, Any], box: Box) -> None:
    for cell in box.cells() if known else ():
        known.pop(cell, None)
