"""Rooms and passages on a grid, and the rule for stepping between cells."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count, islice
from operator import ne
from typing import Any

from thinwall.cavern.room import ROCK, AnyRoom, Passage, Room, id_of
from thinwall.common.errors import ThinwallError, quoted
from thinwall.geometry.grid import AnyCell, Cell, Edge, Grid, as_cell, touch
from thinwall.geometry.search import along, flood, groups, shortest


@dataclass(frozen=True)
class Layout:
    """The ground plan of a level, finished or not."""

    width: int
    height: int
    owners: tuple[int, ...] = field(repr=False)
    """The id of the room that owns each cell, by `Grid.index`."""
    rooms: tuple[Room, ...] = field(repr=False)
    passages: tuple[Passage, ...] = field(repr=False)

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.width, self.height)

    # Cells and rooms

    def owner(self, cell: Cell) -> int:
        """The id of the room at `cell`; 0 on rock and off the map."""
        x, y = cell
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.owners[(y + 1) * (self.width + 2) + x + 1]
        return ROCK

    def room_at(self, cell: AnyCell) -> Room | None:
        return self._rooms.get(self.owner(as_cell(cell)))

    def room(self, id: AnyRoom) -> Room:
        if (room := self._rooms.get(id if type(id) is int else id_of(id) or ROCK)) is None:
            raise ThinwallError(f"The level has no room {quoted(id)}.")
        return room

    def rows(self) -> list[tuple[int, ...]]:
        """The owner of every cell, row by row from the top."""
        starts = (self.grid.index((0, y)) for y in range(self.height))
        return [self.owners[start : start + self.width] for start in starts]

    # Stepping. The rule is stated for one step, and again for a whole ring of the flood.

    def can_step(self, a: AnyCell, b: AnyCell) -> bool:
        """Whether one step leads from `a` to `b`. Doors, secret ones too, open when walked into."""
        a, b = as_cell(a), as_cell(b)
        on_floor = self.owner(a) != ROCK and self.owner(b) != ROCK
        return on_floor and touch(a, b) and self.open(self.grid.index(a), self.grid.index(b))

    def open(self, i: int, j: int) -> bool:
        """Whether the edge between two touching cells, given by index, can be crossed."""
        return self.owners[i] == self.owners[j] != ROCK or j in self.ways.get(i, ())

    def ahead(self, ring: set[int]) -> set[int]:
        """The cells that are one step, or one gate, from the floor cells `ring`. By index."""
        owners, ways, stride = self.owners, self.ways, self.grid.stride
        reached: set[int] = set()
        add = reached.add
        for i in ring:
            room = owners[i]
            if owners[i - 1] == room:
                add(i - 1)
            if owners[i + 1] == room:
                add(i + 1)
            if owners[i - stride] == room:
                add(i - stride)
            if owners[i + stride] == room:
                add(i + stride)
            if i in ways:
                reached.update(ways[i])
        return reached

    # Passages and walls

    @cached_property
    def ways(self) -> Mapping[int, Mapping[int, Passage]]:
        """For each cell with passages, the cell that each leads to. By index."""
        ways: dict[int, dict[int, Passage]] = {}
        index = self.grid.index
        for passage in self.passages:
            a, b = index(passage.a), index(passage.b)
            ways.setdefault(a, {})[b] = ways.setdefault(b, {})[a] = passage
        return ways

    def passages_at(self, cell: Cell) -> list[Passage]:
        return list(self.ways.get(self.grid.index(cell), {}).values()) if self.owner(cell) else []

    def passage_between(self, a: AnyCell, b: AnyCell) -> Passage | None:
        a, b = as_cell(a), as_cell(b)
        return next((way for way in self.passages_at(a) if way.beyond(a) == b), None)

    def gate_at(self, cell: AnyCell) -> Passage | None:
        return next((way for way in self.passages_at(as_cell(cell)) if way.kind == "gate"), None)

    def walls(self) -> list[Edge]:
        """Each wall once, with `a` left of or above `b`. One of the two may be off the map."""
        cell = self.grid.cell
        return [Edge(cell(i), cell(j)) for i, j in self._border_edges() if not self.open(i, j)]

    def border(self, a: AnyRoom, b: AnyRoom) -> list[Edge]:
        """The edges that two rooms share, each from its cell in `a` to its cell in `b`."""
        return self.room(a).ground.edges_to(self.room(b).ground)

    # Reach

    @cached_property
    def touching(self) -> Mapping[int, set[int]]:
        """For each room id, the ids of the rooms that share a border with it."""
        owners = self.owners
        touching: dict[int, set[int]] = defaultdict(set, {room.id: set() for room in self.rooms})
        for a, b in {(owners[i], owners[j]) for i, j in self._border_edges()}:
            if a != ROCK and b != ROCK:
                touching[a].add(b)
                touching[b].add(a)
        return dict(touching)

    def suites(self) -> list[tuple[Room, ...]]:
        """The groups of ordinary rooms that touch, directly or through each other."""
        ordinary = {room.id for room in self.rooms if room.ordinary}
        links = {id: self.touching[id] & ordinary for id in ordinary}
        return [tuple(map(self.room, suite)) for suite in groups(sorted(ordinary), along(links))]

    def connected(self, a: AnyCell | AnyRoom, b: AnyCell | AnyRoom) -> bool:
        """Whether a walk, gates included, leads from one cell or room to another."""
        start, goal = self._place(a), self._place(b)
        if self.owner(start) == ROCK or self.owner(goal) == ROCK:
            return False
        index = self.grid.index
        return any(index(goal) in ring for ring in flood({index(start)}, self.ahead))

    def shortest_walk(self, a: AnyCell | AnyRoom, b: AnyCell | AnyRoom) -> list[Cell] | None:
        """The cells of a shortest walk, both ends included. A gate counts as one step."""
        start, goal = self._place(a), self._place(b)
        if self.owner(start) == ROCK or self.owner(goal) == ROCK:
            return None
        path = shortest(self.grid.index(start), {self.grid.index(goal)}.intersection, self.ahead)
        return None if path is None else list(map(self.grid.cell, path))

    def _place(self, place: Any) -> Cell:
        """A cell, or the centre of a room."""
        return as_cell(place) if id_of(place) is None else self.room(place).centre

    @cached_property
    def _rooms(self) -> dict[int, Room]:
        return {room.id: room for room in self.rooms}

    def _border_edges(self) -> Iterator[tuple[int, int]]:
        for step in (1, self.grid.stride):
            for i in compress(count(), map(ne, self.owners, islice(self.owners, step, None))):
                yield i, i + step
