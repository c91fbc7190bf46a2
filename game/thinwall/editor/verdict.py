"""The editor's verdict on a level: that it can be finished, or why not and how to mend it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import counted, shortened
from thinwall.editor import mending
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.level import Level
from thinwall.level.model.passage import SECRET_DOORS, Passage
from thinwall.level.model.things import Thing
from thinwall.level.proof.areas import Areas
from thinwall.level.proof.playable import unplayable
from thinwall.level.proof.problem import (
    CutOff,
    KeyOutOfReach,
    LockWithoutKey,
    NoWayBack,
    Problem,
    SpareKey,
    StairsInRock,
    ThingInRock,
    UnsolvableChamber,
)


class Mend(NamedTuple):
    label: str
    make: Callable[[Reshaper], None]


class Verdict(NamedTuple):
    playable: bool
    words: str
    ground: Region = Region()
    """The rooms at fault."""
    spots: Sequence[Cell] = ()
    """The keys, doors and drops at fault."""
    mend: Mend | None = None
    solution: Sequence[Cell] = ()
    keys: Sequence[Thing] = ()
    """The keys and levers, in the order in which they are found."""


def verdict_on(level: Level) -> Verdict:
    """Return whether a level can be finished, with its solution, or else its fault and a mend."""
    if not level.rooms:
        return Verdict(False, "There is only rock. Grow a room, or dig one.")
    if not (problems := unplayable(level)):
        solution = level.solution() or []
        openers = {it.opens: it for it in level.things}
        words = f"It can be finished. Par is {counted(len(solution) - 1, 'step')}."
        keys = [openers[lock] for lock in level.lock_order()]
        return Verdict(True, words, solution=solution, keys=keys)
    worded = (_in_plain_words(level, problem, problems) for problem in problems)
    ground = Region(filter(level.box.holds, problems[0].cells))
    return next(filter(None, worded), Verdict(False, problems[0].message, ground))


def _in_plain_words(level: Level, problem: Problem, all_of: list[Problem]) -> Verdict | None:
    """Put a problem in a game master's words, with a mend. Return None if it has no such words."""
    fault = partial(_fault, level)
    match problem:
        case StairsInRock(up=up):
            mend = Mend("Move them", partial(mending.stairs_to_floor, up=up))
            return fault(f"The stairs {'up' if up else 'down'} are in rock.", problem.cells, mend)
        case ThingInRock(thing=thing):
            mend = Mend("Move it", partial(mending.thing_to_floor, thing=thing))
            return fault(f"The {_title(thing)} is in rock.", [thing.at], mend)
        case CutOff(by_secret_door=hidden):
            lost = {
                it.room for it in all_of if isinstance(it, CutOff) and it.by_secret_door == hidden
            }
            how = "behind a secret door, and not a secret room" if hidden else "cut off"
            locks = [way.lock for way in level.passages if way.lock]
            join = partial(mending.join, lost=lost, reached=_open_rooms(level, locks))
            words = f"{_rooms_are(level, lost)} {how}."
            return fault(words, [], Mend("Dig a hallway", join), rooms=lost)
        case LockWithoutKey(passage=Passage(lock=str(lock))):
            put = partial(mending.add_key, lock=lock, rooms=_open_rooms(level))
            words = f"The {shortened(lock, 30)} lock has no key."
            return fault(words, problem.passage.ends, Mend("Put one down", put))
        case SpareKey(key=key):
            mend = Mend("Remove it", partial(Reshaper.remove, thing=key))
            return fault(f"The {_title(key)} is not needed.", [key.at], mend)
        case UnsolvableChamber(room=room):
            return fault(problem.message, problem.cells, rooms=[room])
        case KeyOutOfReach(key=key, passage=way, by_secret_door=hidden):
            words = f"The {_title(key)} is behind {'a secret door' if hidden else 'its own lock'}."
            mend = Mend("Move it", partial(mending.move_key, key=key, rooms=_open_rooms(level)))
            mends = [mend] if key.is_key else []
            return fault(words, [key.at, *way.ends], *mends, rooms=[level.seat(key.at)])
        case NoWayBack(drop=drop, below=below):
            above = _open_rooms(level) - below or {level.owner(drop.a)}
            dig = partial(mending.join, lost=set(below) - above, reached=above)
            mends = [
                Mend("Dig a way back", dig),
                Mend("Make it two-way", partial(mending.make_two_way, drop=drop)),
            ]
            return fault("This drop has no way back.", drop.ends, *mends, rooms=below)
    return None


def _fault(
    level: Level, words: str, spots: Sequence[Cell], *mends: Mend, rooms: Iterable[int] = ()
) -> Verdict:
    """Make the verdict on a level that cannot be played. It offers the first mend that works."""
    ground = Region.union(level.room(id).ground for id in rooms)
    for mend in mends:
        with suppress(ThinwallError):
            mend.make(Reshaper.of(level))
            return Verdict(False, words, ground, spots, mend)
    return Verdict(False, words, ground, spots)


def _open_rooms(level: Level, held: Sequence[str] = ()) -> set[int]:
    """Return the rooms that a walk from the start reaches with no secret door."""
    areas = Areas(level)
    reach = areas.reach(areas.node(level.start), SECRET_DOORS, held)
    return {areas.rooms[node] for node in reach.nodes}


def _rooms_are(level: Level, ids: set[int]) -> str:
    """Begin a sentence about some rooms: "3 rooms are", or "Crypt is"."""
    rooms = [level.room(id) for id in sorted(ids)]
    first, *others = [room for room in rooms if not room.hallway] or rooms
    if others:
        return f"{1 + len(others)} rooms are"
    return f"{shortened(first.name, 30) or f'Room {first.id}'} is"


def _title(thing: Thing) -> str:
    return shortened(thing.title, 30)
