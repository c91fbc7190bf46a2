"""Lookups that work on any map, finished or being edited. The rules use only these."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.values import expect
from thinwall.geometry.grid import AnyCell, Box, Cell, as_cell
from thinwall.level.model.doorway import Doorway, doorway_of
from thinwall.level.model.flat import Flat
from thinwall.level.model.kinds import Kind
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import ROCK, AnyRoom, Room, id_of
from thinwall.level.model.scenery import Scenery


class BaseMap:
    width: int
    height: int

    if TYPE_CHECKING:  # A layout works these out when asked, and an editable map keeps them.

        @property
        def box(self) -> Box: ...
        @property
        def flat(self) -> Flat: ...
        @property
        def scenery(self) -> Scenery: ...
        @property
        def rooms_by_id(self) -> Mapping[int, Room]: ...

    def owner(self, cell: Cell) -> int:
        """Return the id of the room at `cell`, or 0 where there is no floor."""
        x, y = cell
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.flat.owners[(y + 1) * (self.width + 2) + x + 1]
        return ROCK

    def room_at(self, cell: AnyCell) -> Room | None:
        return self.rooms_by_id.get(self.owner(as_cell(cell)))

    def room(self, id: AnyRoom) -> Room:
        """Return the room with this id, or with this room's id, or raise `ThinwallError`."""
        if (room := self.rooms_by_id.get(id if type(id) is int else id_of(id) or ROCK)) is None:
            raise ThinwallError(f"The level has no room {quoted(id)}.")
        return room

    def seat(self, cell: Cell) -> int:
        """Return the id of the room that `cell` appears to be part of, or `OPEN`, or `ROCK`.

        Open terrain at the map's edge runs on beyond it.
        """
        x, y = cell
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.scenery.seats[(y + 1) * (self.width + 2) + x + 1]
        return min(ROCK, self.scenery.seats[self._nearest_cell_number(cell)])

    def terrain_kind(self, cell: Cell) -> Kind | None:
        """Return a cell's terrain, or None. Open terrain at the map's edge runs on beyond it."""
        x, y = cell
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.scenery.terrain[(y + 1) * (self.width + 2) + x + 1]
        kind = self.scenery.terrain[self._nearest_cell_number(cell)]
        return kind if kind and kind.open else None

    def terrain_at(self, cell: AnyCell) -> str:
        """Return the name of the cell's terrain, or "floor" or "rock"."""
        if not self.box.holds(cell := as_cell(cell)):
            return "rock"
        kind = self.terrain_kind(cell)
        return kind.name if kind else "floor" if self.seat(cell) else "rock"

    def passages_at(self, cell: Cell) -> list[Passage]:
        ways = self.flat.ways.get(self.flat.grid.number(cell), ()) if self.owner(cell) else ()
        return [passage for _, passage in ways]

    def passage_between(self, a: AnyCell, b: AnyCell) -> Passage | None:
        a, b = as_cell(a), as_cell(b)
        return next((way for way in self.passages_at(a) if way.beyond(a) == b), None)

    def doorway(self, passage: Passage) -> Doorway:
        """Return the doorway made of `passage` and the like passages side by side with it."""
        return doorway_of(expect(passage, Passage), self.passage_between, self.owner)

    def gate_at(self, cell: AnyCell) -> Passage | None:
        return next((way for way in self.passages_at(as_cell(cell)) if way.traits.leaps), None)

    def _nearest_cell_number(self, cell: Cell) -> int:
        x, y = min(max(cell[0], 0), self.width - 1), min(max(cell[1], 0), self.height - 1)
        return self.flat.grid.number((x, y))
