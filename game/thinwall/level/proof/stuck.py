"""Rule 10: nobody can get stuck.

Keys are never used up, so only a drop can leave anyone worse off. Whoever is stuck is therefore
stuck from the start, or from the foot of a drop whose top cannot be regained. It is enough to flood
from those places, with each set of keys that they can be reached with. The generator makes only
drops whose top can be regained with no key, so for its levels one flood decides the matter.
"""

from collections.abc import Iterator
from itertools import chain

from thinwall.level.model.layout import FinishedLayout
from thinwall.level.model.passage import SECRET_DOORS, Passage, Shut
from thinwall.level.proof.areas import Areas
from thinwall.level.proof.problem import KeyOutOfReach, NoWayBack, Problem
from thinwall.level.rules.moves import locked

MOST_STATES = 200_000


def ways_to_get_stuck(level: FinishedLayout) -> Iterator[Problem]:
    """Yield at most one problem: a way to be cut off from a room or the exit, or no proof."""
    areas = Areas(level)
    start, exit = areas.node(level.start), areas.node(level.exit)
    doubtful = {way for way in level.passages if way.one_way and not _can_regain_top(areas, way)}
    for shut, wanted in (((), set(areas.rooms)), (SECRET_DOORS, {exit})):
        landings = _landings(areas, start, shut, doubtful) if doubtful else {}
        if landings is None:
            yield Problem.of(
                10, "there are too many locks and drops to prove that nobody gets stuck."
            )
            return
        arrivals: dict[Passage | None, list[frozenset[str]]] = {None: [frozenset()]}
        for drop, keys in chain(arrivals.items(), landings.items()):
            node = areas.node(drop.b) if drop else start
            reaches = (areas.reach(node, shut, held).nodes for held in keys)
            if (reached := next((it for it in reaches if not wanted <= it), None)) is not None:
                yield _problem_of(level, areas, reached, drop, by_secret_door=bool(shut))
                return


def _problem_of(
    level: FinishedLayout,
    areas: Areas,
    reached: set[int],
    drop: Passage | None,
    by_secret_door: bool,
) -> Problem:
    """Return the problem that only `reached` is open from the foot of `drop`, or from the start."""
    missed = {room for node, room in areas.rooms.items() if node not in reached}
    # Rooms are numbered in the order of walking, so the first is nearest the fault.
    first = min(missed - level.scenery.secret or missed)
    where = f"after the drop from {drop.a} to {drop.b}" if drop else "from the start"
    how = " with secret doors shut" if by_secret_door else ""
    words = f"{where}, room {first} cannot be reached{how}."
    if areas.node(level.exit) not in reached:
        words = f"{where}, the exit cannot be reached{how}. The first room cut off is {first}."
    cells = level.room(first).ground
    if drop:
        below = frozenset(areas.rooms[node] for node in reached)
        return NoWayBack.of(10, words, (*drop.ends, *cells), drop=drop, below=below, lost=first)
    keys = {it.opens: it for it in level.things if it.opens and level.seat(it.at) in missed}
    for way in level.passages:
        if way.lock in keys and sum(areas.node(end) in reached for end in way.ends) == 1:
            return KeyOutOfReach.of(
                10, words, cells, key=keys[way.lock], passage=way, by_secret_door=by_secret_door
            )
    return Problem.of(10, words, cells)


def _can_regain_top(areas: Areas, drop: Passage) -> bool:
    """Tell whether one can get back up from a drop's foot without a secret door."""
    top = areas.node(drop.a)
    return top in areas.reach(areas.node(drop.b), SECRET_DOORS, until=top).nodes


def _landings(
    areas: Areas, start: int, shut: Shut, drops: set[Passage]
) -> dict[Passage, list[frozenset[str]]] | None:
    """Return the least sets of keys that each drop can be taken with; None if over the limit."""
    landings: dict[Passage, list[frozenset[str]]] = {}
    states = [(start, areas.opens.get(start, frozenset()))]
    known = set(states)
    for node, held in states:
        still_locked = locked(held)
        for other, passage in areas.onward(node, shut):
            if passage in still_locked:
                continue
            if passage in drops and not any(map(held.issuperset, landings.get(passage, ()))):
                landings.setdefault(passage, []).append(held)
            if (state := (other, held | areas.opens.get(other, frozenset()))) not in known:
                known.add(state)
                states.append(state)
        if len(states) > MOST_STATES:
            return None
    return landings
