"""The level while it is being made. Stages change it, and it records each edit for the steps."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any

from thinwall.generation.recipes.inputs import Size
from thinwall.generation.targets import Targets
from thinwall.geometry.grid import Box, Cell, Edge
from thinwall.geometry.mutable_region import MutableRegion
from thinwall.geometry.region import Region
from thinwall.geometry.search import along, groups
from thinwall.level.editing.edits import (
    Edit,
    SetPassage,
    SetRoom,
    SetTerrain,
    SetThing,
    Slate,
    Transfer,
)
from thinwall.level.editing.steps import Step
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.passage import Passage, PassageKind
from thinwall.level.model.room import ROCK, Role, Room
from thinwall.level.model.things import Thing


class Draft(Slate):
    def __init__(self, size: Size, targets: Targets) -> None:
        super().__init__(*size)
        self.targets = targets
        self.recipe = targets.recipe
        self.links: dict[int, dict[int, int]] = {}
        """For each room id, the numbers of its passages, and the room beyond each."""
        self.touching: dict[int, set[int]] = {}
        """For each ordinary room's id, the ordinary rooms that it touches."""
        self.jambs: dict[Cell, tuple[int, ...]] = {}
        """For each grid corner, the numbers of the passages that end there."""
        self.contents: dict[int, list[Thing]] = {}
        """For each room id, the things in it."""

        self.floor = MutableRegion()
        self.floor_cells = 0
        self.hallways = MutableRegion()
        self.wide_open = MutableRegion()
        """Open terrain."""
        self.stairs = Region([targets.start, targets.exit])
        self.closed = MutableRegion(self.stairs)
        """Floor where no new way may open, such as secret rooms, gates and the ends of hallways."""
        self.used = MutableRegion(self.stairs)
        """Cells that have something on them already: stairs, a passage's end, terrain, a thing."""
        self.doorways = MutableRegion()
        """The cells at the ends of passages."""
        self.rim = MutableRegion()
        """Rock that rooms keep out of: along the map's edge, and all that is reserved."""
        self.reserved = MutableRegion()
        """Vaults and the rock round them. No room or terrain may spread here."""
        self.walled = MutableRegion()
        """The same, but for the rock just outside each way in. No route may cross it."""
        self.pockets: list[Region] = []
        """Small lumps of rock with floor all round."""
        self.pairs: list[tuple[int, int]] = []
        """Rooms that the layout wants joined."""
        self.errands: list[tuple[int, int]] = []
        """For each lock on the way to the exit: the room of its key, and the room before it."""
        self.locks: dict[str, None] = {}
        self.outsides: dict[int, int] = {}
        """For each passage into a locked zone, by number, the room that it is entered from."""

        self.title = ""
        self.shortfalls: list[str] = []
        self.stages_done = 0.0
        self.settled = False
        """Whether passages are past being moved and locked."""
        self._reported = 0
        self._ids = count(1)
        self._edits: list[Edit] = []

    # Questions

    def area(self, box: Box) -> Region:
        """The cells of `box` that are on the map. A stage cuts what it works with from one."""
        return Region.filling(box.within(self.box))

    def ordinary_rooms(self) -> list[Room]:
        return [self.rooms[id] for id in self.touching]

    def grown_rooms(self) -> list[Room]:
        """The ordinary rooms that are not vaults."""
        return [room for room in self.ordinary_rooms() if not room.vault]

    def suites(self) -> list[list[int]]:
        return groups((room.id for room in self.grown_rooms()), along(self.touching))

    def neighbours(self, rooms: Iterable[int]) -> set[int]:
        """The rooms that are one passage from any of these, whatever bars it."""
        return {other for room in rooms for other in self.links[room].values()}

    def clear_place(self, edges: list[Edge], rng: Random, own: int = -1) -> Edge | None:
        """One of the edges, at random, where the passage `own` would share no jamb with another."""
        first = int(rng.random() * len(edges))
        clear = (
            edge
            for edge in edges[first:] + edges[:first]
            if all(other == own for end in edge.ends for other in self.jambs.get(end, ()))
        )
        return next(clear, None)

    def filled(self, share: float = 1) -> bool:
        """Whether there are `share` of the rooms, or of the floor, that the targets ask for."""
        if self.targets.rooms:
            return len(self.touching) >= self.targets.rooms * share
        return self.floor_cells + self.targets.least // 2 >= self.targets.floor_wanted * share

    def how_many(self, each_room: float, rng: Random) -> int:
        """The number that a recipe's rate comes to. Chance settles the fraction."""
        return int(len(self.touching) * each_room + rng.random())

    def note(self, made: int, wanted: int, what: str) -> None:
        """A rate is met only roughly. But say so if it is missed by far."""
        if 2 * made + 2 < wanted:
            few = f"Only {made}" if made else "None"
            self.shortfalls.append(f"{few} of about {wanted} {what} fitted.")

    # Rooms

    def add_room(
        self,
        ground: Region,
        shape: str,
        role: Role = "room",
        giver: Room | None = None,
        **more: Any,
    ) -> Room:
        """Make a room out of rock, or out of cells of `giver`."""
        self.make(SetRoom(None, room := Room(next(self._ids), shape, role, **more)))
        self.links[room.id] = {}
        if room.ordinary:
            self.touching[room.id] = set()
        self.transfer(ground, giver, room)
        return self.rooms[room.id]

    def remove_room(self, room: Room, taker: Room | None = None) -> None:
        """Give all of a room to another, or back to rock, before it has any passage."""
        self.transfer(self.rooms[room.id].ground, room, taker)
        del self.links[room.id], self.touching[room.id]
        self.make(SetRoom(self.rooms[room.id], None))

    def transfer(self, ground: Region, giver: Room | None, taker: Room | None) -> None:
        """Pass cells from one room to another. None is rock."""
        self.make(Transfer(ground, giver.id if giver else ROCK, taker.id if taker else ROCK))
        if not giver:
            self.floor |= ground
            self.floor_cells += len(ground)
        elif not taker:
            self.floor -= ground
            self.floor_cells -= len(ground)
        if giver and giver.ordinary and not self.passages:  # later, only inner cells are given up
            for other in self.touching[giver.id]:
                self.touching[other].remove(giver.id)
            self.touching[giver.id] = set()
            self._meet(giver.id, self.rooms[giver.id].ground)
        if taker and taker.ordinary:
            self._meet(taker.id, ground)
        elif taker and taker.hallway:
            self.hallways |= ground
        elif taker:
            self.closed |= ground

    def _meet(self, room: int, ground: Region) -> None:
        for other in self.owners(ground.fringe(self.floor)):
            if other != room and other in self.touching:
                self.touching[room].add(other)
                self.touching[other].add(room)

    # Passages, terrain and things

    def open(self, a: Cell, b: Cell, kind: PassageKind) -> None:
        number, here, there = len(self.passages), self.owner(a), self.owner(b)
        self.links[here][number], self.links[there][number] = there, here
        self.make(SetPassage(number, None, Passage(a, b, kind)))
        self._take_place(number)

    def move(self, number: int, edge: Edge) -> None:
        """Put a passage, and a lever that lies at it, on another edge between the same rooms."""
        old = self.passages[number]
        for corner in Edge(*old.ends).ends:
            self.jambs[corner] = tuple(other for other in self.jambs[corner] if other != number)
        self.alter(number, a=edge.a, b=edge.b)
        self._take_place(number)
        for cell, new in zip(old.ends, edge, strict=True):
            things = self.contents.get(self.owner(cell), [])
            for place, thing in enumerate(things):
                if thing.at == cell and old.lock and thing.opens == old.lock:
                    things[place] = replace(thing, at=new)
                    self.make(SetThing(self.things.index(thing), thing, things[place]))

    def _take_place(self, number: int) -> None:
        passage = self.passages[number]
        self.doorways |= (ends := Region(passage.ends))
        self.used |= ends
        if passage.traits.leaps:
            self.closed |= ends
        for corner in () if passage.traits.leaps else Edge(*passage.ends).ends:
            self.jambs[corner] = (*self.jambs.get(corner, ()), number)

    def open_doorway(self, a: Cell, b: Cell, rng: Random, may_shut: bool = True) -> None:
        self.open(a, b, "door" if rng.random() < self.recipe.doors and may_shut else "arch")

    def alter(self, number: int, **changes: Any) -> None:
        """Change a passage, but not the two cells that it joins."""
        self.make(
            SetPassage(number, self.passages[number], replace(self.passages[number], **changes))
        )

    def lay(self, terrain: str, ground: Region) -> None:
        """Terrain on plain cells; or a bridge, which takes the place of what it crosses."""
        if not ground:
            return
        if ground & self.wide_open:
            for name, there in list(self.terrain.items()):
                if TERRAIN[name].open and (crossed := ground & there):
                    self.make(SetTerrain(crossed, name, None))
            self.wide_open -= ground
        self.make(SetTerrain(ground, None, terrain))
        self.used |= ground
        if TERRAIN[terrain].open:
            self.wide_open |= ground

    def place(self, things: Sequence[Thing], room: Room) -> None:
        """Put things in a room. Whoever places solid ones sees that it stays in one piece."""
        cells = Region(thing.at for thing in things)
        solid = [thing.at for thing in things if thing.traits.solid and self.owner(thing.at)]
        if solid:
            self.transfer(cells if len(solid) == len(things) else Region(solid), room, None)
        for thing in things:
            self.make(SetThing(len(self.things), None, thing))
        self.contents.setdefault(room.id, []).extend(things)
        self.locks |= dict.fromkeys(thing.opens for thing in things if thing.opens)
        self.used |= cells

    # Steps

    def make(self, edit: Edit) -> None:
        self.apply(edit)
        self._edits.append(edit)

    def step(self, caption: str) -> Step:
        """All that has changed since the last step."""
        grown = min(1.0, self.floor_cells / max(1, self.targets.floor_wanted))
        edits, self._edits = tuple(self._edits), []
        passages = tuple(self.passages[self._reported :]) if self.settled else ()
        self._reported += len(passages)
        return Step(caption, (grown + self.stages_done) / 2, edits, passages)
