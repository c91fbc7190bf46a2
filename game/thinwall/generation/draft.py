"""The level while it is being made. Stages change it, and it records each edit for the steps."""

from random import Random

from thinwall.cavern.edits import Edit, SetEnds, SetPassage, SetRoom, SetThing, Slate, Transfer
from thinwall.cavern.passage import Passage, PassageKind
from thinwall.cavern.room import ROCK, Role, Room
from thinwall.cavern.steps import Step
from thinwall.cavern.things import Thing
from thinwall.generation.brief import Brief
from thinwall.generation.inputs import Size
from thinwall.geometry.grid import Box, Cell, Edge
from thinwall.geometry.region import Region
from thinwall.geometry.search import along, groups


class Draft(Slate):
    def __init__(self, size: Size, brief: Brief) -> None:
        super().__init__(*size)
        self.brief = brief
        self.recipe = brief.recipe
        self.links: dict[int, set[int]] = {}
        """For each room id, the rooms that its passages lead to."""
        self.touching: dict[int, set[int]] = {}
        """For each ordinary room's id, the ordinary rooms that it touches."""

        self.floor = Region()
        self.hallways = Region()
        self.closed = Region()
        """Floor where no new way may open: secret rooms, gates, and the ends of hallways."""
        self.rim = Region()
        """Rock along the map's edge that rooms keep out of."""

        self.stages_done = 0.0
        self._floor_cells = 0
        self._edits: list[Edit] = []

    # Questions

    def area(self, box: Box) -> Region:
        """The cells of `box` that are on the map. A stage cuts what it works with from one."""
        return Region.filling(box.within(self.box))

    def ordinary_rooms(self) -> list[Room]:
        return [self.rooms[id] for id in self.touching]

    def suites(self) -> list[list[int]]:
        return groups(self.touching, along(self.touching))

    def borders(self, ground: Region) -> dict[int, list[Edge]]:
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

    # Changes

    def add_room(self, ground: Region, shape: str, role: Role = "room") -> Room:
        """Make a room out of rock."""
        room = self._list(Room(len(self.rooms) + 1, shape, role))
        self._transfer(ground, None, room)
        return self.rooms[room.id]

    def add_nest(self, ground: Region, shape: str, host: Room) -> None:
        """Make a secret room out of its host's cells."""
        nest = self._list(Room(len(self.rooms) + 1, shape, "secret", host=host.id))
        self._transfer(ground, host, nest)

    def extend(self, room: Room, ground: Region) -> None:
        """Give some rock to a room."""
        self._transfer(ground, None, room)

    def petrify(self, room: Room, ground: Region) -> None:
        """Turn some inner cells of a room to rock."""
        self._transfer(ground, room, None)

    def give_back(self, room: Room) -> None:
        """Throw away the newest room, before it has any passage."""
        for other in self.touching.pop(room.id):
            self.touching[other].remove(room.id)
        del self.links[room.id]
        self._transfer(room.ground, room, None)
        self._make(SetRoom(room, None))

    def open(self, a: Cell, b: Cell, kind: PassageKind) -> None:
        self._make(SetPassage(len(self.passages), None, passage := Passage(a, b, kind)))
        self.links[self.owner(a)].add(self.owner(b))
        self.links[self.owner(b)].add(self.owner(a))
        if passage.traits.leaps:
            self.closed |= Region(passage.ends)

    def open_doorway(self, a: Cell, b: Cell, rng: Random) -> None:
        self.open(a, b, "door" if rng.random() < self.recipe.doors else "arch")

    def place(self, thing: Thing) -> None:
        self._make(SetThing(len(self.things), None, thing))

    def place_ends(self, start: Cell, exit: Cell) -> None:
        self._make(SetEnds(self.ends, (start, exit)))

    def step(self, caption: str) -> Step:
        """All that has changed since the last step."""
        grown = min(1.0, self._floor_cells / max(1, self.brief.floor_wanted))
        edits, self._edits = tuple(self._edits), []
        return Step(caption, (grown + self.stages_done) / 2, edits)

    def _make(self, edit: Edit) -> None:
        self.apply(edit)
        self._edits.append(edit)

    def _list(self, room: Room) -> Room:
        self._make(SetRoom(None, room))
        self.links[room.id] = set()
        if room.ordinary:
            self.touching[room.id] = set()
        return room

    def _transfer(self, ground: Region, giver: Room | None, taker: Room | None) -> None:
        self._make(Transfer(ground, giver.id if giver else ROCK, taker.id if taker else ROCK))
        if taker is None:
            self.floor -= ground
            self._floor_cells -= len(ground)
            return
        if taker.ordinary:
            for other in self.owners(ground.fringe(self.floor)):
                if other != taker.id and other in self.touching:
                    self.touching[taker.id].add(other)
                    self.touching[other].add(taker.id)
        elif taker.hallway:
            self.hallways |= ground
        else:
            self.closed |= ground
        if giver is None:
            self.floor |= ground
            self._floor_cells += len(ground)
