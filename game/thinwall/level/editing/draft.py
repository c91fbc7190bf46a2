"""The public way to change a level: what `thinwall.edit` returns, and what a stage is given."""

import builtins
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from random import Random
from typing import Any, cast
from weakref import finalize

from thinwall.common.errors import ThinwallError, quoted, unknown
from thinwall.common.values import expect
from thinwall.common.wording import as_text, normalised
from thinwall.geometry.grid import AnyCell, Cell, as_cell, as_cells, touch
from thinwall.geometry.region import Region
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.editing.edits import (
    Edit,
    SetPassage,
    SetRoom,
    SetTerrain,
    SetThing,
    cells_touched,
)
from thinwall.level.editing.ground import GroundEditor
from thinwall.level.editing.true_words import TrueWords
from thinwall.level.editing.undo import UndoHistory
from thinwall.level.level import Level
from thinwall.level.model.extras import extras_from
from thinwall.level.model.furnished_map import FurnishedMap
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.passage import Passage, PassageKind
from thinwall.level.model.room import AnyRoom, Room
from thinwall.level.model.things import Thing, thing_named
from thinwall.level.proof.playable import unplayable
from thinwall.level.proof.problem import Problem
from thinwall.level.questions import Questions
from thinwall.level.rules.flows import LiveStepMap, StepMap


class Draft(Questions):
    """A level that can be changed.

    Every edit keeps each room in one piece and each passage on a border. One that cannot be made
    raises `ThinwallError` and changes nothing. An edit may leave a level that cannot be played,
    and `problems` says why.
    """

    def __init__(
        self,
        editable: EditableMap,
        origin: dict[str, Any],
        rng: Random,
        apply: Callable[[Edit], None] | None = None,
        undo: bool = True,
    ) -> None:
        """Wrap a map. `origin` is the level's other fields, and `apply` replaces the map's own."""
        self._editable = editable
        self._origin = origin
        self._apply = apply or editable.apply
        self._history = UndoHistory(self._apply_and_track, keeps=undo)
        self._make = self._history.make
        self._ground = GroundEditor(editable, self._make)
        self._level: Level | None = None
        self._words = TrueWords(editable, origin)
        self._steps = LiveStepMap(editable)
        self._moved: dict[int, int] = {}
        """The id of each thing that has been moved, by the Python id of each version still held."""
        self.rng = rng
        """Draw chance only from this, so that a seed always gives the same level."""

    @property
    def level(self) -> Level:
        """Return the level as it stands. It is a full copy, which later edits leave alone."""
        self._level = self._level or self._words.level()
        return self._level

    def problems(self) -> list[Problem]:
        """Return the reasons why the level cannot be played, or an empty list if it can."""
        return unplayable(self.level)

    def room_at(self, cell: AnyCell) -> Room | None:
        return self._editable.room_at(cell)

    def terrain_at(self, cell: AnyCell) -> str:
        return self._editable.terrain_at(cell)

    def things_at(self, cell: AnyCell) -> tuple[Thing, ...]:
        return self._editable.things_at(cell)

    def passage_between(self, a: AnyCell, b: AnyCell) -> Passage | None:
        return self._editable.passage_between(a, b)

    def free_cells(self, room: AnyRoom) -> list[Cell]:
        """Return a room's bare cells with the room on all eight sides, where a solid thing fits."""
        editable = self._editable
        bare = editable.room(room).ground.inner()
        for laid in editable.terrain.values():
            bare -= laid
        return [cell for cell in bare if not self._in_the_way(cell)]

    def dig(self, cells: Iterable[AnyCell], room: AnyRoom | None = None) -> None:
        """Turn rock or open terrain into floor of `room`, or else of a room beside it or a new one.

        Cells that are floor already stay as they are.
        """
        editable = self._editable
        wanted = self._checked_region(cells)
        id = None if room is None else editable.room(room).id
        for cell in wanted:
            if solid := self._solid_at(cell):
                raise ThinwallError(f"The {solid.kind} at {cell} is in the way. Remove it first.")
        with self.change():
            dug = wanted - editable.floor
            self._ground.clear_terrain(dug)
            self._ground.add_floor(dug, id)

    def fill(self, cells: Iterable[AnyCell]) -> None:
        """Make rock of these cells, and take away their things and passages.

        A room that is cut in two becomes two.
        """
        editable = self._editable
        wanted = self._checked_region(cells)
        for cell in editable.ends or ():
            if cell in wanted:
                raise ThinwallError(f"The stairs are at {cell}, so it cannot be filled.")
        with self.change():
            for cell in wanted:
                for id in self._ground.passage_ids_at(cell):
                    self._make(SetPassage(id, editable.passages[id], None))
                for id in editable.thing_ids_at(cell):
                    self._make(SetThing(id, editable.things[id], None))
            self._ground.clear_terrain(wanted)
            self._ground.take_floor(wanted)

    def lay(self, terrain: str, cells: Iterable[AnyCell]) -> None:
        """Lay terrain on cells. Open terrain takes them from their rooms; any other makes floor."""
        if (name := _clean_name(terrain)) not in TERRAIN:
            raise unknown("terrain", terrain, TERRAIN)
        wanted = self._checked_region(cells)
        with self.change():
            if TERRAIN[name].open:
                for cell in wanted & self._editable.floor:
                    self._refuse_if_occupied(cell, TERRAIN[name].title)
                self._ground.take_floor(wanted)
            else:
                self.dig(wanted)
            self._ground.clear_terrain(wanted)
            self._make(SetTerrain(wanted, None, name))

    def breach(self, a: AnyCell, b: AnyCell, kind: PassageKind = "arch") -> Passage:
        """Open a way through the thin wall between two cells. A "gap" leaves only rubble."""
        passage = Passage(self._on_map(a), self._on_map(b), cast(PassageKind, _clean_name(kind)))
        if there := self.passage_between(a, b):
            raise ThinwallError(
                f"The {there.title} between {passage.a} and {passage.b} is no wall."
            )
        self.set_passage(passage)
        return passage

    def wall(self, a: AnyCell, b: AnyCell) -> None:
        """Take away the passage between two cells."""
        a, b = self._on_map(a), self._on_map(b)
        if (id := self._passage_id(a, b)) is None:
            raise ThinwallError(f"There is no passage between {a} and {b} to wall up.")
        with self.change():
            self._make(SetPassage(id, self._editable.passages[id], None))

    def set_passage(self, passage: Passage) -> None:
        """Put a passage in place of the one between the same two cells, or else add it."""
        editable = self._editable
        a, b = map(self._on_map, expect(passage, Passage).ends)
        for cell in a, b:
            if not editable.owner(cell):
                raise ThinwallError(f"A passage joins two cells of floor, and {cell} is not one.")
        if editable.owner(a) == editable.owner(b):
            raise ThinwallError(f"{a} and {b} are in one room, so no wall stands between them.")
        if not touch(a, b) and not passage.traits.leaps:
            raise ThinwallError(f"{a} and {b} are not side by side. Only a gate can join them.")
        id = self._passage_id(a, b)
        before = None if id is None else editable.passages[id]
        passage = replace(
            passage,
            lock=None if passage.lock is None else _clean_name(passage.lock),
            extras=passage.extras or (before.extras if before else ()),
        )
        with self.change():
            self._make(SetPassage(editable.next_passage_id if id is None else id, before, passage))

    def place(self, kind: str, cell: AnyCell, opens: str | None = None, **fields: object) -> Thing:
        """Put a thing down. An unknown kind is a marker of your own, and `fields` are yours too."""
        if taken := next((name for name in fields if normalised(name) in _THINGS_FIELDS), None):
            raise ThinwallError(f"A field of your own cannot be named {quoted(taken)}.")
        lock = None if opens is None else _clean_name(opens)
        thing = thing_named(_checked_name(kind), self._on_map(cell), lock, extras_from(fields))
        if thing.traits.seal and not lock:
            raise ThinwallError(f'A {thing.kind} needs the name of its lock, as in opens="gold".')
        if lock and not thing.traits.seal:
            raise ThinwallError(
                f"Only a key, a lever, a plate or a sun eye opens a lock, not {quoted(thing.kind)}."
            )
        with self.change():
            self._put_down(self._editable.next_thing_id, thing)
        return thing

    def remove(self, thing: Thing) -> None:
        """Take a thing away. Where a solid one stood, there is floor again."""
        id = self._thing_id(thing)
        with self.change():
            self._take_off_map(id)

    def move(self, thing: Thing, cell: AnyCell) -> Thing:
        """Move a thing and return it at its new cell. The old `thing` can still be used for it."""
        id = self._thing_id(thing)
        before = self._editable.things[id]
        moved = replace(before, at=self._on_map(cell))
        with self.change():
            self._take_off_map(id)
            self._put_down(id, moved)
        for version in before, moved:
            if (key := builtins.id(version)) not in self._moved:
                finalize(version, self._moved.pop, key, None)
            self._moved[key] = id
        return moved

    def describe(
        self, room: AnyRoom, name: str | None = None, description: str | None = None
    ) -> None:
        """Set a room's name or description, as the user's own words. None leaves one as it is."""
        before = self._editable.room(room)
        words = {"name": name, "description": description}
        given = {key: as_text(expect(text, str)) for key, text in words.items() if text is not None}
        with self.change():
            self._make(SetRoom(before, before.with_users_words(**given)))

    def fall_short(self, sentence: str) -> None:
        """Add a sentence about what did not fit to `level.shortfalls`."""
        self._origin["shortfalls"] += (as_text(expect(sentence, str)),)
        self._level = None

    def change(self) -> AbstractContextManager[None]:
        """Group a `with` block's edits, to undo as one. If the block raises, none is made."""
        return self._history.transaction()

    def undo(self) -> bool:
        """Take back the last edit or `change`, and return whether there was one."""
        return self._history.undo()

    def redo(self) -> bool:
        """Make again what was last undone, and return whether there was anything."""
        return self._history.redo()

    @property
    def _map(self) -> FurnishedMap:
        return self._editable

    @property
    def _recipe(self) -> Mapping[str, Any] | None:
        return self._origin.get("recipe")

    @property
    def _step_map(self) -> StepMap:
        return self._steps.current()

    def _apply_and_track(self, edit: Edit) -> None:
        """Apply an edit, and mark the cached level, the words and the step map as out of date."""
        self._apply(edit)
        self._level = None
        self._words.record(edit)
        self._steps.changed(cells_touched(edit))

    def _put_down(self, id: int, thing: Thing) -> None:
        """Add a thing under `id`, or refuse it. A solid one takes its cell out of the room."""
        editable = self._editable
        cell = Region([thing.at])
        if room := editable.room_at(thing.at):
            if thing.traits.solid:
                self._refuse_if_occupied(thing.at, thing.kind)
                if not (rest := room.ground - cell) or not rest.in_one_piece:
                    raise ThinwallError(
                        f"The {thing.kind} at {thing.at} would block room {room.id}."
                    )
                self._ground.clear_terrain(cell)
                self._ground.take_floor(cell)
        elif not thing.traits.solid:
            raise ThinwallError(f"The {thing.kind} needs floor, and {thing.at} is not floor.")
        self._make(SetThing(id, None, thing))

    def _take_off_map(self, id: int) -> None:
        """Remove a thing. A solid one's cell goes back to the room beside it that it stood in."""
        editable = self._editable
        thing = editable.things[id]
        seat = editable.seat(editable.things[id].at)
        self._make(SetThing(id, thing, None))
        if thing.traits.solid and not self._solid_at(thing.at) and not editable.owner(thing.at):
            cell = Region([thing.at])
            if seat in self._ground.rooms_beside(cell):
                self._ground.add_floor(cell, seat)

    def _thing_id(self, thing: Thing) -> int:
        """Return the id of this thing, even if it has moved, or of an equal one on its cell."""
        editable = self._editable
        there = editable.thing_ids_at(expect(thing, Thing).at)
        if (moved := self._moved.get(builtins.id(thing))) is not None and moved in editable.things:
            return moved
        same = [id for id in there if editable.things[id] is thing]
        alike = [id for id in there if editable.things[id] == thing]
        if not (ids := same or alike) or moved is not None:
            raise ThinwallError(f"There is no {thing.kind} at {thing.at}.")
        return ids[0]

    def _passage_id(self, a: Cell, b: Cell) -> int | None:
        ids = self._ground.passage_ids_at(a)
        return next((id for id in ids if self._editable.passages[id].beyond(a) == b), None)

    def _solid_at(self, cell: Cell) -> Thing | None:
        return next((it for it in self._editable.things_at(cell) if it.traits.solid), None)

    def _in_the_way(self, cell: Cell) -> str:
        """Return the name of the stairs, passage or thing at a cell, or "" if there is none."""
        editable = self._editable
        if cell in (editable.ends or ()):
            return "stairs"
        names = [it.title for it in editable.passages_at(cell)]
        return next(iter(names + [it.kind for it in editable.things_at(cell)]), "")

    def _refuse_if_occupied(self, cell: Cell, wanted: str) -> None:
        if there := self._in_the_way(cell):
            raise ThinwallError(f"The {wanted} cannot go at {cell}, because of the {there} there.")

    def _checked_region(self, cells: Iterable[AnyCell]) -> Region:
        return Region(map(self._on_map, as_cells(cells)))

    def _on_map(self, cell: AnyCell) -> Cell:
        """Return `cell` as a plain cell, or raise `ThinwallError` if it is off the map."""
        box = self._editable.box
        if not box.holds(cell := as_cell(cell)):
            raise ThinwallError(
                f"The cell {quoted(cell)} is off a map of {box.width}x{box.height}."
            )
        return cell


_THINGS_FIELDS = "kind", "at", "opens"


def edit(level: Level, undo: bool = True) -> Draft:
    """Return a draft of a level, to change. The level itself stays as it is."""
    editable = EditableMap.copy_of(level)
    return Draft(editable, level.origin(), Random(f"edit:{level.seed}"), undo=undo)


class WatchedDraft(Draft):
    """A draft that keeps no undo, and gives a `watcher` the edits of each finished change."""

    def __init__(self, level: Level, watcher: Callable[[list[Edit]], None]) -> None:
        self.map = EditableMap.copy_of(level)
        """The live map: to read, never to change."""
        self.map.keep_scenery(level.scenery)
        super().__init__(self.map, level.origin(), Random(f"edit:{level.seed}"), undo=False)
        self._history.watchers.append(watcher)


def _clean_name(text: str) -> str:
    return normalised(as_text(_checked_name(text)))


def _checked_name(text: str) -> str:
    if not isinstance(text, str) or not normalised(as_text(text)):
        raise ThinwallError(f"Expected a name, not {quoted(text)}.")
    return text
