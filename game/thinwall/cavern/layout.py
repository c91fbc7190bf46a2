"""What is where on a map: rooms, passages and things."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from thinwall.cavern.flat import Flat, owners_of
from thinwall.cavern.passage import Passage
from thinwall.cavern.room import ROCK, AnyRoom, Room, id_of
from thinwall.cavern.things import Thing
from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.frozen import FrozenMap
from thinwall.geometry.grid import AnyCell, Box, Cell, Edge, Grid, as_cell
from thinwall.geometry.search import along, groups


@dataclass(frozen=True, kw_only=True)
class Layout:
    """The ground plan of a level, finished or not. It never changes."""

    width: int
    height: int
    rooms: tuple[Room, ...] = field(repr=False)
    passages: tuple[Passage, ...] = field(repr=False)
    things: tuple[Thing, ...] = field(default=(), repr=False)
    start: Cell | None = None
    exit: Cell | None = None

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @cached_property
    def flat(self) -> Flat:
        grid = Grid.of(self.width, self.height)
        return Flat.of(grid, owners_of(grid, self.rooms), self.passages)

    def __getstate__(self) -> dict[str, Any]:
        """What has been worked out from the fields is not sent to another process."""
        return {part.name: getattr(self, part.name) for part in fields(self)}

    # Rooms

    def owner(self, cell: Cell) -> int:
        """The id of the room at `cell`; 0 on rock and off the map."""
        x, y = cell
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.flat.owners[(y + 1) * (self.width + 2) + x + 1]
        return ROCK

    def owners(self, box: Box) -> list[tuple[int, ...]]:
        """The owner of each cell of `box`, row by row. It may reach off the map."""
        inside, rows = box.within(self.box), [(ROCK,) * box.width] * box.height
        before, after = (ROCK,) * (inside.left - box.left), (ROCK,) * (box.right - inside.right)
        for y, row in enumerate(self.flat.numbers(box) if inside.width else (), inside.top):
            rows[y - box.top] = before + self.flat.owners[row.start : row.stop] + after
        return rows

    def rows(self) -> list[tuple[int, ...]]:
        """The owner of every cell, row by row from the top."""
        return self.owners(self.box)

    def room_at(self, cell: AnyCell) -> Room | None:
        return self._rooms.get(self.owner(as_cell(cell)))

    def room(self, id: AnyRoom) -> Room:
        if (room := self._rooms.get(id if type(id) is int else id_of(id) or ROCK)) is None:
            raise ThinwallError(f"The level has no room {quoted(id)}.")
        return room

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

    # Passages

    def passages_at(self, cell: Cell) -> list[Passage]:
        ways = self.flat.ways.get(self.flat.grid.number(cell), ()) if self.owner(cell) else ()
        return [passage for _, passage in ways]

    def passages_in(self, box: Box) -> list[Passage]:
        """Those with a cell in `box`, from the top down."""
        ways = self.flat.ways
        cells = (i for row in self.flat.numbers(box) for i in filter(ways.__contains__, row))
        found = {passage for i in cells for _, passage in ways[i]}
        return sorted(found, key=lambda way: (way.a[1] + way.b[1], way.a, way.b))

    def passage_between(self, a: AnyCell, b: AnyCell) -> Passage | None:
        a, b = as_cell(a), as_cell(b)
        return next((way for way in self.passages_at(a) if way.beyond(a) == b), None)

    def gate_at(self, cell: AnyCell) -> Passage | None:
        return next((way for way in self.passages_at(as_cell(cell)) if way.traits.leaps), None)

    # Things

    def things_at(self, cell: AnyCell) -> tuple[Thing, ...]:
        return self._things.get(as_cell(cell), ())

    def things_in(self, box: Box) -> list[Thing]:
        """In reading order."""
        if len(self._things) < box.width * box.height:
            cells = sorted(filter(box.holds, self._things), key=lambda cell: cell[::-1])
        else:
            cells = list(filter(self._things.__contains__, box.cells()))
        return [thing for cell in cells for thing in self._things[cell]]

    @cached_property
    def _rooms(self) -> dict[int, Room]:
        return {room.id: room for room in self.rooms}

    @cached_property
    def _things(self) -> dict[Cell, tuple[Thing, ...]]:
        things: dict[Cell, tuple[Thing, ...]] = {}
        for thing in self.things:
            things[thing.at] = (*things.get(thing.at, ()), thing)
        return things
