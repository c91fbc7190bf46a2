"""Walking by itself: to a cell that was clicked, or through every room."""

from collections import deque
from math import floor

from thinwall.cavern.room import Passage
from thinwall.geometry.grid import Cell
from thinwall.geometry.search import shortest
from thinwall.play.walk import Move, Walk

_DOOR_DEPTH = 0.33  # how far a door or a crack is drawn to each side of its edge, in cells


def door_at(walk: Walk, x: float, y: float) -> Passage | None:
    """The shut door that the player sees at a point, or knows to lie just before an unseen one."""
    cell = floor(x), floor(y)

    def depth(door: Passage) -> float:
        (ax, ay), (bx, by) = door.a, door.b
        return abs(y - max(ay, by)) if ax == bx else abs(x - max(ax, bx))

    def pointed_at(door: Passage) -> bool:
        sides = door.a, door.b
        shows = walk.sees_tell(sides) if door.kind == "secret" else not walk.seen.isdisjoint(sides)
        return shows and (depth(door) <= _DOOR_DEPTH or cell not in walk.seen)

    shut = (way for way in walk.level.passages_at(cell) if way.shuts and way not in walk.opened)
    return min(filter(pointed_at, shut), key=depth, default=None)


def route_through(walk: Walk, door: Passage) -> list[Cell]:
    """To the nearer side of a door, and through it."""
    routes = (
        [*route, door.beyond(side)]
        for side in (door.a, door.b)
        if (route := walk.route_to(side)) or side == walk.position
    )
    return min(routes, key=len, default=[])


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
