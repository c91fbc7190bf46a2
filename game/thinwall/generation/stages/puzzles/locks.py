"""Put the exit behind locks.

One door alone seldom parts the start from the goal. So a zone of rooms is grown round the goal, and
every way into it gets one lock. The key goes in the room outside that costs a long detour, and
becomes the next goal. Each key can therefore be reached with only those placed after it.
"""

from collections.abc import Iterator
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.digging.locking import (
    can_shut,
    free_cell,
    key_name,
    lever_name,
    lock,
    spare_keys,
)
from thinwall.generation.digging.room_walks import Walks, Way, Web
from thinwall.generation.draft import Draft
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing

_LARGEST_ZONE = 8  # rooms
_LONGEST_APPROACH = 8  # rooms and hallways
_ROOMS_A_KEY = 2  # to be left outside a zone, for each key that is still to come


def place_locks(draft: Draft, rng: Random) -> Iterator[Step]:
    web, (least, most) = Web(draft), draft.recipe.keys
    start, goal = draft.owner(draft.targets.start), draft.owner(draft.targets.exit)
    outside, wanted, made = set(web.ways), rng.randint(least, most), 0
    # If the walk would be shorter than one to the far end of the map, there is one more lock.
    everywhere = web.walks([start], lambda way: True).steps
    to_go = max(everywhere.values()) - everywhere[goal] + draft.targets.span
    while (made < wanted or (made < most and to_go > 0)) and goal != start:
        walks, entrances = _zone(draft, web, goal, outside, max(1, wanted - made), rng)
        to_goal = web.walks([goal], lambda way, rooms=outside: way.onward in rooms).steps  # type: ignore[misc]
        hidden = _hiding_place(draft, walks.steps, to_goal, entrances, to_go, not made, rng)
        if not hidden:
            break
        room, detour = hidden
        to_go -= detour
        yield _lock_up(draft, entrances, room, rng)
        draft.errands.append(
            (room.id, min((way.room for way in entrances), key=walks.steps.__getitem__))
        )
        outside, goal, made = set(walks.steps), room.id, made + 1
    if made < least:
        draft.shortfalls.append(
            f"The way to the exit has {counted(made, 'lock')}, not {least}: rooms are few."
        )
    if rng.random() < draft.recipe.treasuries:
        yield from _treasury(draft, web, rng)


def _zone(
    draft: Draft, web: Web, goal: int, outside: set[int], keys: int, rng: Random
) -> tuple[Walks, list[Way]]:
    """The walks from the start that stay out of a zone round `goal`, and the ways into that."""
    start = draft.owner(draft.targets.start)
    size = rng.randint(1, max(1, min(_LARGEST_ZONE, len(outside) // 4)))
    too_few = max(_ROOMS_A_KEY * keys, len(outside & draft.touching.keys()) // 2)
    while True:
        zone = web.walks(
            [goal], lambda way: way.onward in outside and way.onward != start, most_rooms=size
        ).steps
        open_rooms = outside - zone.keys()
        walks = web.walks([start], lambda way, rooms=open_rooms: way.onward in rooms)  # type: ignore[misc]
        if size == 1 or _rooms_in(draft, walks) > too_few:
            break
        size //= 2
    inwards = (way.turned() for id in zone for way in web.ways[id])
    entrances = [way for way in inwards if way.room in walks.steps]
    # A lock that stands where the ways part is met sooner than one at the end of a long approach.
    for number in range(len(entrances)):
        for _ in range(_LONGEST_APPROACH):
            room = entrances[number].room
            others = [way for way in web.ways[room] if way.number != entrances[number].number]
            spare = room not in draft.touching or _rooms_in(draft, walks) > too_few + 1
            if (
                room == start
                or not spare
                or len(others) != 1
                or others[0].onward not in walks.steps
            ):
                break
            del walks.steps[room]
            entrances[number] = others[0].turned()
    return walks, entrances


def _rooms_in(draft: Draft, walks: Walks) -> int:
    return len(walks.steps.keys() & draft.touching.keys())


def _hiding_place(
    draft: Draft,
    from_start: dict[int, int],
    to_goal: dict[int, int],
    entrances: list[Way],
    least: int,
    at_all_costs: bool,
    rng: Random,
) -> tuple[Room, int] | None:
    """A room that is far out of the way, and the detour. It is best further off than the lock."""
    start, *others = from_start
    to_lock = min(from_start[way.room] for way in entrances)

    def detour(id: int) -> int:
        return from_start[id] + to_goal[id] - to_goal[start]

    def worth(id: int) -> float:
        met_first = 1.0 if from_start[id] >= to_lock else 0.35
        liking = (1.25 if draft.rooms[id].vault else 1) * (1 if detour(id) >= least else 0.3)
        return (detour(id) + 1) * met_first * liking * rng.uniform(0.8, 1)

    ranked = sorted((id for id in others if id in draft.touching), key=worth, reverse=True)
    rooms = (draft.rooms[id] for id in (*ranked, *[start] * at_all_costs))
    return next(((room, detour(room.id)) for room in rooms if room.ground - draft.used), None)


def _lock_up(draft: Draft, ways: list[Way], room: Room, rng: Random) -> Step:
    lever = rng.random() < draft.recipe.levers or not spare_keys(draft)
    name, kind = (lever_name(draft), "lever") if lever else (key_name(draft, rng), "key")
    lock(draft, (way.number for way in ways), name, "arch" if lever else "door")
    draft.outsides |= {way.number: way.room for way in ways}
    draft.place([Thing(kind, free_cell(draft, room), name)], room)
    return draft.step(f"Locked {counted(len(ways), 'passage')}, and hid the {name} {kind}")


def _treasury(draft: Draft, web: Web, rng: Random) -> Iterator[Step]:
    """Lock a dead end that nobody need enter, best of all a vault, and leave a treasure there."""
    needed = {draft.owner(cell) for cell in draft.stairs} | {room for room, _ in draft.errands}
    spare = [
        room
        for room in draft.ordinary_rooms()
        if room.id not in needed and room.ground - draft.used
    ]
    dead_ends = [
        room
        for room in spare
        if [web.passage(way).lock for way in web.ways.get(room.id, ())] == [None]
        and can_shut(draft, web.ways[room.id][0].number)
    ]
    if dead_ends and len(spare) > 1:
        treasury = rng.choice([room for room in dead_ends if room.vault] or dead_ends)
        draft.place([Thing("treasure", free_cell(draft, treasury))], treasury)
        yield _lock_up(
            draft,
            [way.turned() for way in web.ways[treasury.id]],
            rng.choice([room for room in spare if room is not treasury]),
            rng,
        )
