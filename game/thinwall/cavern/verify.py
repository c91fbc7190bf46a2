"""The rules that every level obeys, checked on the finished level.

Rule 7 (same seed, same level) is about two levels, not one: `thinwall check --seeds` and the seed
catalogue in the tests hold it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from thinwall.cavern import moves
from thinwall.cavern.level import Level
from thinwall.cavern.passage import SECRET_DOORS, Passage, Shut
from thinwall.cavern.room import ROCK
from thinwall.common.values import expect
from thinwall.geometry.grid import DIRECTIONS, MAX_SIDE, MIN_SIDE, Box, towards


def verify(level: Level) -> list[str]:
    """The ways in which `level` breaks the rules; empty when they all hold."""
    expect(level, Level)
    # The other rules cannot be asked about rooms or passages that are not really there.
    if problems := [*_rooms_are_listed(level), *_places_are_on_floor(level)]:
        return problems
    return [problem for rule in _RULES for problem in rule(level)]


def _rooms_are_listed(level: Level) -> Iterator[str]:
    for id, times in Counter(room.id for room in level.rooms).items():
        if not level.room(id).ground:
            yield f"Rule 1: room {id} has no cells."
        if times > 1:
            yield listed_again(id, times)


def listed_again(id: int, times: int) -> str:
    return f"Rule 1: room {id} is listed {times} times."


def _places_are_on_floor(level: Level) -> Iterator[str]:
    for passage in level.passages:
        a, b = level.owner(passage.a), level.owner(passage.b)
        if ROCK in (a, b):
            yield f"Rule 2: {_named(passage)} leads into rock or off the map."
        elif a == b:
            yield f"Rule 2: {_named(passage)} has room {a} on both sides."
        elif passage.edge is None and not passage.traits.leaps:
            yield f"Rule 2: {_named(passage)} joins cells that do not share an edge."
    for name, cell in (("start", level.start), ("exit", level.exit)):
        if level.owner(cell) == ROCK:
            yield f"Rule 6: the {name} {cell} is in rock or off the map."
    for thing in level.things:
        if level.owner(thing.at) == ROCK:
            yield f"Rule 6: the {thing.kind} at {thing.at} is in rock or off the map."


def _rooms_are_whole(level: Level) -> Iterator[str]:
    for room in level.rooms:
        if not room.ground.in_one_piece:
            yield f"Rule 1: room {room.id} is in more than one piece."


def _neighbours_have_one_passage(level: Level) -> Iterator[str]:
    joined = Counter(
        tuple(sorted((level.owner(passage.a), level.owner(passage.b))))
        for passage in level.passages
    )
    for (a, b), passages in joined.items():
        if passages > 1:
            yield f"Rule 3: rooms {a} and {b} have {passages} passages between them."
    ordinary = {room.id for room in level.rooms if room.ordinary}
    for a in sorted(ordinary):
        for b in sorted(level.touching[a] & ordinary):
            if a < b and (a, b) not in joined:
                yield f"Rule 3: rooms {a} and {b} touch but have no passage."


def _hallways_open_at_their_ends(level: Level) -> Iterator[str]:
    hallways = {room.id for room in level.rooms if room.hallway}
    openings: Counter[int] = Counter()
    for passage in level.passages:
        for cell in (passage.a, passage.b):
            if (id := level.owner(cell)) in hallways:
                openings[id] += 1
                if sum(level.owner(towards(cell, way)) == id for way in DIRECTIONS) > 1:
                    yield f"Rule 4: hallway {id} opens at {cell}, which is not one of its ends."
    for id in sorted(hallways):
        if openings[id] < 2:
            yield f"Rule 4: hallway {id} has fewer than two open ends."
        for other in sorted(level.touching[id] & hallways):
            if id < other:
                yield f"Rule 4: hallways {id} and {other} meet but are not one room."


def _secrets_have_one_secret_door(level: Level) -> Iterator[str]:
    ways_in: dict[int, list[str]] = defaultdict(list)
    for passage in level.passages:
        for cell in (passage.a, passage.b):
            ways_in[level.owner(cell)].append(passage.kind)
    for room in level.rooms:
        if room.secret and ways_in[room.id] != ["secret"]:
            found = ", ".join(ways_in[room.id]) or "none"
            yield f"Rule 5: secret room {room.id} needs one way in, a secret door; it has: {found}."


def _nests_are_enclosed(level: Level) -> Iterator[str]:
    for room in level.rooms:
        if room.host is None:
            continue
        if not room.secret:
            yield f"Rule 5: room {room.id} has a host but is not a secret room."
        around = {
            level.owner(near) for cell in room.ground for near in Box.at(cell).grown(1).cells()
        }
        if room.host in (ROCK, room.id) or around != {room.id, room.host}:
            yield f"Rule 5: nest {room.id} is not enclosed by its host, room {room.host}."


def _everything_can_be_walked_to(level: Level) -> Iterator[str]:
    cut_off = _not_wholly_reached(level, shut=())
    for id in cut_off:
        yield f"Rule 6: room {id} cannot be walked to from the start."
    for id in sorted(set(_not_wholly_reached(level, SECRET_DOORS)) - set(cut_off)):
        if not level.room(id).secret:
            yield f"Rule 6: room {id} can be reached only through a secret door."
    for name, cell in (("start", level.start), ("exit", level.exit)):
        if level.room(level.owner(cell)).secret:
            yield f"Rule 6: the {name} is in a secret room."
    # One key takes whatever the player stands on, so a second thing there could never be taken.
    gates = [cell for way in level.passages if way.traits.leaps for cell in way.ends]
    for cell, times in Counter([*gates, level.exit]).items():
        if times > 1:
            yield f"Rule 6: the gate at {cell} shares its cell with another gate or the exit."


def _sides_are_in_range(level: Level) -> Iterator[str]:
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in (level.width, level.height)):
        size = f"{level.width}x{level.height}"
        yield f"Rule 8: the map is {size}, but sides run from {MIN_SIDE} to {MAX_SIDE}."


def _not_wholly_reached(level: Level, shut: Shut) -> list[int]:
    """The ids of the rooms with a cell that no walk from the start gets to."""
    rings = moves.rings(level, [level.start], shut)
    reached = Counter(chain.from_iterable(ring.owners for ring in rings))
    return [room.id for room in level.rooms if reached[room.id] < room.size]


def _named(passage: Passage) -> str:
    return f"the {passage.kind} passage from {passage.a} to {passage.b}"


_RULES = (
    _rooms_are_whole,
    _neighbours_have_one_passage,
    _hallways_open_at_their_ends,
    _secrets_have_one_secret_door,
    _nests_are_enclosed,
    _everything_can_be_walked_to,
    _sides_are_in_range,
)
