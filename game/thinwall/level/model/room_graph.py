"""The one graph of rooms and the passages between them.

The generator, the proof and the library's questions all use it. Whether a way can be taken is
judged in rules/moves.py.
"""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from thinwall.geometry.grid import Cell
from thinwall.level.model.passage import Passage


class Way(NamedTuple):
    """A passage, as seen from one of its two rooms."""

    id: int
    """The passage's id."""
    room: int
    onward: int
    """The room beyond."""
    cell: Cell
    """The passage's cell in `room`."""


class RoomGraph:
    def __init__(self) -> None:
        self.passages: dict[int, Passage] = {}
        self._ways: dict[int, dict[int, Way]] = {}

    @classmethod
    def of(cls, passages: Iterable[Passage], room_of: Callable[[Cell], int]) -> "RoomGraph":
        graph = cls()
        for id, passage in enumerate(passages):
            graph.put(id, passage, room_of(passage.a), room_of(passage.b))
        return graph

    def ways_from(self, room: int) -> Collection[Way]:
        """Return the ways out of a room, in the order that they were opened."""
        ways = self._ways.get(room)
        return ways.values() if ways else ()

    def way(self, room: int, id: int) -> Way:
        return self._ways[room][id]

    def turned(self, way: Way) -> Way:
        """Return the same passage as seen from the room beyond."""
        return self._ways[way.onward][way.id]

    def neighbours(self, rooms: Iterable[int]) -> set[int]:
        """Return the ids of the rooms one passage from any of `rooms`, whatever bars it."""
        ways = self._ways
        return {way.onward for room in rooms if room in ways for way in ways[room].values()}

    def put(self, id: int, passage: Passage, room_a: int, room_b: int) -> None:
        """Add a passage, or change one that stays between the same two rooms."""
        self.passages[id] = passage
        self._ways.setdefault(room_a, {})[id] = Way(id, room_a, room_b, passage.a)
        self._ways.setdefault(room_b, {})[id] = Way(id, room_b, room_a, passage.b)

    def remove(self, id: int, rooms: Iterable[int]) -> None:
        del self.passages[id]
        for room in rooms:
            del self._ways[room][id]
            if not self._ways[room]:
                del self._ways[room]

    def renumber(self, new_ids: dict[int, int]) -> None:
        before = self._ways
        self._ways = {}
        for old, ways in before.items():
            if ways:
                room = new_ids[old]
                self._ways[room] = {
                    id: Way(id, room, new_ids[onward], cell)
                    for id, _, onward, cell in ways.values()
                }
