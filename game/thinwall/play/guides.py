"""Walking by itself: to a cell that was clicked, or through every room."""

from collections import deque

from thinwall.cavern.grid import Cell
from thinwall.cavern.search import shortest
from thinwall.play.walk import Move, Walk


class Guide:
    """Leads a walk along a route, through the same moves as the keys."""

    def __init__(self, walk: Walk, route: list[Cell]) -> None:
        self.walk = walk
        self.route = deque(route)

    def advance(self) -> Move:
        move = self.walk.follow(self.route.popleft())
        if not move.moved:
            self.route.clear()
        return move


class Tour(Guide):
    """Goes to the middle of the nearest room not yet entered, until none is left, then the exit."""

    def __init__(self, walk: Walk) -> None:
        super().__init__(walk, [])
        level = walk.level
        self._middles = {level.grid.index(room.centre) for room in level.rooms}
        self._plan()

    def advance(self) -> Move:
        move = super().advance()
        if move.moved and not self.route:
            self._plan()
        return move

    @property
    def complete(self) -> bool:
        return len(self.walk.entered) == len(self.walk.level.rooms) and self.walk.on_stairs

    def _plan(self) -> None:
        level, entered = self.walk.level, self.walk.entered

        def goals(ring: set[int]) -> set[int]:
            if len(entered) == len(level.rooms):
                return ring & {level.grid.index(level.exit)}
            return {index for index in ring & self._middles if level.owners[index] not in entered}

        path = shortest(level.grid.index(self.walk.position), goals, level.ahead) or []
        self.route.extend(map(level.grid.cell, path[1:]))
