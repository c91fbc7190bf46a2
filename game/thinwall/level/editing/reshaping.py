"""The further edits that the editor, rerolling and importing need, beyond a `Draft`'s."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from random import Random
from typing import Any

from thinwall.common.errors import ThinwallError
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.draft import Draft
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.editing.edits import Edit, SetEnds, SetPassage, SetRoom, SetThing, Transfer
from thinwall.level.level import Level
from thinwall.level.model.extras import Extras
from thinwall.level.model.notes import notes_in, with_notes, without_notes
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import ROCK, Role, Room
from thinwall.level.model.things import Thing
from thinwall.level.words.following import contents_of
from thinwall.level.words.writer import Writer


class Reshaper(Draft):
    """A draft that also adds, merges and splits whole rooms, and logs its edits."""

    def __init__(self, editable: EditableMap, origin: dict[str, Any], rng: Random) -> None:
        super().__init__(editable, origin, rng, self._apply_and_log)
        self.map = editable
        """The live map: to read, never to change."""
        self.log: list[Edit] = []
        """Every edit, made or undone, since whoever reads this last emptied it."""

    @classmethod
    def of(cls, level: Level) -> "Reshaper":
        editable = EditableMap.copy_of(level)
        editable.keep_scenery(level.scenery)  # now, so that the first stroke need not work it out
        return cls(editable, level.origin(), Random(f"edit:{level.seed}"))

    def _apply_and_log(self, edit: Edit) -> None:
        self.map.apply(edit)
        self.log.append(edit)

    def occupied(self, cells: Region) -> Region:
        """Return those of the cells that have stairs, a passage or a thing."""
        return Region(cell for cell in cells if self._in_the_way(cell))

    def solids(self, cells: Region) -> Region:
        """Return those of the cells that are not floor and hold a solid thing."""
        return Region(cell for cell in cells - self.map.floor if self._solid_at(cell))

    def add_room(self, cells: Region, shape: str, role: Role = "room", **about: Any) -> int:
        """Make a new room of one piece of rock or open terrain, and return its id."""
        room = Room(self.map.next_room_id, shape, role, **about)
        self.put_room(room, cells)
        return room.id

    def put_room(self, room: Room, cells: Region) -> None:
        """Put down a room with its own id and words, on one piece of rock or open terrain."""
        with self.change():
            self._ground.clear_terrain(cells & self.map.open_terrain)
            self._make(SetRoom(None, room.with_ground(Region())))
            self._make(Transfer(cells, ROCK, room.id))

    def lift(self, cells: Region) -> None:
        """Turn cells into rock as `fill` does, but leave any stairs there, to be moved later."""
        editable = self.map
        with self.change():
            self._make(SetEnds(ends := self.ends, None))
            self.fill(cells)
            self._make(SetEnds(editable.ends, ends))

    def split(self, id: int, part: Region) -> None:
        """Wall off a part of a room. The largest piece keeps the room's id and its words."""
        room = self.map.room(id)
        pieces = sorted([*part.pieces(), *(room.ground - part).pieces()], key=len, reverse=True)
        with self.change():
            for piece in pieces[1:]:
                self._ground.split_off(piece, room)

    def merge(self, survivor: int, other: int) -> None:
        """Make one room of two that touch. The passages between them go, but no user's words do."""
        editable = self.map
        gone = self.map.room(other)
        words = _words_of_both(self.level, survivor, other)
        with self.change():
            self.alter_room(survivor, **words)
            lifted = self._remove_passages_of(other)
            self._make(Transfer(gone.ground, other, survivor))
            self._make(SetRoom(editable.rooms[other], None))
            for id, passage in lifted.items():
                if editable.owner(passage.a) != editable.owner(passage.b):
                    self._make(SetPassage(id, None, passage))
            for nest in [it for it in editable.rooms.values() if it.host == other]:
                self._make(SetRoom(nest, nest.but(host=None if nest.id == survivor else survivor)))

    def alter_room(self, id: int, **changes: Any) -> None:
        """Change any of a room's fields but its cells."""
        before = self.map.room(id)
        after = before.but(**changes)
        with self.change():
            if after.role == before.role:
                self._make(SetRoom(before, after))
                return
            # The map's indexes go by a room's role, so it is listed anew.
            lifted = self._remove_passages_of(id)
            self._make(Transfer(before.ground, id, ROCK))
            self._make(SetRoom(self.map.rooms[id], None))
            self._make(SetRoom(None, after))
            self._make(Transfer(before.ground, ROCK, id))
            for passage_id, passage in lifted.items():
                self._make(SetPassage(passage_id, None, passage))

    def give_words(
        self, ids: Iterable[int], parts: Collection[str] = ("name", "description")
    ) -> None:
        """Have the generator write these `parts` of some rooms anew."""
        level = self.level
        writer = Writer(self.level.theme, self.rng)
        writer.namer.reserve(room.name for room in level.rooms)
        with self.change():
            for room in map(level.room, ids):
                blank = room.but(name="", description="", vault=None)
                wording = writer.wording_for(blank, contents_of(level, blank))
                kept = {it: getattr(room, it) for it in ("name", "description") if it not in parts}
                before = self.map.room(room.id)
                self._make(SetRoom(before, before.worded(wording).with_users_words(**kept)))

    def _remove_passages_of(self, room: int) -> dict[int, Passage]:
        """Remove every passage of a room, and return them by id."""
        lifted = {way.id: self.map.passages[way.id] for way in self.map.graph.ways_from(room)}
        for id, passage in lifted.items():
            self._make(SetPassage(id, passage, None))
        return lifted

    def clear_terrain(self, cells: Region) -> None:
        """Remove the terrain from cells: floor becomes bare, and open terrain becomes rock."""
        with self.change():
            self._ground.clear_terrain(cells)

    @property
    def ends(self) -> tuple[Cell, Cell]:
        assert self.map.ends
        return self.map.ends

    def move_stairs(self, start: Cell | None = None, exit: Cell | None = None) -> None:
        """Move the start, the exit or both; None leaves one. Refuse a gate or lack of floor."""
        for cell in filter(None, (start, exit)):
            if not self.map.owner(cell):
                raise ThinwallError("Stairs need floor.")
            if self.map.gate_at(cell):
                raise ThinwallError("Stairs cannot share a cell with a gate.")
        with self.change():
            self._make(SetEnds(self.ends, (start or self.ends[0], exit or self.ends[1])))

    def put(self, thing: Thing) -> None:
        """Put down a thing as it is, fields and all."""
        with self.change():
            self._put_down(self.map.next_thing_id, thing)

    def set_fields(self, part: Thing | Passage, extras: Extras) -> None:
        """Replace the user's fields on a thing or passage. Do nothing if the passage has gone."""
        with self.change():
            if isinstance(part, Thing):
                id = self._thing_id(part)
                before = self.map.things[id]
                self._make(SetThing(id, before, replace(before, extras=extras)))
            elif (way := self._passage_id(*part.ends)) is not None:
                old = self.map.passages[way]
                self._make(SetPassage(way, old, replace(old, extras=extras)))


def _words_of_both(level: Level, survivor: int, other: int) -> dict[str, Any]:
    """Return `survivor`'s new fields: `other`'s user text replaces generated text or is a note."""
    kept, gone = level.room(survivor), level.room(other)
    changes: dict[str, Any] = {}
    notes = [*notes_in(gone.extras)]
    for part in "name", "description":
        if (text := getattr(gone, part)) and part not in gone.generated_parts:
            if part in kept.generated_parts or not getattr(kept, part):
                changes[part] = text
            else:
                notes.append(text)
    fields = tuple((dict(without_notes(gone.extras)) | dict(kept.extras)).items())
    return changes | {
        "extras": with_notes(fields, "\n".join([*notes_in(fields), *notes])) if notes else fields
    }
