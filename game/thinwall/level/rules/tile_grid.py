"""A level with walls as whole tiles, for programs that know no other kind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import and_

from thinwall.geometry.grid import AnyCell, Cell, as_cell
from thinwall.level.model.layout import Layout
from thinwall.level.model.passage import Shut
from thinwall.level.model.room import ROCK
from thinwall.level.rules.moves import lets_through

TileRows = tuple[tuple[bool, ...], ...]


@dataclass(frozen=True)
class Tiles:
    """Cell (x, y) is tile (2x + 1, 2y + 1). The tiles between are its edges and corners."""

    width: int
    height: int
    walkable: TileRows = field(repr=False)
    """By [y][x]. Gates and drops are not in it, since no grid of tiles can say what they do."""
    transparent: TileRows = field(repr=False)
    portals: tuple[tuple[Cell, Cell], ...] = field(repr=False)
    """Each is a step from one tile to another: a gate, both ways round, or a drop."""

    @staticmethod
    def to_tile(cell: AnyCell) -> Cell:
        x, y = as_cell(cell)
        return 2 * x + 1, 2 * y + 1

    def to_cell(self, tile: AnyCell) -> Cell:
        """Return the cell at a tile; for an edge or a corner, the cell to its right and below."""
        x, y = as_cell(tile)
        return min(x, self.width - 2) // 2, min(y, self.height - 2) // 2


def tiles_of(layout: Layout, shut: Shut) -> Tiles:
    """Return the layout as a doubled grid of tiles, with gates and drops as portals."""
    scenery = layout.scenery
    owners, seats = _ringed_with_rock(layout.rows()), _ringed_with_rock(layout.seats(layout.box))
    walkable = _tile_rows(owners, lambda one, other: one == other != ROCK)
    transparent = _tile_rows(
        seats, lambda one, other: one == other != ROCK or scenery.brink(one, other)
    )
    portals = []
    for way in layout.passages:
        steps = [(a, way.beyond(a)) for a in way.ends if lets_through(way, a, shut)]
        if way.traits.leaps or way.one_way:
            portals += [(Tiles.to_tile(a), Tiles.to_tile(b)) for a, b in steps]
        if way.edge:
            x, y = way.a[0] + way.b[0] + 1, way.a[1] + way.b[1] + 1
            walkable[y][x] = len(steps) == 2 and not way.traits.leaps
            transparent[y][x] = way not in shut
    for rows in walkable, transparent:
        _fill_corners(rows)
    for x, y in map(layout.flat.grid.cell, scenery.hiding):
        transparent[2 * y + 1][2 * x + 1] = False
    size = 2 * layout.width + 1, 2 * layout.height + 1
    return Tiles(*size, tuple(map(tuple, walkable)), tuple(map(tuple, transparent)), tuple(portals))


def _ringed_with_rock(rows: Sequence[Sequence[int]]) -> list[list[int]]:
    rock = [ROCK] * len(rows[0])
    return [[ROCK, *row, ROCK] for row in (rock, *rows, rock)]


def _tile_rows(cells: list[list[int]], joined: Callable[[int, int], bool]) -> list[list[bool]]:
    """Return rows of tiles from rock-ringed owners: true on cells, and on `joined` edges."""
    width = 2 * len(cells[0]) - 3
    rows: list[list[bool]] = []
    for above, row in pairwise(cells):
        rows += [False] * width, [False] * width
        rows[-2][1::2] = map(joined, above[1:-1], row[1:-1])
        rows[-1][1::2] = map(bool, row[1:-1])
        rows[-1][::2] = map(joined, row, row[1:])
    return rows[:-1]


def _fill_corners(rows: list[list[bool]]) -> None:
    """Open each corner tile whose four edges are all open."""
    for above, row, below in zip(rows[1::2], rows[2::2], rows[3::2], strict=False):
        across, down = map(and_, row[1::2], row[3::2]), map(and_, above[2::2], below[2::2])
        row[2:-1:2] = map(and_, across, down)
