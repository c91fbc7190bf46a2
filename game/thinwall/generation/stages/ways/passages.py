"""Give every two rooms that touch their one passage."""

from collections.abc import Iterator
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.build import Build
from thinwall.generation.digging.lanes import widths_to_try
from thinwall.generation.digging.wide_doorways import open_wide_doorway
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room


def open_passages(build: Build, rng: Random) -> Iterator[Step]:
    """Open one passage between every two ordinary rooms that touch."""
    for room in build.ordinary_rooms():
        unjoined = sorted(build.ordinary_beside(room.id) - build.graph.neighbours([room.id]))
        for id in unjoined:
            _open_or_part(build, room.id, id, rng)
        if unjoined:
            yield build.step(f"Opened {counted(len(unjoined), 'passage')} between touching rooms")


def _open_or_part(build: Build, one: int, other: int, rng: Random) -> None:
    """Open a doorway between two touching rooms, or part them if their border is too short."""
    here, there = build.rooms[one], build.rooms[other]
    if not (edges := here.ground.edges_to(there.ground)):  # one has drawn back from a third
        return
    for width in widths_to_try(build, rng):
        if width > 1 and open_wide_doorway(build, here, there, width, 2 * width, rng) is not None:
            return
    edge = build.clear_place(edges, rng)
    narrow = build.widths.least == 1
    will_do = narrow and (edge or len(edges) > 1)
    if will_do or not (_draw_back(build, here, there) or _draw_back(build, there, here)):
        build.open_doorway(*(edge or edges[0]), rng)


def _draw_back(build: Build, room: Room, other: Room) -> bool:
    """Make rock of the cells of `room` that touch `other`. Return whether it could spare them."""
    rest = max((room.ground - other.ground.fringe(room.ground)).pieces(), key=len, default=Region())
    lost = room.ground - rest
    needed = any(
        lost & cells for cells in (build.claims.doorways, build.claims.stairs, build.widths.lanes)
    )
    if needed or room.vault or len(rest) < max(build.targets.too_small // 2, 2 * len(lost)):
        return False
    build.strip(lost)
    build.transfer(lost, room, None)
    return True
