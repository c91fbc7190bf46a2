"""Stages of a user's own. They run last, each on a small view of the draft."""

from collections.abc import AsyncGenerator, Callable, Coroutine, Generator, Iterable
from dataclasses import replace
from random import Random

from thinwall.common.errors import ThinwallError, quoted, unknown
from thinwall.common.values import expect
from thinwall.common.wording import as_text, plain
from thinwall.generation.build import Build
from thinwall.geometry.grid import AnyCell, Box, Cell, as_cell
from thinwall.geometry.region import Region
from thinwall.level.editing.edits import Edit, SetPassage, SetRoom, SetTerrain, SetThing, Transfer
from thinwall.level.level import Level
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import ROCK, AnyRoom
from thinwall.level.model.things import Thing


class Draft:
    """What a stage of your own is given. Once the stage returns, the level is verified."""

    def __init__(self, whole: Build, freeze: Callable[[], Level], rng: Random) -> None:
        self._draft, self._freeze = whole, freeze
        self._level: Level | None = None
        self.rng = rng
        """Draw chance only from this, so that a seed always gives the same level."""

    @property
    def level(self) -> Level:
        """The level as it stands. Its rooms already have their final ids."""
        self._level = self._level or self._freeze()
        return self._level

    def free_cells(self, room: AnyRoom) -> list[Cell]:
        """Bare floor with more of its room on all eight sides, where even a solid thing can go."""
        whole, id = self._draft, self.level.room(room).id
        taken = {
            *(it.at for it in whole.things.values()),
            *(cell for it in whole.passages.values() for cell in it.ends),
            *whole.notes.stairs,
        }
        bare = whole.rooms[id].ground - Region.union(whole.terrain.values())
        return [
            cell
            for cell in bare
            if cell not in taken
            and all(whole.owner(near) == id for near in Box.at(cell).grown(1).cells())
        ]

    def place(self, kind: str, cell: AnyCell, opens: str | None = None) -> Thing:
        """Any kind that the game does not know is a marker of your own."""
        thing = Thing(_name(kind), self._on_map(cell), None if opens is None else _name(opens))
        if thing.traits.solid:
            self._take_floor([thing.at])
        self._make(SetThing(self._draft.next_thing_id, None, thing))
        return thing

    def lay(self, terrain: str, cells: Iterable[AnyCell]) -> None:
        """Open terrain takes its cells out of their rooms. Any other goes on floor."""
        if (name := _name(terrain)) not in TERRAIN:
            raise unknown("terrain", terrain, TERRAIN)
        ground = Region(map(self._on_map, expect(cells, Iterable)))  # type: ignore[type-abstract]
        for before, laid in list(self._draft.terrain.items()):
            if laid & ground:
                self._make(SetTerrain(laid & ground, before, None))
        if TERRAIN[name].open:
            self._take_floor(ground)
        self._make(SetTerrain(ground, None, name))

    def set_passage(self, passage: Passage) -> None:
        """In place of the one between the same two cells, or else as one more."""
        ends, passages = set(map(self._on_map, expect(passage, Passage).ends)), self._draft.passages
        passage = replace(passage, lock=None if passage.lock is None else _name(passage.lock))
        number = next(
            (n for n, it in passages.items() if set(it.ends) == ends), self._draft.next_passage_id
        )
        self._make(SetPassage(number, passages.get(number), passage))

    def describe(
        self, room: AnyRoom, name: str | None = None, description: str | None = None
    ) -> None:
        before = self._draft.rooms[self.level.room(room).id]
        words = {"name": name, "description": description}
        given = {key: as_text(expect(text, str)) for key, text in words.items() if text is not None}
        self._make(SetRoom(before, before.but(**given)))

    def fall_short(self, sentence: str) -> None:
        """Say what did not fit. It joins `level.shortfalls`."""
        self._draft.shortfalls.append(as_text(expect(sentence, str)))
        self._level = None

    def _on_map(self, cell: AnyCell) -> Cell:
        if not self._draft.box.holds(cell := as_cell(cell)):
            raise ThinwallError(f"The cell {quoted(cell)} is off the map.")
        return cell

    def _take_floor(self, cells: Iterable[Cell]) -> None:
        ground = Region(cells)
        for id in sorted(self._draft.owners(ground) - {ROCK}):
            self._make(Transfer(ground & self._draft.rooms[id].ground, id, ROCK))

    def _make(self, edit: Edit) -> None:
        self._draft.make(edit)
        self._level = None


OwnStage = Callable[[Draft], object]


def run(stage: OwnStage, view: Draft, name: str) -> None:
    """A stage that yields is run to its end. Calling one only prepares it."""
    result = stage(view)
    if isinstance(result, Coroutine):
        result.close()  # or Python warns that it was never awaited
    if isinstance(result, Coroutine | AsyncGenerator):
        raise ThinwallError(f"The stage {name} is async. Define it with a plain def.")
    if isinstance(result, Generator):
        for _ in result:
            pass


def _name(text: str) -> str:
    if not isinstance(text, str) or not (name := plain(as_text(text))):
        raise ThinwallError(f"Expected a name, not {quoted(text)}.")
    return name
