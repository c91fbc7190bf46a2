"""Shortest walks over the room graph, for deciding where locks and shortcuts go."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from thinwall.generation.build import Build
from thinwall.geometry.grid import Cell
from thinwall.level.model.room_graph import Way

_FAR = 1 << 30
_NO_WAY = Way(-1, 0, 0, (0, 0))


class Walks(NamedTuple):
    steps: dict[int, int]
    """The length of the walk to each room reached, nearest first."""
    last_ways: dict[int, Way]

    def to(self, room: int) -> list[Way]:
        """Return the ways of the shortest walk to `room`, in order."""
        ways = []
        while way := self.last_ways.get(room):
            ways.append(way)
            room = way.room
        return ways[::-1]


class Walker:
    """Walks from the middle of one room to the middle of the next. It avoids secret rooms."""

    def __init__(self, build: Build) -> None:
        self._build = build
        self._middles: dict[int, Cell] = {}
        self.lengths: dict[int, int] = {}
        """For each passage's id, roughly the steps between the middles of its two rooms."""
        self.rooms: dict[int, None] = {}
        """The ids of the rooms that it can walk into."""
        self._measured = 0
        self.measure_new_passages()

    def measure_new_passages(self) -> None:
        """Record the walk through each passage made since the last call, but for secret rooms'."""
        build = self._build
        for id in range(self._measured, build.next_passage_id):
            passage = build.passages[id]
            a, b = build.owner(passage.a), build.owner(passage.b)
            if not build.rooms[a].secret and not build.rooms[b].secret:
                length = self._steps_to(a, passage.a) + 1 + self._steps_to(b, passage.b)
                self.lengths[id] = length
                self.rooms[a] = self.rooms[b] = None
        self._measured = build.next_passage_id

    def ways_from(self, room: int) -> list[Way]:
        """Return a room's ways out, but only those whose passages have been measured."""
        return [way for way in self._build.graph.ways_from(room) if way.id in self.lengths]

    def walks(
        self,
        starts: Iterable[int],
        may_take: Callable[[Way], object] | None = None,
        goal: int = 0,
        most_rooms: int = _FAR,
    ) -> Walks:
        """Find the shortest walks from any of `starts`, until `goal` or `most_rooms` is reached."""
        walks = Walks({}, {})
        lengths = self.lengths
        ways_from = self._build.graph.ways_from
        steps, last_ways = walks
        queue: list[tuple[int, int, Way]] = [(0, room, _NO_WAY) for room in sorted(starts)]
        while queue and len(steps) < most_rooms and goal not in steps:
            so_far, room, last = heappop(queue)
            if room in steps:
                continue
            steps[room] = so_far
            if so_far:
                last_ways[room] = last
            for way in ways_from(room):
                if (
                    way.onward not in steps
                    and way.id in lengths
                    and (not may_take or may_take(way))
                ):
                    heappush(queue, (so_far + lengths[way.id], way.onward, way))
        return walks

    def _steps_to(self, id: int, cell: Cell) -> int:
        """Return roughly how many steps lie between the middle of room `id` and a cell of it."""
        room = self._build.rooms[id]
        if room.hallway:
            return room.size // 2
        if id not in self._middles:
            left, top, right, bottom = room.ground.box
            self._middles[id] = (left + right) // 2, (top + bottom) // 2
        x, y = self._middles[id]
        return abs(cell[0] - x) + abs(cell[1] - y)
