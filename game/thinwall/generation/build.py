"""A level while the generator makes it: an editable map that records each edit for the steps."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, TypeVar, cast

from thinwall.generation.claims import Claims
from thinwall.generation.recipes.inputs import Size
from thinwall.generation.targets import Targets
from thinwall.generation.widths import Widths
from thinwall.geometry.grid import Box, Cell, Edge
from thinwall.geometry.region import Region
from thinwall.geometry.search import groups
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.editing.edits import Edit, SetPassage, SetRoom, SetTerrain, SetThing, Transfer
from thinwall.level.editing.steps import Step
from thinwall.level.model.passage import Passage, PassageKind
from thinwall.level.model.room import ROCK, Role, Room
from thinwall.level.model.things import Thing

LAST_FEW = 4  # the last attempts, which put up with a fault and do not retry

Note = TypeVar("Note")


class Misfit(Exception):
    """This attempt at the rooms and the ways has failed, and another should be made."""


class Build(EditableMap):
    """The map that the stages edit. They keep the rules by construction, so no edit is checked."""

    def __init__(
        self, size: Size, targets: Targets, attempt: int = 0, attempts_left: int = 0
    ) -> None:
        super().__init__(*size)
        self.attempt, self.attempts_left = attempt, attempts_left
        self.targets = targets
        self.recipe = targets.recipe
        self.claims = Claims(Region([targets.start, targets.exit]))
        self.widths = Widths(*self.recipe.hallway_width)
        self._notes: dict[type, Any] = {}
        self.title = ""
        self.shortfalls: list[str] = []
        self.stages_done = self.progress = 0.0
        self.settled = False
        """Whether the passages are final: no stage will move or lock them any more."""
        self._reported = 0
        self._edits: list[Edit] = []

    def note(self, kind: type[Note]) -> Note:
        """Return the note of this kind. It is empty until a stage has written in it."""
        if kind not in self._notes:
            self._notes[kind] = kind()
        return cast(Note, self._notes[kind])

    def area(self, box: Box) -> Region:
        """Return the cells of `box` that are on the map, for a stage to cut its regions from."""
        return Region.filling(box.within(self.box))

    def ordinary_rooms(self) -> list[Room]:
        return [self.rooms[id] for id in self.ordinary]

    def grown_rooms(self) -> list[Room]:
        """Return the ordinary rooms that are not vaults."""
        return [room for room in self.ordinary_rooms() if not room.vault]

    def ordinary_beside(self, room: int) -> set[int]:
        return {id for id in self.touching(room) if id in self.ordinary}

    def suites(self) -> list[list[int]]:
        """Return the ids of the grown rooms, grouped by which touch each other."""

        def beside(ring: set[int]) -> set[int]:
            return {other for id in ring for other in self.ordinary_beside(id)}

        return groups((room.id for room in self.grown_rooms()), beside)

    def passages_at_corner(self, corner: Cell) -> list[Passage]:
        """Return the passages, other than gates, whose edge ends at a cell's top left corner."""
        x, y = corner
        ways = self.flat.ways
        south_east = self.flat.grid.number(corner)
        north_west = south_east - self.flat.grid.stride - 1
        if south_east not in ways and north_west not in ways:
            return []
        near = (way for _, way in (*ways.get(south_east, ()), *ways.get(north_west, ())))
        return [way for way in near if not way.traits.leaps and (x, y) in Edge(*way.ends).ends]

    def clear_place(
        self, edges: list[Edge], rng: Random, own: Passage | None = None
    ) -> Edge | None:
        """Pick one of `edges` that shares no jamb with any passage but `own`, or return None."""
        first = int(rng.random() * len(edges))
        for edge in edges[first:] + edges[:first]:
            others = (other for end in edge.ends for other in self.passages_at_corner(end))
            if all(other is own for other in others) and self.widths.jambs.isdisjoint(edge.ends):
                return edge
        return None

    def filled(self, share: float = 1) -> bool:
        """Tell whether the map has `share` of the rooms, or the floor, that the targets ask for."""
        if self.targets.rooms:
            return len(self.ordinary) >= self.targets.rooms * share
        return self.floor_cells + self.targets.least // 2 >= self.targets.floor_wanted * share

    def how_many(self, each_room: float, rng: Random) -> int:
        """Multiply a rate by the number of ordinary rooms, and round up or down at random."""
        return int(len(self.ordinary) * each_room + rng.random())

    def report_count(self, made: int, wanted: int, what: str) -> None:
        """Record a shortfall if `made` is well under half of `wanted`. Rates are only rough."""
        if 2 * made + 2 < wanted:
            few = f"Only {made}" if made else "None"
            self.shortfalls.append(f"{few} of about {wanted} {what} fitted.")

    def move_stairs(self, start: Cell | None = None, exit: Cell | None = None) -> None:
        """Choose other cells for the stairs, before their rooms are made."""
        start, exit = start or self.targets.start, exit or self.targets.exit
        old = self.claims.stairs
        new = Region([start, exit])
        self.targets = replace(self.targets, start=start, exit=exit)
        self.claims.stairs = new
        for cells in self.claims.closed, self.claims.used:
            cells -= old
            cells |= new

    def fall_short(self, complaint: str, unless_retried: bool = True) -> None:
        """Raise `Misfit` to ask for another attempt, or else record `complaint` as a shortfall.

        It is recorded in the last few attempts, and whenever `unless_retried` is false.
        """
        if unless_retried and self.attempts_left >= LAST_FEW:
            raise Misfit
        self.shortfalls.append(complaint)

    def add_room(
        self,
        ground: Region,
        shape: str,
        role: Role = "room",
        giver: Room | None = None,
        **more: Any,
    ) -> Room:
        """Make a room out of rock, or out of cells of `giver`."""
        room = Room(self.next_room_id, shape, role, **more)
        self.make(SetRoom(None, room))
        self.transfer(ground, giver, room)
        if room.secret:
            self.claims.closed |= ground
        return self.rooms[room.id]

    def remove_room(self, room: Room, taker: Room | None = None) -> None:
        """Give all of a room to another, or back to rock, before it has any passage."""
        self.transfer(self.rooms[room.id].ground, room, taker)
        self.make(SetRoom(self.rooms[room.id], None))

    def fill_in(self, room: Room, whole: Region) -> None:
        """Turn a room with no passage into rock, and take all things and terrain off `whole`."""
        for id in [id for cell in whole for id in self.thing_ids_at(cell)]:
            self.make(SetThing(id, self.things[id], None))
        self.strip(whole)
        self.remove_room(room)

    def transfer(self, ground: Region, giver: Room | None, taker: Room | None) -> None:
        """Pass cells from one room to another. None is rock."""
        self.make(Transfer(ground, giver.id if giver else ROCK, taker.id if taker else ROCK))

    def open(self, a: Cell, b: Cell, kind: PassageKind) -> int:
        """Add a passage, and return its id."""
        id = self.next_passage_id
        self.make(SetPassage(id, None, Passage(a, b, kind)))
        self.claims.add_passage(self.passages[id])
        return id

    def open_doorway(self, a: Cell, b: Cell, rng: Random, may_shut: bool = True) -> int:
        """Add a door or an arch, by the recipe's chance of doors, and return its id."""
        return self.open(a, b, "door" if rng.random() < self.recipe.doors and may_shut else "arch")

    def alter(self, id: int, **changes: Any) -> None:
        """Change the fields of a passage. It must still join the same two rooms."""
        self.make(SetPassage(id, self.passages[id], replace(self.passages[id], **changes)))

    def move(self, id: int, edge: Edge, gained: Cell | None = None) -> None:
        """Move a passage, and any lever at it, to another edge between the same two rooms.

        `gained` is a cell of that edge which first passes to the room on its side.
        """
        old = self.passages[id]
        self.make(SetPassage(id, old, None))
        if gained:
            taker = self.owner(old.ends[edge.index(gained)])
            self.make(Transfer(Region([gained]), self.owner(gained), taker))
        self.make(SetPassage(id, None, replace(old, a=edge.a, b=edge.b)))
        self.claims.add_passage(self.passages[id])
        for cell, new in zip(old.ends, edge, strict=True):
            for thing_id in self.thing_ids_at(cell):
                if old.lock and (thing := self.things[thing_id]).opens == old.lock:
                    self.make(SetThing(thing_id, thing, replace(thing, at=new)))

    def lay(self, terrain: str, ground: Region) -> None:
        """Lay terrain on plain cells, or a bridge in the place of what it crosses."""
        if not ground:
            return
        if ground & self.open_terrain:
            self.strip(ground)
        self.make(SetTerrain(ground, None, terrain))
        self.claims.used |= ground

    def strip(self, ground: Region) -> None:
        """Take the terrain off these cells. Open terrain leaves rock."""
        for name, there in list(self.terrain.items()):
            if gone := ground & there:
                self.make(SetTerrain(gone, name, None))

    def place(self, things: Sequence[Thing], room: Room) -> None:
        """Put things in a room. The caller must see that solid ones leave it in one piece."""
        cells = Region(thing.at for thing in things)
        solid = [thing.at for thing in things if thing.traits.solid and self.owner(thing.at)]
        if solid:
            self.transfer(cells if len(solid) == len(things) else Region(solid), room, None)
        for thing in things:
            self.make(SetThing(self.next_thing_id, None, thing))
        self.claims.used |= cells

    def clear(self) -> None:
        """Turn the whole map back into rock."""
        for id, passage in list(self.passages.items()):
            self.make(SetPassage(id, passage, None))
        for id, thing in list(self.things.items()):
            self.make(SetThing(id, thing, None))
        self.strip(self.area(self.box))
        for room in list(self.rooms.values()):
            self.remove_room(room)

    def make(self, edit: Edit) -> None:
        """Apply an edit, and record it for the next step."""
        self.apply(edit)
        self._edits.append(edit)

    def step(self, caption: str) -> Step:
        """Return a step that holds all the edits made since the last step."""
        grown = min(1.0, self.floor_cells / max(1, self.targets.floor_wanted))
        edits = tuple(self._edits)
        self._edits = []
        passages: tuple[Passage, ...] = ()
        if self.settled and self._reported < self.next_passage_id:
            ids = range(self._reported, self.next_passage_id)
            passages = tuple(self.passages[id] for id in ids if id in self.passages)
            self._reported = self.next_passage_id
        self.progress = max(self.progress, (grown + self.stages_done) / 2)
        return Step(caption, self.progress, edits, passages)
