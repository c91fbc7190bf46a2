"""What is said after a stroke: that the level can be finished, or why not and how to mend it."""

from collections.abc import Callable, Iterator, Sequence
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
from thinwall.level.model.passage import SECRET_DOORS, Shut
from thinwall.level.model.things import Thing
from thinwall.level.proof.areas import Areas
from thinwall.level.proof.playable import unplayable
from thinwall.level.proof.problem import Problem

# The numbers of rules in docs/generator.md
_CONNECTED, _NOBODY_STUCK, _KEYS, _CHAMBERS = 6, 10, 11, 16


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
    """In the order in which they are found."""


def verdict_on(level: Level) -> Verdict:
    if not level.rooms:
        return Verdict(False, "There is only rock. Grow a room, or dig one.")
    if not (problems := unplayable(level)):
        solution = level.solution() or []
        openers = {it.opens: it for it in level.things}
        words = f"It can be finished. Par is {counted(len(solution) - 1, 'step')}."
        keys = [openers[lock] for lock in level.lock_order()]
        return Verdict(True, words, solution=solution, keys=keys)
    return next(_Faults(level, problems).verdicts())


class _Faults:
    """The proof has found these problems. This puts the first in a game master's words."""

    def __init__(self, level: Level, problems: list[Problem]) -> None:
        self._level, self._problems = level, problems
        self._keys: dict[str | None, Thing] = {
            thing.opens: thing for thing in level.things if thing.opens
        }

    def verdicts(self) -> Iterator[Verdict]:
        yield from self._misplaced()
        first = self._problems[0]
        if first.rule == _CHAMBERS:
            room = self._level.seat(first.cells[0])
            yield self._fault(first.message, {room}, first.cells)
        if first.rule in (_CONNECTED, _NOBODY_STUCK, _KEYS):
            yield from self._cut_off()
            yield from self._unmatched()
            yield from self._behind_its_lock()
            yield from self._drop()
        yield Verdict(False, first.message, Region(filter(self._level.box.holds, first.cells)))

    def _fault(self, words: str, rooms: set[int], spots: Sequence[Cell], *mends: Mend) -> Verdict:
        """It offers the first of the mends that can be made."""
        ground = Region.union(self._level.room(id).ground for id in rooms)
        return Verdict(False, words, ground, spots, next(filter(self._works, mends), None))

    def _works(self, mend: Mend) -> bool:
        with suppress(ThinwallError):
            mend.make(Reshaper.of(self._level))
            return True
        return False

    def _misplaced(self) -> Iterator[Verdict]:
        level = self._level
        for up, cell in (True, level.start), (False, level.exit):
            if not level.owner(cell):
                mend = Mend("Move them", partial(mending.stairs_to_floor, up=up))
                words = f"The stairs {'up' if up else 'down'} are in rock."
                yield self._fault(words, set(), [cell], mend)
        for thing in level.things:
            if not thing.traits.solid and not level.owner(thing.at):
                mend = Mend("Move it", partial(mending.thing_to_floor, thing=thing))
                yield self._fault(f"The {_named(thing)} is in rock.", set(), [thing.at], mend)

    def _cut_off(self) -> Iterator[Verdict]:
        level = self._level
        everything = {room.id for room in self._level.rooms}
        locks = [way.lock for way in level.passages if way.lock]
        in_the_open = self._reached(level.start, SECRET_DOORS, locks)
        if lost := everything - self._reached(level.start, (), locks):
            words = f"{self._rooms(lost)} cut off."
        elif lost := everything - in_the_open - level.scenery.secret:
            words = f"{self._rooms(lost)} behind a secret door, and not a secret room."
        else:
            return
        mend = Mend("Dig a hallway", partial(mending.join, lost=lost, reached=in_the_open))
        yield self._fault(words, lost, [], mend)

    def _unmatched(self) -> Iterator[Verdict]:
        level = self._level
        for way in level.passages:
            if way.lock and way.lock not in self._keys:
                mend = Mend(
                    "Put one down", partial(mending.new_key, lock=way.lock, rooms=self._open)
                )
                yield self._fault(
                    f"The {shortened(way.lock, 30)} lock has no key.", set(), way.ends, mend
                )
        locks = {way.lock for way in level.passages}
        for thing in level.things:
            is_spare = thing.is_key and self._keys[thing.opens] is not thing
            if thing.opens and (thing.opens not in locks or is_spare):
                mend = Mend("Remove it", partial(mending.remove, thing=thing))
                yield self._fault(f"The {_named(thing)} is not needed.", set(), [thing.at], mend)

    def _behind_its_lock(self) -> Iterator[Verdict]:
        level = self._level
        shuts: tuple[Shut, ...] = (), SECRET_DOORS
        for shut in shuts:
            reached = self._reached(level.start, shut)
            lost = {room.id for room in level.rooms} - reached
            if level.owner(level.exit) in reached and shut:
                continue
            for way in level.passages:
                key = self._keys.get(way.lock)
                sides = set(map(level.owner, way.ends))
                if key and level.seat(key.at) in lost and len(sides & lost) == 1:
                    where = "a secret door" if shut else "its own lock"
                    mend = Mend("Move it", partial(mending.move_key, key=key, rooms=self._open))
                    words = f"The {_named(key)} is behind {where}."
                    mends = [mend] if key.is_key else []
                    yield self._fault(words, {level.seat(key.at)}, [key.at, *way.ends], *mends)

    def _drop(self) -> Iterator[Verdict]:
        level = self._level
        problem = self._problems[0]
        ends = problem.cells[:2]
        for drop in (it for it in level.passages if it.one_way and it.ends == ends):
            below = self._reached(drop.b, SECRET_DOORS)
            above = self._reached(level.start, SECRET_DOORS) - below or {level.owner(drop.a)}
            yield self._fault(
                "This drop has no way back.",
                below,
                drop.ends,
                Mend("Dig a way back", partial(mending.join, lost=below - above, reached=above)),
                Mend("Make it two-way", partial(mending.both_ways, drop=drop)),
            )

    @property
    def _open(self) -> set[int]:
        """The rooms that can be walked to with the keys as they lie."""
        return self._reached(self._level.start, SECRET_DOORS)

    def _reached(self, start: Cell, shut: Shut, held: Sequence[str] = ()) -> set[int]:
        areas = Areas(self._level)
        return {areas.rooms[node] for node in areas.reach(areas.node(start), shut, held).nodes}

    def _rooms(self, ids: set[int]) -> str:
        rooms = [self._level.room(id) for id in sorted(ids)]
        counted_ones = [room for room in rooms if not room.hallway] or rooms
        if len(counted_ones) > 1:
            return f"{len(counted_ones)} rooms are"
        return f"{shortened(counted_ones[0].name, 30) or f'Room {counted_ones[0].id}'} is"


def _named(thing: Thing) -> str:
    return shortened(thing.title, 30)
