"""The level while it is being made. Stages change it, and it records each change for the steps."""

from dataclasses import replace
from random import Random

from thinwall.cavern.layout import Layout
from thinwall.cavern.room import ROCK, Kind, Passage, Role, Room
from thinwall.cavern.steps import Step, Transfer
from thinwall.generation.brief import Brief
from thinwall.generation.inputs import Size
from thinwall.geometry.frame import Frame
from thinwall.geometry.grid import Box, Cell, Edge, Grid
from thinwall.geometry.patch import Patch
from thinwall.geometry.search import along, groups


class Draft:
    def __init__(self, size: Size, brief: Brief) -> None:
        self.brief = brief
        self.recipe = brief.recipe
        self.grid = Grid(*size)
        self.owners = [ROCK] * self.grid.length
        self.rooms: dict[int, Room] = {}
        self.passages: list[Passage] = []
        self.links: dict[int, set[int]] = {}
        """For each room id, the rooms that its passages lead to."""
        self.touching: dict[int, set[int]] = {}
        """For each ordinary room's id, the ordinary rooms that it touches."""
        self.ends: tuple[Cell, Cell] | None = None
        """The start and the exit."""

        self.floor = Patch()
        self.hallways = Patch()
        self.closed = Patch()
        """Floor where no new way may open: secret rooms, gates, and the ends of hallways."""
        self.rim = Patch()
        """Rock along the map's edge that rooms keep out of."""

        self.stages_done = 0.0
        self._floor_cells = 0
        self._transfers: list[Transfer] = []
        self._passages_told = 0

    # Questions

    def owner(self, cell: Cell) -> int:
        return self.owners[self.grid.index(cell)]

    def frame(self, box: Box) -> Frame:
        return Frame(box.within(self.grid.box))

    def ordinary_rooms(self) -> list[Room]:
        return [self.rooms[id] for id in self.touching]

    def suites(self) -> list[list[int]]:
        return groups(self.touching, along(self.touching))

    def borders(self, ground: Patch) -> dict[int, list[Edge]]:
        """The edges from `ground` to each room beside it."""
        borders: dict[int, list[Edge]] = {}
        for edge in ground.edges_to(self.floor):
            borders.setdefault(self.owner(edge.b), []).append(edge)
        return borders

    @property
    def full(self) -> bool:
        """Whether there are as many rooms as the recipe asks for."""
        if self.recipe.rooms:
            return len(self.touching) >= self.recipe.rooms
        return bool(self.touching) and self._floor_cells >= self.brief.floor_wanted

    def layout(self) -> Layout:
        box, rooms = self.grid.box, tuple(self.rooms.values())
        return Layout(box.width, box.height, tuple(self.owners), rooms, tuple(self.passages))

    # Changes

    def add_room(self, ground: Patch, shape: str, role: Role = "room") -> Room:
        """Make a room out of rock."""
        room = self._list(Room(len(self.rooms) + 1, shape, role, ground))
        self._transfer(ground, None, room)
        return room

    def add_nest(self, ground: Patch, shape: str, host: Room) -> None:
        """Make a secret room out of its host's cells."""
        nest = self._list(Room(len(self.rooms) + 1, shape, "secret", ground, host=host.id))
        self.rooms[host.id] = replace(
            host, ground=host.ground - ground, nests=(*host.nests, nest.id)
        )
        self._transfer(ground, host, nest)

    def extend(self, room: Room, ground: Patch) -> None:
        """Give some rock to a room."""
        self.rooms[room.id] = replace(room, ground=room.ground | ground)
        self._transfer(ground, None, room)

    def petrify(self, room: Room, ground: Patch) -> None:
        """Turn some inner cells of a room to rock."""
        self.rooms[room.id] = replace(room, ground=room.ground - ground)
        self._transfer(ground, room, None)

    def give_back(self, room: Room) -> None:
        """Throw away the newest room, before it has any passage."""
        for other in self.touching.pop(room.id):
            self.touching[other].remove(room.id)
        del self.rooms[room.id], self.links[room.id]
        self._transfer(room.ground, room, None)

    def open(self, a: Cell, b: Cell, kind: Kind) -> None:
        self.passages.append(Passage(a, b, kind))
        self.links[self.owner(a)].add(self.owner(b))
        self.links[self.owner(b)].add(self.owner(a))
        if kind == "gate":
            self.closed.add(Patch.of((a, b)))

    def open_doorway(self, a: Cell, b: Cell, rng: Random) -> None:
        self.open(a, b, "door" if rng.random() < self.recipe.doors else "arch")

    def step(self, caption: str) -> Step:
        """All that has changed since the last step."""
        grown = min(1.0, self._floor_cells / max(1, self.brief.floor_wanted))
        opened = tuple(self.passages[self._passages_told :])
        step = Step(caption, (grown + self.stages_done) / 2, opened, tuple(self._transfers))
        self._transfers.clear()
        self._passages_told = len(self.passages)
        return step

    def _list(self, room: Room) -> Room:
        self.rooms[room.id] = room
        self.links[room.id] = set()
        if room.ordinary:
            self.touching[room.id] = set()
        return room

    def _transfer(self, ground: Patch, giver: Room | None, taker: Room | None) -> None:
        self._transfers.append(Transfer(ground, giver, taker))
        ground.stamp(self.owners, self.grid, taker.id if taker else ROCK)
        if taker is None:
            self.floor.remove(ground)
            self._floor_cells -= len(ground)
            return
        if taker.ordinary:
            for other in self.borders(ground):
                if other != taker.id and other in self.touching:
                    self.touching[taker.id].add(other)
                    self.touching[other].add(taker.id)
        else:
            (self.hallways if taker.role == "hallway" else self.closed).add(ground)
        if giver is None:
            self.floor.add(ground)
            self._floor_cells += len(ground)
