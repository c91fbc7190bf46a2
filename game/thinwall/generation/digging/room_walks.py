"""The draft as a graph of rooms, for deciding where locks and shortcuts go."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from thinwall.generation.draft import Draft
from thinwall.geometry.grid import Cell
from thinwall.level.model.passage import Passage

_FAR = 1 << 30


class Way(NamedTuple):
    """A passage, taken in one direction."""

    number: int
    room: int
    """Where it leads from."""
    onward: int
    length: int
    """Roughly how many steps it is from the middle of the one room to the middle of the other."""

    def turned(self) -> "Way":
        return Way(self.number, self.onward, self.room, self.length)


_NO_WAY = Way(-1, 0, 0, 0)


class Walks(NamedTuple):
    steps: dict[int, int]
    """For each room reached, nearest first."""
    last_ways: dict[int, Way]

    def to(self, room: int) -> list[Way]:
        ways = []
        while way := self.last_ways.get(room):
            ways.append(way)
            room = way.room
        return ways[::-1]


class Web:
    """Secret rooms are left out."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._middles: dict[int, Cell] = {}
        self.ways: dict[int, list[Way]] = {}
        self._known = 0
        self.catch_up()

    def catch_up(self) -> None:
        """Take in the passages that have been opened since."""
        draft = self._draft
        for number, passage in enumerate(draft.passages[self._known :], self._known):
            a, b = draft.owner(passage.a), draft.owner(passage.b)
            if not draft.rooms[a].secret and not draft.rooms[b].secret:
                length = self._from_middle(a, passage.a) + 1 + self._from_middle(b, passage.b)
                self.ways.setdefault(a, []).append(Way(number, a, b, length))
                self.ways.setdefault(b, []).append(Way(number, b, a, length))
        self._known = len(draft.passages)

    def passage(self, way: Way) -> Passage:
        return self._draft.passages[way.number]

    def walks(
        self,
        starts: Iterable[int],
        may_take: Callable[[Way], object],
        goal: int = 0,
        most_rooms: int = _FAR,
    ) -> Walks:
        """The shortest walks from any of `starts`, until `goal` or `most_rooms` is reached."""
        walks = Walks({}, {})
        steps, last_ways = walks
        queue: list[tuple[int, int, Way]] = [(0, room, _NO_WAY) for room in sorted(starts)]
        while queue and len(steps) < most_rooms and goal not in steps:
            so_far, room, last = heappop(queue)
            if room in steps:
                continue
            steps[room] = so_far
            if so_far:
                last_ways[room] = last
            for way in self.ways.get(room, ()):
                if way.onward not in steps and may_take(way):
                    heappush(queue, (so_far + way.length, way.onward, way))
        return walks

    def _from_middle(self, id: int, cell: Cell) -> int:
        room = self._draft.rooms[id]
        if room.hallway:
            return room.size // 2
        if id not in self._middles:
            left, top, right, bottom = room.ground.box
            self._middles[id] = (left + right) // 2, (top + bottom) // 2
        x, y = self._middles[id]
        return abs(cell[0] - x) + abs(cell[1] - y)
