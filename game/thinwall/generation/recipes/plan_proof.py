"""Checking before any digging that a plan could be played. Messages name the rooms at fault.

Keys and drops are left to the proof that every level gets, run on a stand-in with a few cells
for each room.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from thinwall.common.errors import quoted
from thinwall.common.faults import Fault, Faults
from thinwall.generation.recipes.plan import Plan
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.layout import FinishedLayout
from thinwall.level.model.passage import SECRET_DOORS, Passage, Shut
from thinwall.level.model.room import Room
from thinwall.level.proof.areas import Areas
from thinwall.level.proof.problem import KeyOutOfReach, NoWayBack, Problem
from thinwall.level.proof.stuck import ways_to_get_stuck


def prove(plan: Plan) -> None:
    """Raise an error, with a line for each fault, if the plan could not be played."""
    for found in _faults(plan):
        if lines := [f"The plan cannot be played: {fault}." for fault in found if fault]:
            raise Faults(*(Fault(line, may_follow=True) for line in lines))


def _faults(plan: Plan) -> Iterator[list[str | None]]:
    """Yield the plan's faults in rounds. Each round needs the earlier ones to have found none."""
    yield [_lone_rooms_fault(plan) or _stairs_fault(plan), *_key_faults(plan), *_vault_faults(plan)]
    yield [*_secret_room_faults(plan)]
    yield [_reachability_fault(plan)]


def _lone_rooms_fault(plan: Plan) -> str | None:
    if alone := [room for room, ways in enumerate(plan.ways_at) if not ways]:
        return f"no way leads to or from {plan.names(alone)}"
    return None


def _stairs_fault(plan: Plan) -> str | None:
    """Return what is wrong with the start or exit, or with joining all rooms to them, or None."""
    for end in "start", "exit":
        rooms = [place for place, room in enumerate(plan.rooms) if room.at == end]
        if len(rooms) > 1:
            return f"only one room can be at the {end}, not {plan.names(rooms)}"
    if apart := [room for room in range(len(plan.rooms)) if room not in plan.steps]:
        return f"no way joins {plan.names(apart)} to the start, {plan.names([plan.start])}"
    if plan.exit == plan.start:
        return f"the exit needs a room that is not secret, beside {plan.names([plan.start])}"
    return None


def _key_faults(plan: Plan) -> Iterator[str]:
    holders = _key_rooms_by_lock(plan)
    for way in plan.ways:
        if way.lock and way.lock not in holders:
            where = f"the lock {quoted(way.lock)} between {plan.names(way.ends)}"
            yield f"no room holds a key or a lever for {where}"
    for lock, rooms in holders.items():
        if len(rooms) > 1:
            yield f"the lock {quoted(lock)} takes one key, not those in {plan.names(rooms)}"
        if not any(way.lock == lock for way in plan.ways):
            yield f"{plan.names(rooms)} holds a key for {quoted(lock)}, but no way has that lock"


def _vault_faults(plan: Plan) -> Iterator[str]:
    for place, room in enumerate(plan.rooms):
        ways = sum(way.kind != "gate" for way in plan.ways_at[place])
        if room.vault and ways > (doorways := len(room.vault.cut(0).doorways)):
            yield f"{plan.names([place])} has {ways} ways, but its vault has a + for {doorways}"


def _secret_room_faults(plan: Plan) -> Iterator[str]:
    for place in sorted(plan.secret):
        room = plan.rooms[place]
        for name in room.vault.cut(0).terrain if room.vault else filter(None, [room.terrain]):
            if TERRAIN[name].open:
                yield f"{plan.names([place])} is a secret room, and {name} would give it away"


def _reachability_fault(plan: Plan) -> str | None:
    """Return why a room cannot be reached or a player could get stuck, or None."""
    layout = _stand_in(plan)
    holders = _key_rooms_by_lock(plan)
    areas = Areas(layout)

    def missed(shut: Shut, held: list[str]) -> list[int]:
        reached = areas.reach(areas.node(layout.start), shut, held).nodes
        return [room for room in plan.steps if areas.node(_cell_of(room)) not in reached]

    if cut_off := missed((), list(holders)):
        return f"the one-way ways lead only away from {plan.names(cut_off)}"
    if cut_off := [room for room in missed(SECRET_DOORS, list(holders)) if room not in plan.secret]:
        return (
            f"only a secret door leads to {plan.names(cut_off)}, "
            "and behind one there can be only a single room, with no stairs and no other way"
        )
    return next((_in_a_plans_words(plan, layout, it) for it in ways_to_get_stuck(layout)), None)


def _in_a_plans_words(plan: Plan, layout: FinishedLayout, problem: Problem) -> str:
    def named(*cells: Cell) -> str:
        return plan.names([layout.owner(cell) - 1 for cell in cells])

    match problem:
        case KeyOutOfReach(key=key, by_secret_door=True):
            return f"the exit needs a key from {named(key.at)}, and so a secret door"
        case KeyOutOfReach(key=key, passage=way):
            return (
                f"the key for {quoted(way.lock)} is in {named(key.at)}, which "
                f"cannot be reached before that lock opens, between {named(*way.ends)}"
            )
        case NoWayBack(drop=drop, lost=lost):
            way_down = f"from {named(drop.a)} to {named(drop.b)}"
            return f"whoever goes one way {way_down} may never reach {plan.names([lost - 1])}"
    return problem.message[0].lower() + problem.message[1:-1]


def _key_rooms_by_lock(plan: Plan) -> dict[str, list[int]]:
    holders = defaultdict(list)
    for place, room in enumerate(plan.rooms):
        for thing in room.holds:
            if thing.opens:
                holders[thing.opens].append(place)
    return holders


def _stand_in(plan: Plan) -> FinishedLayout:
    """Return a tiny layout with the plan's rooms, ways and keys, for the level proof to run on."""
    # Each room has two rows. Ways meet in the first. Keys lie in the second, so can be passed by.
    keys = [[it for it in room.holds if it.opens] for room in plan.rooms]
    width = 1 + max(map(len, keys))
    return FinishedLayout(
        width=width,
        height=2 * len(plan.rooms),
        rooms=tuple(
            Room(
                id=place + 1,
                shape="",
                role="secret" if place in plan.secret else "room",
                ground=Region.filling(Box(0, 2 * place, width, 2 * place + 2)),
            )
            for place in range(len(plan.rooms))
        ),
        passages=tuple(
            Passage(_cell_of(way.a), _cell_of(way.b), way.kind or "arch", way.lock, way.one_way)
            for way in plan.ways
        ),
        things=tuple(
            replace(key, at=(column, 2 * place + 1))
            for place, own in enumerate(keys)
            for column, key in enumerate(own)
        ),
        start=_cell_of(plan.start),
        exit=_cell_of(plan.exit),
    )


def _cell_of(place: int) -> Cell:
    """Return the cell of the stand-in at which a planned room's ways meet."""
    return 0, 2 * place
