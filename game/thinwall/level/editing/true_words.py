"""Freezing a draft so that the generator's words follow its map (rule 18).

New words are not edits. They are worked out from the map as it first was and as it is, so undoing
an edit brings back the old words by itself.
"""

from typing import Any

from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.editing.edits import Edit, SetPassage, SetRoom, Transfer, cells_touched
from thinwall.level.level import Level
from thinwall.level.model.room import Room
from thinwall.level.words.following import reworded


class TrueWords:
    def __init__(self, editable: EditableMap, origin: dict[str, Any]) -> None:
        self._map, self._origin = editable, origin
        self._first = self._latest = editable.level(**origin)
        self._words: dict[int, Room] = {}
        """The rooms whose words have had to change, with their new ones."""
        # What has been touched since a level was last made. Only those rooms are looked at again.
        self._cells: set[Cell] = set()
        self._rooms: set[int] = set()

    def record(self, edit: Edit) -> None:
        """Note the rooms and the cells whose words an edit may have made untrue."""
        if isinstance(edit, SetRoom):
            self._rooms.update(room.id for room in edit if room)
            if edit.before and not edit.after and edit.before.id not in self._first.rooms_by_id:
                self._rooms.discard(edit.before.id)  # it came and went
        elif isinstance(edit, Transfer):
            self._rooms.update((edit.before, edit.after))
        if not isinstance(edit, SetPassage):
            self._cells.update(cells_touched(edit))

    def level(self) -> Level:
        """Freeze the map as a level whose generated words are true of it."""
        ids = self._rooms | self._rooms_at_the_cells()
        level = self._map.level(**self._origin)
        self._words = {id: room for id, room in self._words.items() if id not in ids}
        self._words |= reworded(self._first, level, ids)
        self._latest = level
        self._cells = set()
        self._rooms = set()
        return level.with_words(self._words)

    def _rooms_at_the_cells(self) -> set[int]:
        """Return the ids of the rooms at or beside the edited cells."""
        if not self._cells:
            return set()
        editable = self._map
        cells = Region(filter(editable.box.holds, self._cells))
        ids = editable.owners(cells | cells.fringe(editable.floor))
        # A solid thing is in no room, but appears to be in one, and an edit may change which.
        for cell in editable.with_solids_beside(self._cells):
            seats = {self._latest.seat(cell), editable.seat(cell)}
            if len(seats) > 1 or cell in self._cells:
                ids |= seats
        return ids
