"""Walking by itself: to a cell that was clicked, or through every room."""

from collections import deque
from itertools import islice, product
from math import dist, floor

from thinwall.geometry.grid import DIRECTIONS, Cell, touch, towards
from thinwall.level.model.passage import Passage
from thinwall.level.proof.solve import lock_places, walk_to_solve_chamber
from thinwall.level.rules import routes
from thinwall.level.rules.pushing import board_of
from thinwall.level.rules.tools import LONGEST_GAP, use_towards
from thinwall.play.walking.move import Move
from thinwall.play.walking.walk import Walk

_DOOR_DEPTH = 0.33  # how far a door or a crack is drawn to each side of its edge, in cells


def door_at(walk: Walk, x: float, y: float) -> Passage | None:
    """Return the shut door seen at a point, or the doorway into the unseen cell there, if any."""
    cell = floor(x), floor(y)

    def distance_to(door: Passage) -> float:
        ax, ay = door.a
        bx, by = door.b
        return abs(y - max(ay, by)) if ax == bx else abs(x - max(ax, bx))

    def pointed_at(door: Passage) -> bool:
        sides = door.ends
        shows = sides in walk.noticed if door.traits.secret else not walk.seen.isdisjoint(sides)
        return shows and (distance_to(door) <= _DOOR_DEPTH or cell not in walk.seen)

    doorways = (
        way
        for way in walk.level.passages_at(cell)
        if way.edge and (way in walk.shut or way in walk.locked or cell not in walk.seen)
    )
    return min(filter(pointed_at, doorways), key=distance_to, default=None)


def route_through(walk: Walk, door: Passage) -> list[Cell]:
    """Return the shortest known route that ends by stepping through `door`, or [] if none."""
    both = (
        [*route, door.beyond(side)]
        for side in door.ends
        if (route := walk.route_to(side)) or side == walk.position
    )
    return min(both, key=len, default=[])


def route_to_point(walk: Walk, x: float, y: float) -> list[Cell]:
    """Return the route for a click at a point: through a door, or to a cell, piece or gem."""
    if door := door_at(walk, x, y):
        return route_through(walk, door)
    cell = floor(x), floor(y)
    return walk.route_to(cell) or _route_to_piece(walk, cell) or _route_to_use(walk, cell)


def _route_to_piece(walk: Walk, cell: Cell) -> list[Cell]:
    """Return the route up to the piece at `cell`, and into it if the route is a straight line."""
    chamber = walk.level.chamber_at(cell)
    here = walk.position
    if not chamber or board_of(chamber).bit(cell) not in walk.state.pieces_of(chamber):
        return []
    sides = {towards(cell, way) for way in DIRECTIONS} & board_of(chamber).ground
    route = walk.route_until(sides)
    way = here, *route, cell
    is_straight = any(len({step[axis] for step in way}) == 1 for axis in (0, 1))
    return [*route, cell] if is_straight and touch(way[-2], cell) else route


def _route_to_use(walk: Walk, cell: Cell) -> list[Cell]:
    """Return the route to where a tool could get at `cell`. Its last step is a bump."""
    here = walk.position
    has_prize = any(it.traits.freed_by for it in walk.level.things_at(cell))
    if touch(here, cell):
        return [cell]
    found = []
    for steps, (across, down) in product(range(1, LONGEST_GAP + 2), DIRECTIONS):
        start = cell[0] - across * steps, cell[1] - down * steps
        use = use_towards(walk.level, start, (across, down))
        if (
            use
            and use.end == cell
            and cell in walk.seen
            and (has_prize or walk.inventory.has(use.tool))
        ):
            route = walk.route_to(start)
            if route or start == here:
                found.append([*route, towards(start, (across, down))])
    return min(found, key=len, default=[])


class Guide:
    """Leads a walk along a route, through the same moves as the keys."""

    stops_for_snuffers = True

    def __init__(self, walk: Walk, route: list[Cell]) -> None:
        self.walk = walk
        self.route = deque(route)
        self.why_stopped = ""
        """What to tell the player, if the route was dropped and no move says why."""

    def advance(self) -> Move:
        """Take the route's next step, and drop the rest if it is blocked or a snuffer is near."""
        move = self.walk.follow(self.route.popleft())
        if not move.moved:
            self.route.clear()
        self._stop_short_of_snuffers(move)
        return move

    def _stop_short_of_snuffers(self, move: Move) -> None:
        """Drop the route if a snuffer has just woken, or is awake and near its next steps."""
        if self.stops_for_snuffers and (stakes := self.walk.stakes):
            ahead = list(islice(self.route, 1, 3))
            is_in_the_way = any(dist(at, cell) <= 1 for at in stakes.chasing for cell in ahead)
            if is_in_the_way and not move.woke:  # its waking has a message of its own
                self.why_stopped = "A snuffer is in the way."
            if is_in_the_way or move.woke:
                self.route.clear()


class Tour(Guide):
    """Goes to the nearest key, chamber, or middle of a room not yet entered, then the exit."""

    stops_for_snuffers = False

    def __init__(self, walk: Walk) -> None:
        super().__init__(walk, [])
        chambers = walk.level.chambers
        self._middles = {
            chambers[room.id].needed[0] if room.id in chambers else room.centre: room.id
            for room in walk.level.rooms
        }
        self._keys = lock_places(walk.level)
        for chamber in chambers.values():
            walk.put_back(chamber)
        self._choose_route()

    def advance(self) -> Move:
        """Take the route's next step, and at its end choose the next route."""
        move = super().advance()
        if move.moved and not self.route:
            self._choose_route()
        return move

    @property
    def complete(self) -> bool:
        return len(self.walk.entered) == len(self.walk.level.rooms) and self.walk.on_stairs

    def _choose_route(self) -> None:
        walk = self.walk

        def is_target(cell: Cell) -> bool:
            if cell in self._keys and self._keys[cell] not in walk.held:
                return True
            return cell in self._middles and self._middles[cell] not in walk.entered

        if pushing := walk_to_solve_chamber(walk.level, walk.state):
            self.route.extend(pushing)
            return
        goal = {walk.level.exit} if len(walk.entered) == len(walk.level.rooms) else is_target
        found = (routes.route(walk.level, walk.state, it, walk.locked) for it in (goal, is_target))
        self.route.extend(next(filter(None, found), [])[1:])
