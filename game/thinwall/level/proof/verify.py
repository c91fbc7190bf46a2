"""The rules of docs/generator.md, checked on a finished level.

Rules 7 and 13 are about two levels, not one: `thinwall check --seeds` holds them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.layout import FinishedLayout
from thinwall.level.model.room import ROCK
from thinwall.level.proof.playable import unplayable
from thinwall.level.proof.problem import Problem
from thinwall.level.rules.bodies import is_an_end, landing


def verify(level: FinishedLayout) -> list[Problem]:
    """Return the ways in which `level` breaks the rules; none when they all hold."""
    return unplayable(level, also=_RULES_OF_THE_GENERATOR)


def _check_neighbours_have_one_passage(level: FinishedLayout) -> Iterator[Problem]:
    """Yield problems for rooms joined by several doorways, and ordinary neighbours by none."""
    joined: dict[tuple[int, ...], list[Doorway]] = defaultdict(list)
    for doorway in level.doorways():
        joined[tuple(sorted(map(level.owner, doorway.first.ends)))].append(doorway)
    for (a, b), doorways in joined.items():
        if len(doorways) > 1:
            cells = (cell for doorway in doorways for cell in doorway.cells)
            yield Problem.of(
                3, f"rooms {a} and {b} have {len(doorways)} passages between them.", cells
            )
    ordinary = {room.id for room in level.rooms if room.ordinary}
    for a in sorted(ordinary):
        for b in sorted(level.touching[a] & ordinary):
            if a < b and (a, b) not in joined:
                yield Problem.of(
                    3,
                    f"rooms {a} and {b} touch but have no passage.",
                    level.room(a).ground.fringe(level.room(b).ground),
                )


def _check_hallways_open_at_their_ends(level: FinishedLayout) -> Iterator[Problem]:
    """Yield problems for hallways that open midway, have under two openings, or touch another."""
    hallways = {room.id for room in level.rooms if room.hallway}
    openings: Counter[int] = Counter()
    for doorway in level.doorways():
        for cell in doorway.first.ends:
            if (id := level.owner(cell)) in hallways:
                openings[id] += 1
                if not is_an_end(level.room(id).ground, landing(doorway, cell)):
                    yield Problem.of(
                        4, f"hallway {id} opens at {cell}, which is not one of its ends.", [cell]
                    )
    for id in sorted(hallways):
        if openings[id] < 2:
            yield Problem.of(
                4, f"hallway {id} has fewer than two open ends.", level.room(id).ground
            )
        for other in sorted(level.touching[id] & hallways):
            if id < other:
                yield Problem.of(
                    4,
                    f"hallways {id} and {other} meet but are not one room.",
                    level.room(id).ground.fringe(level.room(other).ground),
                )


def _check_secret_rooms_have_one_secret_door(level: FinishedLayout) -> Iterator[Problem]:
    ways_in: dict[int, list[str]] = defaultdict(list)
    for doorway in level.doorways():
        for cell in doorway.first.ends:
            ways_in[level.owner(cell)].append(doorway.first.kind)
    for room in level.rooms:
        if room.secret and ways_in[room.id] != ["secret"]:
            found = ", ".join(ways_in[room.id]) or "none"
            yield Problem.of(
                5,
                f"secret room {room.id} needs one way in, a secret door; it has: {found}.",
                room.ground,
            )


def _check_nests_are_enclosed(level: FinishedLayout) -> Iterator[Problem]:
    for room in level.rooms:
        if room.host is None:
            continue
        if not room.secret:
            yield Problem.of(5, f"room {room.id} has a host but is not a secret room.", room.ground)
        around = {
            level.owner(near) for cell in room.ground for near in Box.at(cell).grown(1).cells()
        }
        if room.host in (ROCK, room.id) or around != {room.id, room.host}:
            yield Problem.of(
                5, f"nest {room.id} is not enclosed by its host, room {room.host}.", room.ground
            )


def _check_secret_rooms_avoid_open_terrain(level: FinishedLayout) -> Iterator[Problem]:
    wide_open = Region.union(ground for name, ground in level.terrain.items() if TERRAIN[name].open)
    for room in level.rooms:
        if (
            room.secret
            and Region.filling(room.ground.box.grown(1).within(level.box)).near(room.ground)
            & wide_open
        ):
            yield Problem.of(12, f"secret room {room.id} lies against open terrain.", room.ground)


_RULES_OF_THE_GENERATOR = (
    _check_neighbours_have_one_passage,
    _check_hallways_open_at_their_ends,
    _check_secret_rooms_have_one_secret_door,
    _check_nests_are_enclosed,
    _check_secret_rooms_avoid_open_terrain,
)
