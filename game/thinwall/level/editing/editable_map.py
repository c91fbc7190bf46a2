"""The one map that can be changed. Every index of it is kept up to date in `apply`."""

from collections import defaultdict
from collections.abc import Mapping
from operator import itemgetter
from typing import Any, TypeVar

from thinwall.common.frozen import FrozenMap
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, Grid, towards
from thinwall.geometry.mutable_region import MutableRegion
from thinwall.geometry.region import Region
from thinwall.level.editing.edits import (
    Edit,
    Renumber,
    SetEnds,
    SetPassage,
    SetRoom,
    SetTerrain,
    SetThing,
    Transfer,
    cells_touched,
)
from thinwall.level.editing.live_scenery import LiveScenery
from thinwall.level.level import Level
from thinwall.level.model.chamber import Chamber, chambers_of
from thinwall.level.model.flat import Flat
from thinwall.level.model.furnished_map import FurnishedMap
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.layout import Layout
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import ROCK, Room
from thinwall.level.model.room_graph import RoomGraph
from thinwall.level.model.scenery import Scenery
from thinwall.level.model.things import Thing

AnyLayout = TypeVar("AnyLayout", bound=Layout)


class EditableMap(FurnishedMap):
    """A map that begins as solid rock. It takes any edit, whether or not that obeys the rules."""

    flat: Flat
    rooms_by_id: dict[int, Room]
    terrain: dict[str, MutableRegion]
    things_by_cell: dict[Cell, tuple[Thing, ...]]

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._grid = Grid.of(width, height)
        self._owners = [ROCK] * self._grid.length
        self._ways: dict[int, tuple[tuple[int, Passage], ...]] = {}
        self.flat = Flat(self._grid, self._owners, self._ways)
        self.graph = RoomGraph()

        # What the map holds. Rooms, passages and things go by their ids.
        self.rooms: dict[int, Room] = {}
        self.rooms_by_id = self.rooms
        self.passages = self.graph.passages
        self.things: dict[int, Thing] = {}
        self.terrain = {}
        self.ends: tuple[Cell, Cell] | None = None

        # Indexes
        self.ordinary: dict[int, None] = {}
        """The ids of the ordinary rooms, oldest first."""
        self.floor, self.hallways, self.open_terrain = (MutableRegion() for _ in range(3))
        self.floor_cells = 0
        self.openers: dict[str, set[int]] = {}
        """For each lock, the ids of the things that open it."""
        self._things_at: dict[Cell, list[int]] = {}
        self.things_by_cell = {}
        self._chambers: Mapping[int, Chamber] | None = None
        self._scenery: LiveScenery | None = None
        self.next_room_id, self.next_passage_id, self.next_thing_id = 1, 0, 0

    @staticmethod
    def copy_of(layout: Layout) -> "EditableMap":
        copy = EditableMap(layout.width, layout.height)
        for room in layout.rooms:
            copy.apply(SetRoom(None, room))
            copy.apply(Transfer(room.ground, ROCK, room.id))
        for name, ground in layout.terrain.items():
            copy.apply(SetTerrain(ground, None, name))
        for id, passage in enumerate(layout.passages):
            copy.apply(SetPassage(id, None, passage))
        for id, thing in enumerate(layout.things):
            copy.apply(SetThing(id, None, thing))
        if layout.start and layout.exit:
            copy.apply(SetEnds(None, (layout.start, layout.exit)))
        return copy

    @property
    def box(self) -> Box:
        return self._grid.box

    @property
    def scenery(self) -> Scenery:
        """Return the scenery. It is kept only once asked for, as the generator never asks."""
        if not self._scenery:
            things = self.things.values()
            self._scenery = LiveScenery(
                Scenery.of(self.flat, self.rooms.values(), self.terrain, things)
            )
        return self._scenery.current(self.flat, self.terrain, self.things_at)

    def keep_scenery(self, current: Scenery) -> None:
        """Start from the scenery of an identical map, to save working it out."""
        self._scenery = LiveScenery(current)

    def owners(self, ground: Region) -> set[int]:
        """Return the ids of the rooms that own these cells, with `ROCK` if any has no owner."""
        return ground.sample(self._grid, self._owners)

    def touching(self, room: int) -> set[int]:
        """Return the ids of the rooms that share a border with `room`."""
        return self.owners(self.rooms[room].ground.fringe(self.floor))

    def thing_ids_at(self, cell: Cell) -> list[int]:
        return sorted(self._things_at.get(cell, ()))

    @property
    def start(self) -> Cell | None:
        return self.ends and self.ends[0]

    @property
    def exit(self) -> Cell | None:
        return self.ends and self.ends[1]

    @property
    def chambers(self) -> Mapping[int, Chamber]:
        if self._chambers is None:
            found = chambers_of(self, self.things.values(), self.ends or ())
            self._chambers = {chamber.room: chamber for chamber in found}
        return self._chambers

    def with_solids_beside(self, cells: set[Cell]) -> set[Cell]:
        """Return the cells, plus those of each cluster of solid things that touches them."""
        found = set(cells)
        while cells:
            beside = {towards(cell, way) for cell in cells for way in DIRECTIONS} - found
            cells = {it for it in beside if any(thing.traits.solid for thing in self.things_at(it))}
            found |= cells
        return found

    def apply(self, edit: Edit) -> None:
        """Make an edit to the map, unchecked, and mark what was derived from it as out of date."""
        if isinstance(edit, Transfer):
            self._transfer(*edit)
        elif isinstance(edit, SetPassage):
            self._set_passage(*edit)
        elif isinstance(edit, SetThing):
            self._set_thing(*edit)
        elif isinstance(edit, SetRoom):
            self._set_room(*edit)
        elif isinstance(edit, SetTerrain):
            self._set_terrain(*edit)
        elif isinstance(edit, Renumber):
            self._renumber(*edit)
        else:
            self.ends = edit.after
        if self._chambers:
            self._chambers = None
        if self._scenery:
            self._scenery.mark_stale(cells_touched(edit))

    def _transfer(self, ground: Region, giver: int, taker: int) -> None:
        rooms = self.rooms
        ground.stamp(self._grid, self._owners, taker)
        if giver == ROCK:
            self.floor |= ground
            self.floor_cells += len(ground)
        else:
            rooms[giver] = room = rooms[giver].with_ground(rooms[giver].ground - ground)
            if room.hallway:
                self.hallways -= ground
        if taker == ROCK:
            self.floor -= ground
            self.floor_cells -= len(ground)
        else:
            rooms[taker] = room = rooms[taker].with_ground(rooms[taker].ground | ground)
            if room.hallway:
                self.hallways |= ground

    def _set_room(self, before: Room | None, after: Room | None) -> None:
        """Add, update or remove a room, leaving its cells alone. An update must keep its role."""
        if after:
            ground = self.rooms[after.id].ground if before else Region()
            self.rooms[after.id] = after.but(ground=ground, nests=())
            self.next_room_id = max(self.next_room_id, after.id + 1)
            if after.ordinary:
                self.ordinary[after.id] = None
            if self._scenery and after.secret:
                self._scenery.secret.add(after.id)
        elif before:
            del self.rooms[before.id]
            self.ordinary.pop(before.id, None)
            if self._scenery:
                self._scenery.secret.discard(before.id)

    def _set_terrain(self, ground: Region, before: str | None, after: str | None) -> None:
        if before:
            self.terrain[before] -= ground
            if TERRAIN[before].open:
                self.open_terrain -= ground
        if after:
            laid = self.terrain.setdefault(after, MutableRegion())
            laid |= ground
            if TERRAIN[after].open:
                self.open_terrain |= ground

    def _set_passage(self, id: int, before: Passage | None, after: Passage | None) -> None:
        number = self._grid.number
        ways = self._ways
        rooms = (self.owner(after.a), self.owner(after.b)) if after else ()
        if before:
            old = self.passages[id]
            for end in set(map(number, old.ends)):
                ways[end] = tuple(way for way in ways[end] if way[1] is not old)
                if not ways[end]:
                    del ways[end]
            if (old_rooms := set(map(self.owner, old.ends))) != set(rooms):
                self.graph.remove(id, old_rooms)
        if after:
            a, b = number(after.a), number(after.b)
            ways[a] = (*ways.get(a, ()), (b, after))
            ways[b] = (*ways.get(b, ()), (a, after))
            self.graph.put(id, after, *rooms)
            self.next_passage_id = max(self.next_passage_id, id + 1)

    def _set_thing(self, id: int, before: Thing | None, after: Thing | None) -> None:
        if before:
            del self.things[id]
            self._things_at[before.at].remove(id)
            if before.opens:
                self.openers[before.opens].remove(id)
                if not self.openers[before.opens]:
                    del self.openers[before.opens]
        if after:
            self.things[id] = after
            self._things_at.setdefault(after.at, []).append(id)
            if after.opens:
                self.openers.setdefault(after.opens, set()).add(id)
            self.next_thing_id = max(self.next_thing_id, id + 1)
            if after.is_goal:
                self._chambers = None
        for cell in {thing.at for thing in (before, after) if thing}:
            self.things_by_cell[cell] = tuple(self.things[it] for it in self.thing_ids_at(cell))
            if not self.things_by_cell[cell]:
                del self.things_by_cell[cell], self._things_at[cell]

    def _renumber(self, before: tuple[Room, ...], after: tuple[Room, ...]) -> None:
        ids = {ROCK: ROCK} | {old.id: new.id for old, new in zip(before, after, strict=True)}
        self._owners[:] = itemgetter(*self._owners)(ids)
        self.rooms.clear()
        self.rooms.update((room.id, room) for room in after)
        self.ordinary = dict.fromkeys(room.id for room in after if room.ordinary)
        self.graph.renumber(ids)
        self.next_room_id = max(self.rooms, default=0) + 1
        self._scenery = None

    def layout(self) -> Layout:
        """Return an immutable snapshot of the map as it stands."""
        return self._frozen(Layout)

    def level(self, **origin: Any) -> Level:
        """Freeze the map as a `Level`, whose other fields are given in `origin`."""
        return self._frozen(Level, **origin)

    def _frozen(self, kind: type[AnyLayout], **origin: Any) -> AnyLayout:
        rooms = [self.rooms[id] for id in sorted(self.rooms)]
        nests: dict[int | None, list[int]] = defaultdict(list)
        for room in rooms:
            nests[room.host].append(room.id)
        terrain = {name: self.terrain[name].copy() for name in TERRAIN if self.terrain.get(name)}
        start, exit = self.ends or (None, None)
        return kind(
            width=self.width,
            height=self.height,
            rooms=tuple(
                room.but(nests=tuple(nests[room.id])) if room.id in nests else room
                for room in rooms
            ),
            passages=tuple(self.passages[id] for id in sorted(self.passages)),
            things=tuple(self.things[id] for id in sorted(self.things)),
            terrain=FrozenMap(terrain),
            start=start,
            exit=exit,
            **origin,
        )
