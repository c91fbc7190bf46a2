"""How the walls look at each grid corner. Corner (x, y) is the top left of cell (x, y)."""

from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise
from operator import ne
from typing import NamedTuple

from thinwall.art.scene import Scene
from thinwall.geometry.grid import Box, Cell
from thinwall.level.model.room import ROCK
from thinwall.level.rules.slopes import EDGES, INSIDE_OF_BEND, Slope, quarters, slope_of
from thinwall.level.rules.walls import wall_stands

Walls = tuple[bool, bool, bool, bool]


class WallLook(NamedTuple):
    at: Cell
    corner: tuple[bool, ...]
    """The fields of a `Corner`."""
    slope: Slope | None
    seats: Sequence[int]


def corners(scene: Scene, box: Box, slopes: bool = True) -> Iterator[WallLook]:
    """Yield the look of each corner that has a wall, at the top left of the cells in `box`."""
    rows = scene.owners(Box(box.left - 1, box.top - 1, box.right, box.bottom))
    doorways = jambs(scene, box)
    layout = scene.layout
    scenery = layout.scenery
    slopes = slopes and scene.atlas.has_slopes
    changes = [set(compress(count(), map(ne, row, row[1:]))) for row in rows]
    for number, (above, row) in enumerate(pairwise(rows)):
        stepped = set(compress(count(), map(ne, above[1:], row[1:])))
        for place in sorted(changes[number] | changes[number + 1] | stepped):
            at = box.left + place, box.top + number
            a, b, c, d = seats = [above[place], above[place + 1], row[place], row[place + 1]]
            gaps = doorways.get(at, ())
            walls = (
                wall_stands(scenery, a, b, 0 in gaps),
                wall_stands(scenery, b, d, 1 in gaps),
                wall_stands(scenery, c, d, 2 in gaps),
                wall_stands(scenery, a, c, 3 in gaps),
            )
            if scene.seen is not None and scene.has_seen(*quarters(at)):
                seats, walls = _as_known(scene, quarters(at), seats, walls)
                a, b, c, d = seats
            if True in walls:
                cut = INSIDE_OF_BEND.get(walls) if slopes and at not in doorways else None
                slope = None if cut is None else slope_of(layout, scene.owner, at, seats, cut)
                yield WallLook(
                    at, (a != ROCK, b != ROCK, c != ROCK, d != ROCK, *walls), slope, seats
                )


def jambs(scene: Scene, box: Box) -> dict[Cell, list[int]]:
    """Map each corner at a doorway's end to its open edges: 0 north, 1 east, 2 south, 3 west."""
    found: dict[Cell, list[int]] = {}
    for (x, y), corner in scene.doorways(box):
        upright = corner[0] > x
        found.setdefault(corner, []).append(2 if upright else 1)
        found.setdefault((x + 1, y + 1), []).append(0 if upright else 3)
    return found


def _as_known(
    scene: Scene, cells: list[Cell], seats: list[int], walls: Walls
) -> tuple[list[int], Walls]:
    """Return a corner's seats and walls, with cells unseen behind a wall or shut door as rock."""
    known = {quarter for quarter in range(4) if scene.has_seen(cells[quarter])}
    for wall, (i, j) in 2 * list(zip(walls, EDGES, strict=True)):
        if not wall and (i in known) != (j in known) and not scene.shut_between(cells[i], cells[j]):
            known |= {i, j}
    seats = [seat if quarter in known else ROCK for quarter, seat in enumerate(seats)]
    north, east, south, west = (
        wall if seats[i] and seats[j] else seats[i] != seats[j]
        for wall, (i, j) in zip(walls, EDGES, strict=True)
    )
    return seats, (north, east, south, west)
