"""Tiles chosen by a cell's eight neighbours, put together from the game's tiles on corners.

A shape has a bit for each side that has an edge, clockwise from the north. Four more bits are for
the corners after those sides, and count only where neither side beside them is set: 47 in all.
"""

from collections.abc import Callable
from functools import cache, partial

from thinwall.art.painted.terrain import piece
from thinwall.art.theme.sheet import TILE, AnyTile, Placement, wall_tile
from thinwall.geometry.grid import DIRECTIONS, Cell, Direction

Stack = tuple[Placement, ...]
"""The tiles that make up one tile: bottom first, each placed from its top left corner."""

_HALF = TILE // 2
_CORNERS = (1, -1), (1, 1), (-1, 1), (-1, -1)


def shape_of(at_side: Callable[[Direction], object], at_corner: Callable[[Cell], object]) -> int:
    """Return a cell's shape: a bit for each side and corner at which the test is true."""
    sides = [bool(at_side(way)) for way in DIRECTIONS]
    corners = [
        not (sides[n] or sides[n - 3]) and bool(at_corner(way)) for n, way in enumerate(_CORNERS)
    ]
    return sum(flag << bit for bit, flag in enumerate(sides + corners))


@cache
def shape_from(sides: int, corners: int) -> int:
    """Return a cell's shape, given a bit for each side and each corner, clockwise as in a shape."""
    edges = sides | corners << 4
    return shape_of(partial(_has_edge, edges), partial(_has_edge, edges))


def _has_edge(shape: int, way: Direction) -> bool:
    return bool(shape >> [*DIRECTIONS, *_CORNERS].index(way) & 1)


SHAPES = [n for n in range(256) if n == shape_of(partial(_has_edge, n), partial(_has_edge, n))]


def sides_of(shape: int) -> str:
    """Return the letters, from "nesw", of the sides at which a shape has an edge."""
    return "".join(
        letter for letter, way in zip("nesw", DIRECTIONS, strict=True) if _has_edge(shape, way)
    )


def floor_walls(shape: int) -> Stack:
    """Return the tiles that draw the near half of each wall round a cell of floor."""

    def tile(own: int, beside: bool, over: bool, far: bool, at: Cell) -> AnyTile | None:
        # The arms that meet there: between this cell and those beside and over it, and beyond.
        upright = beside, far or (beside and not over)
        level = over, far or (over and not beside)
        north, south = upright[:: 1 if own < 2 else -1]
        west, east = level[:: -1 if own & 1 else 1]
        if not (beside or over or far):
            return None
        return wall_tile((True, True, True, True, north, east, south, west), 0)

    return _stack(shape, tile)


def rock_walls(shape: int) -> Stack:
    """Return the tiles that draw the far half of each wall where a cell of rock meets floor."""

    def tile(own: int, beside: bool, over: bool, far: bool, at: Cell) -> AnyTile | None:
        a, b, c, d = floors = _quarters(own, beside, over, far)
        return wall_tile((*floors, a != b, b != d, c != d, a != c), 0) if any(floors) else None

    return _stack(shape, tile)


def patch(name: str, shape: int, place: Cell = (0, 0)) -> Stack:
    """Return the tiles that draw one cell of the terrain `name`, with the edges of `shape`."""

    def tile(own: int, beside: bool, over: bool, far: bool, at: Cell) -> AnyTile:
        covered = sum(
            (not bare) << bit for bit, bare in enumerate(_quarters(own, beside, over, far))
        )
        return piece(name, covered, (place[0] + at[0], place[1] + at[1]))

    return _stack(shape, tile)


def _quarters(own: int, beside: bool, over: bool, far: bool) -> list[bool]:
    """Return, for each of the four cells round a corner, whether it is beyond an edge."""
    beyond = {own: False, own ^ 1: beside, own ^ 2: over, own ^ 3: far or beside or over}
    return [beyond[quarter] for quarter in range(4)]


def _stack(shape: int, tile: Callable[[int, bool, bool, bool, Cell], AnyTile | None]) -> Stack:
    """Return the four corner tiles, chosen by `tile`, that overlap a cell of that shape."""
    parts = []
    for dx, dy in sorted(_CORNERS, key=lambda way: way[1]):
        own = (dx < 0) + 2 * (dy < 0)
        at = (int(dx > 0), int(dy > 0))
        flags = _has_edge(shape, (dx, 0)), _has_edge(shape, (0, dy)), _has_edge(shape, (dx, dy))
        if (part := tile(own, *flags, at)) is not None:
            parts.append(Placement(part, dx * _HALF, dy * _HALF))
    return tuple(parts)
