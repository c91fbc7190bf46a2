"""The changes by which a map is built.

The generator, the replay, the loader and `Draft` use them.
Each edit says what was there `before` and what is there `after`, so swapping the two undoes it.
None stands for nothing.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing


class SetRoom(NamedTuple):
    """An edit that adds, updates or removes a room. Only a `Transfer` moves its cells."""

    before: Room | None
    after: Room | None


class Transfer(NamedTuple):
    """Cells pass from one owner to another. None of them may have a passage."""

    ground: Region
    before: int
    after: int


class SetTerrain(NamedTuple):
    ground: Region
    before: str | None
    after: str | None


class Renumber(NamedTuple):
    """All the rooms get new ids and words. `after` has them in the same order as `before`."""

    before: tuple[Room, ...]
    after: tuple[Room, ...]


class SetPassage(NamedTuple):
    id: int
    """No other passage gets this id, even once this one has been taken away."""
    before: Passage | None
    after: Passage | None


class SetThing(NamedTuple):
    id: int
    before: Thing | None
    after: Thing | None


class SetEnds(NamedTuple):
    """An edit that moves the start and the exit."""

    before: tuple[Cell, Cell] | None
    after: tuple[Cell, Cell] | None


Edit = SetRoom | Transfer | SetTerrain | Renumber | SetPassage | SetThing | SetEnds


def cells_touched(edit: Edit) -> Iterable[Cell]:
    """Return the cells that look different after an edit."""
    match edit:
        case Transfer(ground) | SetTerrain(ground):
            return ground
        case SetPassage(_, before, after):
            return (cell for passage in (before, after) if passage for cell in passage.ends)
        case SetThing(_, before, after):
            return (thing.at for thing in (before, after) if thing)
        case SetEnds(before, after):
            return *(before or ()), *(after or ())
    return ()


def inverse(edit: Edit) -> Edit:
    swapped: Any = {"before": edit.after, "after": edit.before}
    return edit._replace(**swapped)
