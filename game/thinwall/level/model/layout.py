"""A frozen map: rooms, passages, terrain and things."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from types import MappingProxyType
from typing import Any, TypeVar

from thinwall.common.frozen import FrozenMap
from thinwall.geometry.grid import AnyCell, Box, Cell, Edge, Grid, as_cell
from thinwall.geometry.region import Region
from thinwall.geometry.search import along, groups
from thinwall.level.model.base_map import BaseMap
from thinwall.level.model.chamber import Chamber, chambers_of
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.flat import Flat, owners_of
from thinwall.level.model.kinds import Kind
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import ROCK, AnyRoom, Room
from thinwall.level.model.room_graph import RoomGraph
from thinwall.level.model.scenery import Scenery
from thinwall.level.model.things import Thing

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Layout(BaseMap):
    """The map of a level, finished or not. It never changes."""

    width: int
    height: int
    rooms: tuple[Room, ...] = field(repr=False)
    passages: tuple[Passage, ...] = field(repr=False)
    things: tuple[Thing, ...] = field(default=(), repr=False)
    terrain: Mapping[str, Region] = field(default=FrozenMap({}), repr=False)
    """The cells of each kind that it has."""
    start: Cell | None = None
    exit: Cell | None = None

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @cached_property
    def flat(self) -> Flat:
        grid = Grid.of(self.width, self.height)
        return Flat.of(grid, owners_of(grid, self.rooms), self.passages)

    @cached_property
    def scenery(self) -> Scenery:
        return Scenery.of(self.flat, self.rooms, self.terrain, self.things)

    def room_graph(self) -> RoomGraph:
        """A passage's id is its place in `passages`. Callers share it, and must not change it."""
        return self._graph

    @cached_property
    def _graph(self) -> RoomGraph:
        return RoomGraph.of(self.passages, self.owner)

    def __getstate__(self) -> dict[str, Any]:
        """Pickle only the fields, and nothing that has been worked out from them."""
        return {part.name: getattr(self, part.name) for part in fields(self)}

    # Rooms

    def rows(self) -> list[tuple[int, ...]]:
        """The owner of every cell, row by row from the top."""
        return [self.owners_in(y) for y in range(self.height)]

    def owners_in(self, row: int) -> tuple[int, ...]:
        first = self.flat.grid.number((0, row))
        return tuple(self.flat.owners[first : first + self.width])

    def border(self, a: AnyRoom, b: AnyRoom) -> list[Edge]:
        """The edges that two rooms share, each from its cell in `a` to its cell in `b`."""
        return self.room(a).ground.edges_to(self.room(b).ground)

    @cached_property
    def touching(self) -> Mapping[int, frozenset[int]]:
        """For each room id, the ids of the rooms that share a border with it."""
        owners = self.flat.owners
        touching: dict[int, set[int]] = {room.id: set() for room in self.rooms}
        for a, b in {(owners[i], owners[j]) for i, j in self.flat.borders()}:
            if a != ROCK and b != ROCK:
                touching[a].add(b)
                touching[b].add(a)
        return FrozenMap({id: frozenset(others) for id, others in touching.items()})

    def suites(self) -> list[tuple[Room, ...]]:
        """The groups of ordinary rooms that touch, directly or through each other."""
        ordinary = {room.id for room in self.rooms if room.ordinary}
        links = {id: self.touching[id] & ordinary for id in ordinary}
        return [tuple(map(self.room, suite)) for suite in groups(sorted(ordinary), along(links))]

    # Terrain

    def seats(self, box: Box) -> list[Sequence[int]]:
        """The seat of each cell of `box`, row by row. It may reach off the map."""
        return self._rows(box, self.scenery.seats, self.seat)

    def terrain_kinds(self, box: Box) -> list[Sequence[Kind | None]]:
        return self._rows(box, self.scenery.terrain, self.terrain_kind)

    def _rows(self, box: Box, flat: Sequence[T], at: Callable[[Cell], T]) -> list[Sequence[T]]:
        """Slices of `flat` on the map, and `at` off it."""
        inside = box.within(self.box)
        rows = []
        on_map = dict(enumerate(self.flat.numbers(box), inside.top)) if inside.width else {}
        for y in range(box.top, box.bottom):
            if row := on_map.get(y):
                before = (at((-1, y)),) * -box.left if box.left < 0 else ()
                after = (
                    (at((self.width, y)),) * (box.right - self.width)
                    if box.right > self.width
                    else ()
                )
                rows.append(before + tuple(flat[row.start : row.stop]) + after)
            else:
                rows.append(tuple(at((x, y)) for x in range(box.left, box.right)))
        return list(rows)

    # Passages

    def doorway(self, passage: Passage) -> Doorway:
        if (known := self._doorways.get(id(passage))) is None:
            known = super().doorway(passage)
            if self.passage_between(*passage.ends) is passage:  # so that its id will last
                self._doorways[id(passage)] = known
        return known

    @cached_property
    def _doorways(self) -> dict[int, Doorway]:
        """Those asked for so far, by the `id` of their passage."""
        return {}

    def doorways(self) -> list[Doorway]:
        """Every doorway and gate, once each, in the order of `passages`."""
        return list(dict.fromkeys(map(self.doorway, self.passages)))

    def passages_in(self, box: Box) -> list[Passage]:
        """The passages with a cell in `box`, from the top down."""
        ways = self.flat.ways
        ends = self._passage_ends
        rows = (
            ends[bisect_left(ends, row.start) : bisect_left(ends, row.stop)]
            for row in self.flat.numbers(box)
        )
        found = {id(passage): passage for row in rows for i in row for _, passage in ways[i]}
        return sorted(found.values(), key=lambda way: way.top_down)

    @cached_property
    def _passage_ends(self) -> list[int]:
        return sorted(self.flat.ways)

    # Things

    def things_at(self, cell: AnyCell) -> tuple[Thing, ...]:
        return self._things.get(as_cell(cell), ())

    @property
    def ends_in_relic(self) -> bool:
        """Whether what wins the game stands at the exit, in place of stairs."""
        return self.exit is not None and any(it.traits.wins for it in self.things_at(self.exit))

    def things_in(self, box: Box) -> list[Thing]:
        """The things in `box`, in reading order."""
        if len(self._things) < box.width * box.height:
            cells = sorted(filter(box.holds, self._things), key=lambda cell: cell[::-1])
        else:
            cells = list(filter(self._things.__contains__, box.cells()))
        return [thing for cell in cells for thing in self._things[cell]]

    @cached_property
    def chambers(self) -> Mapping[int, Chamber]:
        """By the id of their room."""
        stairs = [cell for cell in (self.start, self.exit) if cell]
        return MappingProxyType({it.room: it for it in chambers_of(self, self.things, stairs)})

    def chamber_at(self, cell: Cell) -> Chamber | None:
        """The chamber that has this cell as floor, or as a hole that may have been filled."""
        if room := self.owner(cell):
            return self.chambers.get(room)
        return next((it for it in self.chambers.values() if cell in it.holes), None)

    @cached_property
    def rooms_by_id(self) -> Mapping[int, Room]:
        return MappingProxyType({room.id: room for room in self.rooms})

    @cached_property
    def _things(self) -> dict[Cell, tuple[Thing, ...]]:
        things: dict[Cell, tuple[Thing, ...]] = {}
        for thing in self.things:
            things[thing.at] = (*things.get(thing.at, ()), thing)
        return things


@dataclass(frozen=True, kw_only=True)
class FinishedLayout(Layout):
    """A layout that has both its stairs."""

    start: Cell
    exit: Cell
