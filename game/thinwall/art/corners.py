"""How the walls look at each grid corner. Corner (x, y) is the top left of cell (x, y).

Where a cave's wall bends, it cuts across the corner of the cell inside the bend:

    . . | . .        . . / . .
    . . | . .        . ./. . .
    ----+ . .        --/ . . .

A run of steps is one slope, and a lone bend is worn round. Every wall still passes through
the middle of its edges.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from thinwall.art.scene import Scene
from thinwall.art.tiles import Slope
from thinwall.cavern.room import ROCK
from thinwall.geometry.grid import Box, Cell

# The quarters are north-west, north-east, south-west and south-east. These are the two on each
# side of the north, east, south and west edge.
_EDGES = (0, 1), (1, 3), (2, 3), (0, 2)
INSIDE_OF_BEND: dict[tuple[bool, ...], int] = {
    tuple(quarter in edge for edge in _EDGES): quarter for quarter in range(4)
}
_WORN, _BUILT = {"cave", "squiggle", "round", "diamond"}, {"rectangle", "polyomino"}


class WallLook(NamedTuple):
    at: Cell
    corner: tuple[bool, ...]
    """The fields of a `Corner`."""
    slope: Slope | None
    seats: Sequence[int]


def corners(scene: Scene, box: Box) -> Iterator[WallLook]:
    """Each corner with a wall, at the top left of the cells in `box`."""
    rows = scene.owners(Box(box.left - 1, box.top - 1, box.right, box.bottom))
    for y, above, row in zip(range(box.top, box.bottom), rows, rows[1:], strict=False):
        for x, a, b, c, d in zip(
            range(box.left, box.right), above, above[1:], row, row[1:], strict=False
        ):
            if not a == b == c == d and (look := _look(scene, (x, y), [a, b, c, d])):
                yield look


def quarters(corner: Cell) -> list[Cell]:
    x, y = corner
    return [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)]


def _look(scene: Scene, at: Cell, seats: list[int]) -> WallLook | None:
    cells = quarters(at)
    walls = [
        seats[i] != seats[j]
        and (not (seats[i] and seats[j]) or scene.wall_between(cells[i], cells[j]))
        for i, j in _EDGES
    ]
    if scene.seen is not None and scene.knows(*cells):
        seats = _as_known(scene, cells, seats, walls)
        walls = [
            wall if seats[i] and seats[j] else seats[i] != seats[j]
            for wall, (i, j) in zip(walls, _EDGES, strict=True)
        ]
    if not any(walls):
        return None
    cut = INSIDE_OF_BEND.get(tuple(walls))
    slope = None if cut is None else _slope(scene, cells, seats, cut)
    return WallLook(at, (*map(bool, seats), *walls), slope, seats)


def _as_known(scene: Scene, cells: list[Cell], seats: list[int], walls: list[bool]) -> list[int]:
    """Whatever lies unseen behind a wall or a shut door passes for rock."""
    known = {quarter for quarter in range(4) if scene.knows(cells[quarter])}
    for wall, (i, j) in 2 * list(zip(walls, _EDGES, strict=True)):
        if not wall and (i in known) != (j in known) and not scene.shut_between(cells[i], cells[j]):
            known |= {i, j}
    return [seat if quarter in known else ROCK for quarter, seat in enumerate(seats)]


def _slope(scene: Scene, cells: list[Cell], seats: list[int], cut: int) -> Slope | None:
    layout, inside = scene.layout, cells[cut]
    shapes = {layout.room(seat).shape for seat in seats if seat > ROCK}
    if not scene.atlas.has_slopes or shapes & _BUILT:
        return None
    if seats[cut] > ROCK and not layout.owner(inside):  # something solid stands there
        return None
    for cell in cells[0], cells[3]:  # a doorway needs its jambs
        for way in layout.passages_at(cell):
            if way.edge and way.beyond(cell) in cells and not scene.looks_like_wall(way):
                return None
    (x, y), across, down = inside, 1 if cut & 1 else -1, 1 if cut & 2 else -1
    runs = [
        scene.owner(near) == scene.owner(inside)
        for near in ((x + across, y - down), (x - across, y + down))
    ]
    # In a hallway or a vault, only a run of steps is a slope.
    return Slope(cut, *runs) if shapes <= _WORN or any(runs) else None
