"""The changes by which a map is built. The generator, the replay and the loader all use these.

Each edit says what was there `before` and what is there `after`, so swapping the two undoes it.
None stands for nothing.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from thinwall.common.frozen import FrozenMap
from thinwall.geometry.grid import Cell, Grid
from thinwall.geometry.region import Region
from thinwall.level.level import Level
from thinwall.level.model.flat import Flat
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.layout import Layout
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import ROCK, Room
from thinwall.level.model.things import Thing

T = TypeVar("T")
AnyLayout = TypeVar("AnyLayout", bound=Layout)


class SetRoom(NamedTuple):
    """A room is listed, described anew or struck off. Only a `Transfer` moves its cells."""

    before: Room | None
    after: Room | None


class Transfer(NamedTuple):
    """Cells pass from one owner to another."""

    ground: Region
    before: int
    after: int


class SetTerrain(NamedTuple):
    ground: Region
    before: str | None
    after: str | None


class Renumber(NamedTuple):
    """Each room takes the id, and all else, of the one in its place in `after`."""

    before: tuple[Room, ...]
    after: tuple[Room, ...]


class SetPassage(NamedTuple):
    number: int
    """Its place in the list. Only the last can be added or taken away."""
    before: Passage | None
    after: Passage | None


class SetThing(NamedTuple):
    number: int
    before: Thing | None
    after: Thing | None


class SetEnds(NamedTuple):
    """The start and the exit."""

    before: tuple[Cell, Cell] | None
    after: tuple[Cell, Cell] | None


Edit = SetRoom | Transfer | SetTerrain | Renumber | SetPassage | SetThing | SetEnds


def cells_touched(edit: Edit) -> Iterable[Cell]:
    """The cells that look different after an edit."""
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


class Slate:
    """A map that edits change. It begins as solid rock."""

    def __init__(self, width: int, height: int) -> None:
        self._grid = Grid.of(width, height)
        self._owners = [ROCK] * self._grid.length
        self.box = self._grid.box
        self.rooms: dict[int, Room] = {}
        self.passages: list[Passage] = []
        self.things: list[Thing] = []
        self.terrain: dict[str, Region] = {}
        self.ends: tuple[Cell, Cell] | None = None

    def owner(self, cell: Cell) -> int:
        """`cell` is on the map, or just off it."""
        return self._owners[(cell[1] + 1) * self._grid.stride + cell[0] + 1]

    def owners(self, ground: Region) -> set[int]:
        """Who has any of these cells."""
        return ground.sample(self._grid, self._owners)

    def apply(self, edit: Edit) -> None:
        rooms = self.rooms
        if isinstance(edit, Transfer):
            ground, giver, taker = edit
            ground.stamp(self._grid, self._owners, taker)
            if giver != ROCK:
                rooms[giver] = rooms[giver].but(ground=rooms[giver].ground - ground)
            if taker != ROCK:
                rooms[taker] = rooms[taker].but(ground=rooms[taker].ground | ground)
        elif isinstance(edit, SetPassage):
            _set(self.passages, edit.number, edit.after)
        elif isinstance(edit, SetThing):
            _set(self.things, edit.number, edit.after)
        elif isinstance(edit, SetEnds):
            self.ends = edit.after
        elif isinstance(edit, SetTerrain):
            if edit.before:
                self.terrain[edit.before] -= edit.ground
            if edit.after:
                self.terrain[edit.after] = self.terrain.get(edit.after, Region()) | edit.ground
        elif isinstance(edit, Renumber):
            ids = {ROCK: ROCK} | {old.id: new.id for old, new in zip(*edit, strict=True)}
            self._owners = list(map(ids.__getitem__, self._owners))
            self.rooms = {room.id: room for room in edit.after}
        elif room := edit.after:
            rooms[room.id] = room.but(ground=rooms[room.id].ground if edit.before else Region())
        elif edit.before:
            del rooms[edit.before.id]

    def undo(self, edit: Edit) -> None:
        swapped: Any = {"before": edit.after, "after": edit.before}
        self.apply(edit._replace(**swapped))

    def layout(self) -> Layout:
        return self._frozen(Layout)

    def level(self, **origin: Any) -> Level:
        """`origin` is the fields that a `Level` has beyond a layout's."""
        return self._frozen(Level, **origin)

    def _frozen(self, kind: type[AnyLayout], **origin: Any) -> AnyLayout:
        rooms = [self.rooms[id] for id in sorted(self.rooms)]
        nests: dict[int | None, list[int]] = defaultdict(list)
        for room in rooms:
            nests[room.host].append(room.id)
        start, exit = self.ends or (None, None)
        layout = kind(
            width=self.box.width,
            height=self.box.height,
            rooms=tuple(
                room.but(nests=tuple(nests[room.id])) if room.id in nests else room
                for room in rooms
            ),
            passages=tuple(self.passages),
            things=tuple(self.things),
            terrain=FrozenMap(
                {name: self.terrain[name] for name in TERRAIN if self.terrain.get(name)}
            ),
            start=start,
            exit=exit,
            **origin,
        )
        # The layout could work this out from its rooms, but the owners are already at hand.
        vars(layout)["flat"] = Flat.of(self._grid, self._owners, self.passages)
        return layout


def _set(items: list[T], number: int, item: T | None) -> None:
    items[number : number + 1] = [] if item is None else [item]
