"""Leave picks and planks lying about, and more gems than they can get at."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.locking import free_cell
from thinwall.geometry.grid import DIRECTIONS, Cell, towards
from thinwall.geometry.region import Region
from thinwall.level.editing.edits import SetThing
from thinwall.level.editing.steps import Step
from thinwall.level.model.kinds import THINGS
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.level.rules.tools import LONGEST_GAP, PICK, PLANK

_TOOLS = {kind.gives: name for name, kind in THINGS.items() if kind.gives}
_PRIZES = {kind.freed_by: name for name, kind in THINGS.items() if kind.freed_by}
_TRIES = 12  # cells of shore, in a room


def leave_tools_and_gems(build: Build, rng: Random) -> Iterator[Step]:
    """Leave each tool and its gems. The first is a pick by the start, while every wall is ahead."""
    ids = [room.id for room in build.grown_rooms()]
    for number in range(build.recipe.tools):
        rooms = rng.sample(ids, min(len(ids), 40))
        stranded = any(_strand(build, build.rooms[id], rng) for id in rooms)
        walled = (id for id in rooms[::-1] if _wall_in(build, build.rooms[id], rng))
        gems = list(islice(walled, 1 if stranded else 2))
        by_the_stairs = [] if number else [build.owner(build.targets.start)]
        spare = (
            build.rooms[id] for id in (*by_the_stairs, *(it for it in rooms if it not in gems))
        )
        if room := next((it for it in spare if it.ground - build.claims.used), None):
            tool = rng.choice((PICK, PLANK, PLANK)) if stranded and number else PICK
            build.place([Thing(_TOOLS[tool], free_cell(build, room))], room)
            yield build.step(f"Left a {tool}, and gems that it could get at")


def _wall_in(build: Build, room: Room, rng: Random) -> bool:
    """Try to put a gem for a pick in a corner of the room that is backed by rock or a wall."""
    area = build.area(room.ground.box.grown(1))
    own = area & room.ground
    nests = Region.union(
        build.rooms[id].ground for id in build.touching(room.id) if build.rooms[id].secret
    )
    free = own - own.near(area & build.claims.used | area & nests) - build.widths.lanes
    corners = [cell for cell in free - own.inner() if _is_a_corner(build, cell, room.id)]
    for cell in rng.sample(corners, len(corners)):
        if (own - Region([cell])).in_one_piece:
            build.place([Thing(_PRIZES[PICK], cell)], room)
            return True
    return False


def _is_a_corner(build: Build, cell: Cell, room: int) -> bool:
    owners = [build.owner(towards(cell, way)) for way in DIRECTIONS]
    return owners.count(room) == 2 and all(
        owners.count(it) < 2 for it in owners if it not in (room, 0)
    )


def _strand(build: Build, room: Room, rng: Random) -> bool:
    """Try to put a gem for a plank out on open terrain, straight out from the room's shore."""
    area = build.area(room.ground.box.grown(LONGEST_GAP + 2))
    waters = area & build.open_terrain
    far_out = waters.inner()
    shore = list((area & room.ground).beside(waters)) if far_out else []
    for x, y in rng.sample(shore, min(len(shore), _TRIES)):
        for across, down in DIRECTIONS:
            for steps in range(1, LONGEST_GAP + 2):
                cell = x + across * steps, y + down * steps
                if cell not in waters or build.things_at(cell):
                    break
                if cell in far_out:
                    build.make(SetThing(build.next_thing_id, None, Thing(_PRIZES[PLANK], cell)))
                    return True
    return False
