"""The rules that make a level playable. A file that someone has edited need keep no others."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from thinwall.geometry.grid import MAX_SIDE, MIN_SIDE
from thinwall.geometry.region import Region
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.layout import FinishedLayout
from thinwall.level.model.passage import SECRET_DOORS, Passage, Shut
from thinwall.level.model.room import ROCK
from thinwall.level.proof.problem import (
    CutOff,
    LockWithoutKey,
    Problem,
    SpareKey,
    StairsInRock,
    ThingInRock,
)
from thinwall.level.proof.pushes import check_chambers_can_be_solved
from thinwall.level.proof.stuck import ways_to_get_stuck
from thinwall.level.rules import moves

Rule = Callable[[FinishedLayout], Iterator[Problem]]


def unplayable(level: FinishedLayout, also: Iterable[Rule] = ()) -> list[Problem]:
    """Return the problems that make `level` unplayable, and those that the rules in `also` find."""
    # The other rules assume that every room and passage is well formed.
    if problems := _structural_problems(level):
        return problems
    rules = (
        _check_rooms_are_whole,
        _check_all_can_be_walked_to,
        _check_locks_have_keys,
        check_chambers_can_be_solved,
        _check_map_size,
    )
    problems = [problem for rule in rules for problem in rule(level)]
    if not problems:
        problems = list(ways_to_get_stuck(level))
    return problems + [problem for rule in also for problem in rule(level)]


def unsound(level: FinishedLayout) -> list[Problem]:
    """Return the faults that no edit of a draft can cause, such as a passage into rock."""
    return _structural_problems(level) or list(_check_rooms_are_whole(level))


def _structural_problems(level: FinishedLayout) -> list[Problem]:
    rules = _check_room_ids_and_cells, _check_passages_and_stairs, _check_only_floor_is_in_rooms
    return [problem for rule in rules for problem in rule(level)]


def _check_room_ids_and_cells(level: FinishedLayout) -> Iterator[Problem]:
    for id, times in Counter(room.id for room in level.rooms).items():
        if not level.room(id).ground:
            yield Problem.of(1, f"room {id} has no cells.")
        if times > 1:
            yield duplicate_room(id, times)


def duplicate_room(id: int, times: int) -> Problem:
    return Problem.of(1, f"room {id} is listed {times} times.")


def _check_passages_and_stairs(level: FinishedLayout) -> Iterator[Problem]:
    """Yield a problem for each misplaced or repeated passage, and for stairs in rock."""
    for passage in level.passages:
        a, b = level.owner(passage.a), level.owner(passage.b)
        if ROCK in (a, b):
            yield Problem.of(2, f"{_named(passage)} leads into rock or off the map.", passage.ends)
        elif a == b:
            yield Problem.of(2, f"{_named(passage)} has room {a} on both sides.", passage.ends)
        elif passage.edge is None and not passage.traits.leaps:
            yield Problem.of(
                2, f"{_named(passage)} joins cells that do not share an edge.", passage.ends
            )
    for name, cell in (("start", level.start), ("exit", level.exit)):
        if level.owner(cell) == ROCK:
            words = f"the {name} {cell} is in rock or off the map."
            yield StairsInRock.of(6, words, [cell], up=name == "start")
    for ends, times in Counter(frozenset(passage.ends) for passage in level.passages).items():
        if times > 1:
            yield Problem.of(
                2, f"{times} passages lead from {min(ends)} to {max(ends)}.", sorted(ends)
            )


def _check_only_floor_is_in_rooms(level: FinishedLayout) -> Iterator[Problem]:
    """Yield a problem for terrain or a thing that is in a room and must not be, or the reverse."""
    floor = Region.union(room.ground for room in level.rooms) if level.terrain else Region()
    for name, ground in level.terrain.items():
        if TERRAIN[name].open and (wrong := ground & floor):
            yield Problem.of(
                9, f"the {name} at {wrong.first} cannot be stood on, so it is in no room.", wrong
            )
        elif not TERRAIN[name].open and (wrong := ground - floor):
            yield Problem.of(
                9, f"the {name} at {wrong.first} can be stood on, so it must be in a room.", wrong
            )
    for thing in level.things:
        named, cells = f"the {thing.kind} at {thing.at}", [thing.at]
        if not level.box.holds(thing.at):
            yield Problem.of(9, f"{named} is off the map.", cells)
        elif thing.traits.solid and level.owner(thing.at):
            yield Problem.of(9, f"{named} is solid, so its cell is in no room.", cells)
        elif not thing.traits.solid and not level.owner(thing.at):
            words = f"{named} is not solid, so it must be in a room."
            yield ThingInRock.of(9, words, cells, thing=thing)


def _check_rooms_are_whole(level: FinishedLayout) -> Iterator[Problem]:
    for room in level.rooms:
        if not room.ground.in_one_piece:
            yield Problem.of(1, f"room {room.id} is in more than one piece.", room.ground)


def _check_all_can_be_walked_to(level: FinishedLayout) -> Iterator[Problem]:
    """Yield problems for cut-off rooms, stairs in a secret room, and gates that share a cell."""
    cut_off = _rooms_not_wholly_reached(level, shut=())
    for id in cut_off:
        words = f"room {id} cannot be walked to from the start."
        yield CutOff.of(6, words, level.room(id).ground, room=id, by_secret_door=False)
    for id in sorted(set(_rooms_not_wholly_reached(level, SECRET_DOORS)) - set(cut_off)):
        if not level.room(id).secret:
            words = f"room {id} can be reached only through a secret door."
            yield CutOff.of(6, words, level.room(id).ground, room=id, by_secret_door=True)
    for name, cell in (("start", level.start), ("exit", level.exit)):
        if level.room(level.owner(cell)).secret:
            yield Problem.of(6, f"the {name} is in a secret room.", [cell])
    # One key takes whatever the player stands on, so a second thing there could never be taken.
    gates = [cell for way in level.passages if way.traits.leaps for cell in way.ends]
    for cell, times in Counter([*gates, level.exit]).items():
        if times > 1:
            yield Problem.of(
                6, f"the gate at {cell} shares its cell with another gate or the exit.", [cell]
            )


def _check_locks_have_keys(level: FinishedLayout) -> Iterator[Problem]:
    """Yield a problem for each lock without exactly one opener, and each opener without a lock."""
    locks = {way.lock: way for way in reversed(level.passages) if way.lock is not None}
    openers = Counter(thing.opens for thing in level.things if not thing.is_goal)
    openers.update(chamber.lock for chamber in level.chambers.values())
    for lock, way in reversed(locks.items()):
        if openers[lock] != 1:
            needs = f"the lock {lock!r} needs one key, lever or chamber, and has {openers[lock]}"
            keys = [thing for thing in level.things if thing.opens == lock]
            words, cells = f"{needs}. It is on {_named(way)}.", [*way.ends, *(it.at for it in keys)]
            if not keys:
                yield LockWithoutKey.of(11, words, cells, passage=way)
            else:
                yield SpareKey.of(11, words, cells, key=min(keys, key=lambda it: not it.is_key))
    for thing in level.things:
        named = f"the {thing.kind} at {thing.at}"
        needs_a_lock = thing.is_goal or (thing.traits.seal and thing.traits.taken)
        if needs_a_lock and thing.opens not in locks:
            words = f"{named} opens no lock. It is in room {level.seat(thing.at)}."
            yield SpareKey.of(11, words, [thing.at], key=thing)
        elif not thing.traits.seal and thing.opens is not None:
            yield Problem.of(11, f"{named} is not a key or a lever.", [thing.at])


def _check_map_size(level: FinishedLayout) -> Iterator[Problem]:
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in (level.width, level.height)):
        size = f"{level.width}x{level.height}"
        yield Problem.of(8, f"the map is {size}, but sides run from {MIN_SIDE} to {MAX_SIDE}.")


def _rooms_not_wholly_reached(level: FinishedLayout, shut: Shut) -> list[int]:
    reached = moves.cells_reached_by_room(level, level.start, shut)
    return [room.id for room in level.rooms if reached[room.id] < room.size]


def _named(passage: Passage) -> str:
    return f"the {passage.title} from {passage.a} to {passage.b}"
