"""Put the exit behind locks.

One door alone seldom parts the start from the goal. So a zone of rooms is grown round the goal, and
every way into it gets one lock. The key goes in the room outside that costs a long detour, and
becomes the next goal. Each key can therefore be reached with only those placed after it.
"""

from collections.abc import Iterator
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.build import Build
from thinwall.generation.chambers.notes import Chambers
from thinwall.generation.digging.lanes import keep_a_lane_to
from thinwall.generation.digging.locking import (
    can_shut,
    free_cell,
    key_place,
    lever_name,
    lock,
    spare_keys,
)
from thinwall.generation.digging.room_walks import Walker, Walks
from thinwall.generation.notes import Errand, Locks
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room
from thinwall.level.model.room_graph import Way
from thinwall.level.model.things import Thing

_LARGEST_ZONE = 8  # rooms
_LONGEST_APPROACH = 8  # rooms and hallways
_ROOMS_A_KEY = 2  # to be left outside a zone, for each key that is still to come


def place_locks(build: Build, rng: Random) -> Iterator[Step]:
    """Put the exit behind a series of locks, hide their keys, and perhaps lock a treasury."""
    walker = Walker(build)
    least, most = build.recipe.keys
    start, goal = build.owner(build.targets.start), build.owner(build.targets.exit)
    outside = set(walker.rooms)
    wanted = rng.randint(least, most)
    made = 0
    # If the walk would be shorter than one to the far end of the map, there is one more lock.
    everywhere = walker.walks([start]).steps
    to_go = max(everywhere.values()) - everywhere[goal] + build.targets.span
    while (made < wanted or (made < most and to_go > 0)) and goal != start:
        walks, entrances = _zone(build, walker, goal, outside, max(1, wanted - made), rng)
        to_goal = walker.walks([goal], lambda way, rooms=outside: way.onward in rooms).steps  # type: ignore[misc]
        hidden = _hiding_place(build, walks.steps, to_goal, entrances, to_go, not made, rng)
        if not hidden:
            break
        room, detour = hidden
        to_go -= detour
        key = _lock_ways_and_hide_key(build, entrances, room, rng)
        _, nearest = min((walks.steps[way.room], way) for way in entrances)
        build.note(Locks).errands.append(Errand(key, room.id, nearest))
        yield _step_for(build, key, entrances)
        outside = set(walks.steps)
        goal = room.id
        made += 1
    if made < least:
        build.shortfalls.append(
            f"The way to the exit has {counted(made, 'lock')}, not {least}: rooms are few."
        )
    if rng.random() < build.recipe.treasuries:
        yield from _lock_a_treasury(build, walker, rng)


def _zone(
    build: Build, walker: Walker, goal: int, outside: set[int], keys: int, rng: Random
) -> tuple[Walks, list[Way]]:
    """Grow a zone round `goal`. Return the walks from the start that avoid it, and its ways in."""
    start = build.owner(build.targets.start)
    size = rng.randint(1, max(1, min(_LARGEST_ZONE, len(outside) // 4)))
    too_few = max(_ROOMS_A_KEY * keys, len(outside & build.ordinary.keys()) // 2)
    while True:
        zone = walker.walks(
            [goal], lambda way: way.onward in outside and way.onward != start, most_rooms=size
        ).steps
        open_rooms = outside - zone.keys()
        walks = walker.walks([start], lambda way, rooms=open_rooms: way.onward in rooms)  # type: ignore[misc]
        shuts_in_a_chamber = (
            (build.note(Chambers).for_keys.keys() & outside) - walks.steps.keys() - {goal}
        )
        if size == 1 or (_count_ordinary_rooms(build, walks) > too_few and not shuts_in_a_chamber):
            break
        size //= 2
    inwards = (build.graph.turned(way) for id in zone for way in walker.ways_from(id))
    entrances = [way for way in inwards if way.room in walks.steps]
    # A lock that stands where the ways part is met sooner than one at the end of a long approach.
    for number in range(len(entrances)):
        for _ in range(_LONGEST_APPROACH):
            room = entrances[number].room
            others = [way for way in walker.ways_from(room) if way.id != entrances[number].id]
            spare = room not in build.ordinary or _count_ordinary_rooms(build, walks) > too_few + 1
            if (
                room == start
                or not spare
                or len(others) != 1
                or others[0].onward not in walks.steps
            ):
                break
            del walks.steps[room]
            entrances[number] = build.graph.turned(others[0])
    return walks, entrances


def _count_ordinary_rooms(build: Build, walks: Walks) -> int:
    return len(walks.steps.keys() & build.ordinary.keys())


def _hiding_place(
    build: Build,
    from_start: dict[int, int],
    to_goal: dict[int, int],
    entrances: list[Way],
    least: int,
    at_all_costs: bool,
    rng: Random,
) -> tuple[Room, int] | None:
    """Return a room for a key, far out of the way, and the detour that it costs; or None."""
    start, *others = from_start
    to_lock = min(from_start[way.room] for way in entrances)

    def detour(id: int) -> int:
        return from_start[id] + to_goal[id] - to_goal[start]

    def worth(id: int) -> float:
        met_first = 1.0 if from_start[id] >= to_lock else 0.35  # the lock is best met first
        room = build.rooms[id]
        liking = 100 if key_place(build, room) else 1.25 if room.vault else 1
        liking *= 1000 if id in build.note(Chambers).for_keys else 1
        liking *= 1 if detour(id) >= least else 0.3
        return (detour(id) + 1) * met_first * liking * rng.uniform(0.8, 1)

    ranked = sorted((id for id in others if id in build.ordinary), key=worth, reverse=True)
    if at_all_costs:
        ranked.append(start)
    rooms = (build.rooms[id] for id in ranked)
    return next(
        ((room, detour(room.id)) for room in rooms if room.ground - build.claims.used), None
    )


def _lock_ways_and_hide_key(build: Build, ways: list[Way], room: Room, rng: Random) -> Thing:
    """Lock the ways, put their key or lever in `room`, and return it."""
    lever = rng.random() < build.recipe.levers or not spare_keys(build)
    name, kind = (lever_name(build), "lever") if lever else (rng.choice(spare_keys(build)), "key")
    lock(build, (way.id for way in ways), name, "arch" if lever else "door")
    build.note(Locks).outsides |= {way.id: way.room for way in ways}
    cell = key_place(build, room) or free_cell(build, room)
    build.place([key := Thing(kind, cell, name)], room)
    keep_a_lane_to(build, cell, rng)
    return key


def _step_for(build: Build, key: Thing, ways: list[Way]) -> Step:
    return build.step(f"Locked {counted(len(ways), 'passage')}, and hid the {key.opens} {key.kind}")


def _lock_a_treasury(build: Build, walker: Walker, rng: Random) -> Iterator[Step]:
    """Lock a dead end that nobody need enter, best of all a vault, and leave a treasure there."""
    needed = {build.owner(cell) for cell in build.claims.stairs}
    needed |= {errand.room for errand in build.note(Locks).errands}
    needed |= build.note(Chambers).for_keys.keys()
    spare = [
        room
        for room in build.ordinary_rooms()
        if room.id not in needed and room.ground - build.claims.used
    ]
    dead_ends = [
        room
        for room in spare
        if [build.passages[way.id].lock for way in walker.ways_from(room.id)] == [None]
        and can_shut(build, walker.ways_from(room.id)[0].id)
    ]
    if dead_ends and len(spare) > 1:
        treasury = rng.choice([room for room in dead_ends if room.vault] or dead_ends)
        build.place([Thing("treasure", free_cell(build, treasury))], treasury)
        ways = [build.graph.turned(way) for way in walker.ways_from(treasury.id)]
        room = rng.choice([room for room in spare if room is not treasury])
        yield _step_for(build, _lock_ways_and_hide_key(build, ways, room, rng), ways)
