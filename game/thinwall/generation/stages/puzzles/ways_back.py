"""Give each key a short way back to its lock, which opens with that same key.

Keys lie where they cost the longest detour. Without these ways, the player would walk all of it
again. Nobody can use one sooner, so it gets round no lock.
"""

from collections.abc import Iterator
from functools import partial
from math import dist
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.chambers.notes import Chambers
from thinwall.generation.digging.joining import SHORT, dig_hallway, open_gate
from thinwall.generation.digging.lanes import roomy_floor
from thinwall.generation.digging.locking import lock
from thinwall.generation.digging.room_walks import Walker, Walks
from thinwall.generation.digging.route import Goals
from thinwall.generation.digging.routes import find_route
from thinwall.generation.notes import Errand, Locks, LongWaysBack
from thinwall.geometry.grid import Cell
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room
from thinwall.level.model.room_graph import Way
from thinwall.level.model.things import Thing
from thinwall.level.rules.moves import lets_through

_LONG_WALK = 20  # steps from a key to its lock
_LONGEST_HALLWAY = 24  # cells
_LEAST_SAVING = 10  # steps
_MOST_ROOMS = 8  # to look through for the far end


def dig_ways_back(build: Build, rng: Random) -> Iterator[Step]:
    """Dig a hallway back from each far key. Note those for which the rock has no space."""
    walker = Walker(build)
    from_start = walker.walks([build.owner(build.targets.start)], partial(_can_be_walked, build))
    for errand in build.note(Locks).errands:
        near = _grown_room_near(build, walker, errand.room)
        far = _grown_room_near(build, walker, _room_to_return_to(errand, from_start))
        if not far:
            continue
        steps = walker.walks([errand.room], partial(_can_be_walked, build), far.id).steps
        if (length := steps.get(far.id, 0)) < _LONG_WALK:
            continue
        limit = min(_LONGEST_HALLWAY, length - _LEAST_SAVING)
        if errand.room in build.note(Chambers).rooms:  # its gate will be in the strongroom
            build.note(LongWaysBack).append((errand, None, far.id))
        elif near and near is not far and _dig_back(build, errand.key, near, far, limit, rng):
            walker.measure_new_passages()
            yield build.step(f"Dug a way back from the {errand.key.title}")
        elif near:
            build.note(LongWaysBack).append((errand, near.id, far.id))


def open_gates_back(build: Build, rng: Random) -> Iterator[Step]:
    """Open a gate back from each far key that has no hallway back."""
    for (key, _, entrance), near, far in build.note(LongWaysBack):
        here, there = build.rooms[near or build.owner(key.at)], build.rooms[far]
        a, b = _gate_place(build, here, key.at), _gate_place(build, there, entrance.cell)
        if a and b and far not in {here.id, *build.graph.neighbours([here.id])}:
            build.alter(open_gate(build, a, b, rng), lock=key.opens)
            yield build.step(f"Opened a gate back from the {key.title}")


def _room_to_return_to(errand: Errand, from_start: Walks) -> int:
    """Return the room outside the lock. If that lies further on, return where the ways part."""
    door, steps = errand.entrance.room, from_start.steps
    if steps.get(door, 0) <= steps.get(errand.room, 0) + _LONG_WALK:
        return door
    passed = {errand.room, *(way.room for way in from_start.to(errand.room))}
    return [way.room for way in from_start.to(door) if way.room in passed][-1]


def _grown_room_near(build: Build, walker: Walker, id: int) -> Room | None:
    """Return the nearest room to room `id` that is no vault or hallway, with no lock between."""
    near = walker.walks([id], lambda way: build.passages[way.id].is_free, most_rooms=_MOST_ROOMS)
    rooms = (build.rooms[id] for id in near.steps)
    return next((room for room in rooms if room.ordinary and not room.vault), None)


def _can_be_walked(build: Build, way: Way) -> bool:
    """Tell whether someone with every key, but who knows no secret, can take a way."""
    passage = build.passages[way.id]
    return not passage.traits.secret and lets_through(passage, way.cell, ())


def _dig_back(build: Build, key: Thing, near: Room, far: Room, limit: int, rng: Random) -> bool:
    """Try to dig a hallway from `near` to `far`, locked at the far end."""
    if build.recipe.join != "hallways" or build.recipe.layout == "pack":
        return False
    route = find_route(build, near.ground, Goals(far.ground), limit, rng)
    if not route or len(route.path) <= SHORT or route.path[-1] in build.open_terrain:
        return False
    _, last = dig_hallway(build, route, rng)
    lock(build, [last], key.opens or "", "door" if key.traits.carried else "arch")
    return True


def _gate_place(build: Build, room: Room, near: Cell) -> Cell | None:
    """Return the free cell of a room that is nearest to `near`, or None if it has none."""
    free = room.ground - build.claims.used
    if build.widths.least > 1:
        free &= roomy_floor(build, room)
    return min(free, key=lambda cell: dist(cell, near), default=None)
