"""A frozen map: rooms, passages, terrain and things."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from types import MappingProxyType
from typing import Any

from thinwall.common.frozen import FrozenMap
from thinwall.geometry.grid import Box, Cell, Edge, Grid
from thinwall.geometry.region import Region
from thinwall.geometry.search import along, groups
from thinwall.level.model.chamber import Chamber, chambers_of
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.flat import Flat, owner_of_each_cell
from thinwall.level.model.furnished_map import FurnishedMap
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import ROCK, AnyRoom, Room
from thinwall.level.model.room_graph import RoomGraph
from thinwall.level.model.scenery import Scenery
from thinwall.level.model.things import Thing


@dataclass(frozen=True, kw_only=True)
class Layout(FurnishedMap):
    """The map of a level, finished or not. It never changes."""

    width: int
    height: int
    rooms: tuple[Room, ...] = field(repr=False)
    passages: tuple[Passage, ...] = field(repr=False)
    things: tuple[Thing, ...] = field(default=(), repr=False)
    terrain: Mapping[str, Region] = field(default=FrozenMap({}), repr=False)
    """The cells of each kind of terrain, by its name."""
    start: Cell | None = None
    exit: Cell | None = None

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @cached_property
    def flat(self) -> Flat:
        grid = Grid.of(self.width, self.height)
        return Flat.of(grid, owner_of_each_cell(grid, self.rooms), self.passages)

    @cached_property
    def scenery(self) -> Scenery:
        return Scenery.of(self.flat, self.rooms, self.terrain, self.things)

    def room_graph(self) -> RoomGraph:
        """Return the shared graph, not to be changed. A passage's id is its index in `passages`."""
        return self._graph

    @cached_property
    def _graph(self) -> RoomGraph:
        return RoomGraph.of(self.passages, self.owner)

    def __getstate__(self) -> dict[str, Any]:
        """Pickle only the fields, and nothing that has been worked out from them."""
        return {part.name: getattr(self, part.name) for part in fields(self)}

    def rows(self) -> list[tuple[int, ...]]:
        """Return the room id of every cell, row by row from the top."""
        return list(map(tuple, self.owner_rows(self.box)))

    def border(self, a: AnyRoom, b: AnyRoom) -> list[Edge]:
        """Return the edges that two rooms share, each from its cell in `a` to its cell in `b`."""
        return self.room(a).ground.edges_to(self.room(b).ground)

    @cached_property
    def touching(self) -> Mapping[int, frozenset[int]]:
        """Return, for each room id, the ids of the rooms that share a border with it."""
        owners = self.flat.owners
        touching: dict[int, set[int]] = {room.id: set() for room in self.rooms}
        for a, b in {(owners[i], owners[j]) for i, j in self.flat.borders()}:
            if a != ROCK and b != ROCK:
                touching[a].add(b)
                touching[b].add(a)
        return FrozenMap({id: frozenset(others) for id, others in touching.items()})

    def suites(self) -> list[tuple[Room, ...]]:
        """Return the groups of ordinary rooms that touch, directly or through each other."""
        ordinary = {room.id for room in self.rooms if room.ordinary}
        links = {id: self.touching[id] & ordinary for id in ordinary}
        return [tuple(map(self.room, suite)) for suite in groups(sorted(ordinary), along(links))]

    def doorway(self, passage: Passage) -> Doorway:
        """Return a passage's doorway, which is cached if the passage is this layout's own."""
        if (known := self._doorway_cache.get(id(passage))) is None:
            known = super().doorway(passage)
            if self.passage_between(*passage.ends) is passage:  # so that its id will last
                self._doorway_cache[id(passage)] = known
        return known

    @cached_property
    def _doorway_cache(self) -> dict[int, Doorway]:
        return {}

    def doorways(self) -> list[Doorway]:
        """Return every doorway and gate, once each, in the order of `passages`."""
        return list(dict.fromkeys(map(self.doorway, self.passages)))

    @cached_property
    def chambers(self) -> Mapping[int, Chamber]:
        stairs = [cell for cell in (self.start, self.exit) if cell]
        return MappingProxyType({it.room: it for it in chambers_of(self, self.things, stairs)})

    @cached_property
    def rooms_by_id(self) -> Mapping[int, Room]:
        return MappingProxyType({room.id: room for room in self.rooms})

    @cached_property
    def things_by_cell(self) -> Mapping[Cell, tuple[Thing, ...]]:
        things: dict[Cell, tuple[Thing, ...]] = {}
        for thing in self.things:
            things[thing.at] = (*things.get(thing.at, ()), thing)
        return MappingProxyType(things)


@dataclass(frozen=True, kw_only=True)
class FinishedLayout(Layout):
    start: Cell
    exit: Cell
