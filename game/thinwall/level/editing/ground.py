"""Adding floor and taking it away, so that each room stays in one piece."""

from collections import Counter
from collections.abc import Callable

from thinwall.common.errors import ThinwallError
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.editing.edits import Edit, SetPassage, SetRoom, SetTerrain, Transfer
from thinwall.level.model.room import ROCK, Room


class GroundEditor:
    def __init__(self, editable: EditableMap, make: Callable[[Edit], None]) -> None:
        self._map, self._make = editable, make

    def add_floor(self, cells: Region, room: int | None = None) -> None:
        """Make these cells floor. Each piece joins `room`, one that it touches, or a new one."""
        for piece in cells.pieces():
            touched = self.rooms_beside(piece)
            if room is not None and room not in touched:
                raise ThinwallError(f"The cell {piece.first} would not be joined to room {room}.")
            taker = room or next(iter(touched), None) or self._add_empty_room_for(piece)
            self._make(Transfer(piece, ROCK, taker))

    def rooms_beside(self, cells: Region) -> list[int]:
        """Return the ids of the rooms that touch `cells`: most contact first, secret rooms last."""
        rooms = self._map.rooms
        counts = Counter(map(self._map.owner, cells.fringe(self._map.floor)))
        return sorted(counts, key=lambda id: (rooms[id].secret, -counts[id], id))

    def take_floor(self, cells: Region) -> None:
        """Make these cells rock. They must have no passage. A room cut in two becomes two."""
        editable = self._map
        for id in sorted(editable.owners(cells) - {ROCK}):
            nests = [it for it in sorted(editable.touching(id)) if editable.rooms[it].host == id]
            self._make(Transfer(cells & editable.rooms[id].ground, id, ROCK))
            pieces = sorted(editable.rooms[id].ground.pieces(), key=len, reverse=True)
            for piece in pieces[1:]:
                self.split_off(piece, editable.rooms[id])
            if not pieces:
                self._make(SetRoom(editable.rooms[id], None))
            for nest in nests:
                self._rehost_if_parted(editable.rooms[nest])

    def clear_terrain(self, cells: Region) -> None:
        for name, laid in list(self._map.terrain.items()):
            if there := cells & laid:
                self._make(SetTerrain(there, name, None))

    def passage_ids_at(self, cell: Cell) -> list[int]:
        editable = self._map
        if editable.flat.grid.number(cell) not in editable.flat.ways:
            return []
        ways = editable.graph.ways_from(editable.owner(cell))
        return [way.id for way in ways if cell in editable.passages[way.id].ends]

    def _add_empty_room_for(self, piece: Region) -> int:
        """Add a room with no cells yet, with the shape that suits `piece`, and return its id."""
        box = piece.box
        shape = "rectangle" if len(piece) == box.width * box.height else "cave"
        room = Room(self._map.next_room_id, shape, "room")
        self._make(SetRoom(None, room))
        return room.id

    def split_off(self, piece: Region, old: Room) -> None:
        """Make a new, nameless room of a piece of `old`, with the passages that end in it."""
        editable = self._map
        role = "room" if old.lair else old.role
        new = Room(editable.next_room_id, old.shape, role, host=old.host)
        ways = [way for way in editable.graph.ways_from(old.id) if way.cell in piece]
        passages = {way.id: editable.passages[way.id] for way in ways}
        self._make(SetRoom(None, new))
        for id, passage in passages.items():
            self._make(SetPassage(id, passage, None))
        self._make(Transfer(piece, old.id, new.id))
        for id, passage in passages.items():
            self._make(SetPassage(id, None, passage))

    def _rehost_if_parted(self, nest: Room) -> None:
        """Give a nest that no longer touches its host another neighbour as host, or none."""
        if nest.host not in (beside := self.rooms_beside(nest.ground)):
            self._make(SetRoom(nest, nest.but(host=next(iter(beside), None))))
