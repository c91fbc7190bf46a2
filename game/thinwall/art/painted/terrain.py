"""Which piece of which terrain sheet goes where.

A sheet has 16 columns, one for each shape, and a row for each place in a pattern that repeats every
4 cells. A piece sits on a grid corner, so that a patch has one ragged edge and not a square one for
each cell. Its shape has a bit for each cell round the corner that the patch covers: 1 north-west,
2 north-east, 4 south-west, 8 south-east. A bridge's pieces sit on cells instead, with a bit for
each side that can be walked off, clockwise from the north.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, count, pairwise, repeat

from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import TILE, Piece, Placement
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards
from thinwall.level.model.kinds import TERRAIN, Kind
from thinwall.level.model.room import ROCK

PERIOD = 4
WHOLE = 15  # the shape that fills its tile

_ROCK = "#"


def terrain(scene: Scene, box: Box) -> Iterator[Placement]:
    """Yield the terrain tiles on the top left corners of the cells in `box`, then the bridges."""
    if not scene.layout.terrain:
        return
    box = box.within(Box(0, 0, scene.layout.width + 1, scene.layout.height + 1))
    around = Box(box.left - 1, box.top - 1, box.right, box.bottom)
    rows = map(_names, scene.terrain(around), scene.owners(around))
    bridges = []
    for y, ((above, laid_above), (below, laid)) in enumerate(pairwise(rows), box.top):
        columns, top = laid_above | laid, y * TILE - TILE // 2
        for place in sorted((columns | {at - 1 for at in columns}) - {-1, box.width}):
            x = box.left + place
            corner = above[place], above[place + 1], below[place], below[place + 1]
            for tile in _patches(corner, x % PERIOD, y % PERIOD):
                yield Placement(tile, x * TILE - TILE // 2, top)
            if corner[3] in _SPANS:
                bridges.append((TERRAIN[corner[3]], (x, y)))
    for kind, cell in bridges:
        shape = bridge_shape(scene, cell)
        yield Placement(piece(kind.name, shape, cell), cell[0] * TILE, cell[1] * TILE)


def bridge_shape(scene: Scene, cell: Cell) -> int:
    """Return a bit for each side of a cell that has floor beyond it, clockwise from north."""
    return sum(
        (scene.owner(towards(cell, way)) > ROCK) << bit for bit, way in enumerate(DIRECTIONS)
    )


def _names(kinds: Sequence[Kind | None], seats: Sequence[int]) -> tuple[list[str], set[int]]:
    """Return each cell's terrain name ("#" for rock) in a row, and the indices with terrain."""
    names = list(map({ROCK: _ROCK}.get, seats, repeat("")))
    laid = {at: kind for at in compress(count(), kinds) if (kind := kinds[at])}
    for at, kind in laid.items():
        names[at] = kind.name
    return names, set(laid)


def piece(name: str, shape: int, place: Cell) -> Piece:
    """Return the tile of a terrain for a shape of shore, and for its place in the repeat."""
    return Piece(f"terrain/{name}", shape, place[1] % PERIOD * PERIOD + place[0] % PERIOD)


_SPANS = {name for name, kind in TERRAIN.items() if kind.spans}


@cache
def _patches(corner: tuple[str, ...], x: int, y: int) -> list[Piece]:
    """Return the terrain pieces for a grid corner, given the names of its four cells."""
    found = []
    for name, kind in TERRAIN.items():
        if name in corner and not kind.spans:
            covers = {name, kind.under or name}
            # Water and the like run on under bridges, and under rock so as to meet the wall.
            covers |= {_ROCK, *_SPANS} if kind.open or kind.under else set()
            shape = sum((there in covers) << bit for bit, there in enumerate(corner))
            found.append(piece(name, shape, (x, y)))
    return found
