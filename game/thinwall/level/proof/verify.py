"""The rules of docs/generator.md, checked on a finished level.

Rules 7 and 13 are about two levels, not one: `thinwall check --seeds` holds them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from thinwall.geometry.grid import DIRECTIONS, Box, towards
from thinwall.geometry.region import Region
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.layout import FinishedLayout
from thinwall.level.model.room import ROCK
from thinwall.level.proof.playable import unplayable


def verify(level: FinishedLayout) -> list[str]:
    """The ways in which `level` breaks the rules; empty when they all hold."""
    return unplayable(level, also=_RULES_OF_THE_GENERATOR)


def _neighbours_have_one_passage(level: FinishedLayout) -> Iterator[str]:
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


def _hallways_open_at_their_ends(level: FinishedLayout) -> Iterator[str]:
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


def _secrets_have_one_secret_door(level: FinishedLayout) -> Iterator[str]:
    ways_in: dict[int, list[str]] = defaultdict(list)
    for passage in level.passages:
        for cell in (passage.a, passage.b):
            ways_in[level.owner(cell)].append(passage.kind)
    for room in level.rooms:
        if room.secret and ways_in[room.id] != ["secret"]:
            found = ", ".join(ways_in[room.id]) or "none"
            yield f"Rule 5: secret room {room.id} needs one way in, a secret door; it has: {found}."


def _nests_are_enclosed(level: FinishedLayout) -> Iterator[str]:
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


def _secrets_keep_from_open_terrain(level: FinishedLayout) -> Iterator[str]:
    wide_open = Region.union(ground for name, ground in level.terrain.items() if TERRAIN[name].open)
    for room in level.rooms:
        if (
            room.secret
            and Region.filling(room.ground.box.grown(1).within(level.box)).near(room.ground)
            & wide_open
        ):
            yield f"Rule 12: secret room {room.id} lies against open terrain."


_RULES_OF_THE_GENERATOR = (
    _neighbours_have_one_passage,
    _hallways_open_at_their_ends,
    _secrets_have_one_secret_door,
    _nests_are_enclosed,
    _secrets_keep_from_open_terrain,
)
