"""Opening doorways that are two or three cells wide.

Until the locks and drops are settled, a doorway has only its first passage. The stage in
stages/ways/widths.py adds the rest.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from thinwall.generation.build import Build
from thinwall.generation.digging.lanes import core_of, lane_to
from thinwall.generation.digging.route import Route
from thinwall.generation.digging.wide_routes import edges_of
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, Direction, Edge
from thinwall.geometry.region import Region
from thinwall.level.model.room import Room

_MOST_TRIED = 60


class _Side(NamedTuple):
    """One room's part of a straight run from its core to a doorway."""

    room: Room
    squares: list[Cell]
    """The squares from the core to the doorway."""
    ground: Region


def dig_wide_hallway(build: Build, route: Route, rng: Random) -> tuple[int, int]:
    """Dig a wide route. Return the ids of its first and last passages, which both lead along it."""
    width = route.width
    ground = route.ground
    ids = []
    build.add_room(ground, "hallway", "hallway")
    for mouth in route.mouths[::-1]:
        if mouth.porch:
            build.transfer(mouth.porch, None, build.rooms[mouth.room])
        edges = edges_of(mouth.square, mouth.heading, width)
        is_last = mouth is route.mouths[-1]
        may_shut = not Region(edge.b for edge in edges) & build.open_terrain
        may_shut &= is_last or len(route.path) > 1
        ids.append(
            _open_wide(build, [Edge(b, a) for a, b in edges] if is_last else edges, rng, may_shut)
        )
        _reserve_lane(build, build.rooms[mouth.room], mouth.square, width, rng)
    build.claims.closed |= Region([route.path[0], route.path[-1]]).swept(width)
    build.lay("bridge", ground & build.open_terrain)
    return ids[1], ids[0]


def open_wide_doorway(
    build: Build, here: Room, there: Room, width: int, most_apart: int, rng: Random
) -> int | None:
    """Open a doorway between rooms whose cores are within `most_apart`. Return its id, or None.

    Where their border is ragged, or they do not quite touch, cells change hands to make it flat.
    """
    for run, heading in islice(_runs(build, here, there, width, most_apart, rng), _MOST_TRIED):
        for near, far in _cuts(here, there, run, width):
            edges = edges_of(near.squares[-1], heading, width)
            clear = all(build.clear_place([edge], rng) for edge in edges)
            if clear and _may_take(build, near, far, rng) and _may_take(build, far, near, rng):
                for side in near, far:
                    _give_ground_to(build, side.room, side.ground)
                for side in near, far:
                    _reserve_lane(build, build.rooms[side.room.id], side.squares[-1], width, rng)
                bridge = (near.ground | far.ground) & build.open_terrain
                build.lay("bridge", bridge)
                return _open_wide(build, edges, rng, may_shut=not bridge)
    return None


def _cuts(here: Room, there: Room, run: list[Cell], width: int) -> list[tuple[_Side, _Side]]:
    """Return each way to split a run between two rooms, with the fewest cells changed first."""

    def side(room: Room, squares: list[Cell]) -> _Side:
        return _Side(room, squares, Region(squares).swept(width))

    cuts = (
        (side(here, run[: cut + 1]), side(there, run[cut + width :][::-1]))
        for cut in range(len(run) - width)
    )
    return sorted(cuts, key=lambda sides: sum(len(it.ground - it.room.ground) for it in sides))


def _open_wide(build: Build, edges: list[Edge], rng: Random, may_shut: bool = True) -> int:
    """Open a doorway on the first edge, claim the rest for its width, and return its id."""
    id = build.open_doorway(*edges[0], rng, may_shut)
    build.widths.of_doorway[id] = len(edges)
    build.widths.jambs.update(end for edge in edges for end in edge.ends)
    build.claims.add_doorway(Region(cell for edge in edges for cell in edge))
    return id


def _reserve_lane(build: Build, room: Room, square: Cell, width: int, rng: Random) -> None:
    build.widths.lanes |= Region([square]).swept(width) | lane_to(build, room, Box.at(square), rng)


def _runs(
    build: Build, here: Room, there: Room, width: int, most_apart: int, rng: Random
) -> Iterator[tuple[list[Cell], Direction]]:
    """Yield straight runs of squares from one room's core to the other's, the shortest first."""
    both = here.ground | there.ground
    area = build.area(both.box.grown(1))
    rock = area - build.floor - build.claims.walled - build.claims.reserved
    roomy = (area & both | rock.within(build.box.grown(-1))).fitting(width)
    goal = area & core_of(build, there, width)
    fronts = dict.fromkeys(DIRECTIONS, area & core_of(build, here, width))
    for steps in range(1, width + most_apart + 1):
        fronts = {way: roomy.met_by(squares, *way) for way, squares in fronts.items()}
        found = [
            ([(x - across * n, y - down * n) for n in range(steps, -1, -1)], (across, down))
            for (across, down), squares in fronts.items()
            for x, y in squares & goal
        ]
        yield from rng.sample(found, len(found))
        fronts = {way: squares - goal for way, squares in fronts.items()}


def _may_take(build: Build, side: _Side, other: _Side, rng: Random) -> bool:
    """Tell whether a room can take its side's ground, and touch no new room, and harm no lane."""
    gain = side.ground - side.room.ground
    giver = other.room
    if not gain:
        return True
    allowed = {side.room.id, giver.id, *build.touching(side.room.id)}
    if not build.owners(gain.fringe(build.floor)) <= allowed:
        return False
    if not (loss := gain & giver.ground):
        return True
    lane = lane_to(build, giver, Box.at(other.squares[0]), rng)
    if any(
        loss & cells
        for cells in (build.widths.lanes, build.claims.doorways, build.claims.stairs, lane)
    ):
        return False
    return (giver.ground - loss | other.ground).in_one_piece


def _give_ground_to(build: Build, taker: Room, ground: Region) -> None:
    """Transfer the ground to `taker`, from whichever rooms or rock now have it."""
    for owner in sorted(build.owners(ground) - {taker.id}):
        giver = build.rooms.get(owner)
        build.transfer(ground & giver.ground if giver else ground - build.floor, giver, taker)
