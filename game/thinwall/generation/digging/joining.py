"""The ways of joining two places: a hallway, a longer room, or a gate."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import heapify, heappop, heappush
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.build import LAST_FEW, Build, Misfit
from thinwall.generation.digging.lanes import keep_a_lane_to
from thinwall.generation.digging.route import Goals, Route
from thinwall.generation.digging.routes import closest_cells, narrow_route, nearest_route
from thinwall.generation.digging.wide_doorways import dig_wide_hallway, open_wide_doorway
from thinwall.generation.digging.winding import wound
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.mutable_region import MutableRegion
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step

SHORT = 2  # cells. A hallway of no more has one door at most.
_SURPRISES = 0.33  # the share of gates that lead far off, where there is such a place
_OUT_OF_SIGHT = 16  # cells


def join(build: Build, source: Region, goals: Goals, rng: Random) -> tuple[Step, list[int]]:
    """Join `source` to the closest of `goals`. Return the step, and the ids of the rooms joined."""
    if build.recipe.join != "gates":
        route = nearest_route(build, source, goals, rng)
        if not route and build.widths.least > 1:
            if rooms := _reach_out_widely(build, source, goals, rng):
                return build.step("Widened a room until it touched another"), rooms
            route = nearest_route(build, source, goals, rng, find=narrow_route)
        if route:
            return dig(build, route, rng)
        if build.attempts_left >= LAST_FEW:  # wide hallways have boxed it in
            raise Misfit
    elif not goals.only and rng.random() < _SURPRISES:
        goals = _goals_out_of_sight(build, source, goals, rng)
    a, b = closest_cells(build, source, goals, rng)
    open_gate(build, a, b, rng)
    return build.step("Opened a gate"), [build.owner(a), build.owner(b)]


def _goals_out_of_sight(build: Build, source: Region, goals: Goals, rng: Random) -> Goals:
    """Narrow the goals to a random patch of floor far from `source`, if there is any."""
    box = source.box
    area = build.area(box.grown(2 * _OUT_OF_SIGHT))
    usable = goals.among(area & build.floor) - build.claims.closed - build.hallways
    far = usable - usable.within(box.grown(_OUT_OF_SIGHT))
    return goals._replace(only=far.within(Box.at(far.pick(rng)).grown(3))) if far else goals


def _reach_out_widely(build: Build, source: Region, goals: Goals, rng: Random) -> list[int]:
    """Open a wide doorway from `source` to a goal too near for a hallway. Return the rooms' ids."""
    width = build.widths.least
    grown = {id: build.rooms[id] for id in build.ordinary if not build.rooms[id].vault}
    for here in (grown[id] for id in sorted(build.owners(source) & grown.keys())):
        near = build.area(here.ground.box.grown(2 * width)) & build.floor
        for id in sorted(build.owners(goals.among(near - source)) & grown.keys()):
            if open_wide_doorway(build, here, grown[id], width, 4 * width, rng) is not None:
                return [here.id, id]
    return []


def open_gate(build: Build, a: Cell, b: Cell, rng: Random) -> int:
    """Open a gate between two cells, keep a lane to each, and return the passage's id."""
    for cell in a, b:
        keep_a_lane_to(build, cell, rng)
    return build.open(a, b, "gate")


def dig(build: Build, route: Route, rng: Random, purpose: str = "") -> tuple[Step, list[int]]:
    """Dig a route as a hallway, a branch of one, or part of the room at its end.

    Return the step, and the ids of the rooms joined. The last passage opened is at the start.
    """
    reaching = can_reach_out(build, route)
    route = route if reaching else wound(build, route, rng)
    first = route.path[0]
    path = route.ground
    source, goal = build.rooms[build.owner(route.a)], build.rooms[build.owner(route.b)]
    bridge = path & build.open_terrain
    caption = f"{'Built a bridge' if bridge else 'Dug a hallway'} of {counted(len(path), 'cell')}"
    if reaching:
        build.transfer(path, None, goal)
        for other in sorted(
            build.ordinary_beside(goal.id) - build.graph.neighbours([goal.id]) - {source.id}
        ):
            edges = path.edges_to(build.rooms[other].ground)
            build.open_doorway(*(build.clear_place(edges, rng) or edges[0]), rng)
        build.open_doorway(route.a, first, rng, may_shut=first not in bridge)
        build.lay("bridge", bridge)
        caption = "Widened a room until it touched another"
    elif goal.hallway:
        build.transfer(path, None, goal)
        _open_first_end(build, route, rng)
    else:
        dig_hallway(build, route, rng)
    return build.step(caption + purpose), [source.id, build.owner(first), goal.id]


def dig_hallway(build: Build, route: Route, rng: Random) -> tuple[int, int]:
    """Make a route a hallway of its own. Return the ids of the passages at its start and end."""
    if route.mouths:
        return dig_wide_hallway(build, route, rng)
    last = route.path[-1]
    build.add_room(route.ground, "hallway", "hallway")
    far = build.open_doorway(last, route.b, rng, may_shut=last not in build.open_terrain)
    build.claims.closed |= Region([last])
    return _open_first_end(build, route, rng), far


def _open_first_end(build: Build, route: Route, rng: Random) -> int:
    """Open the doorway at a route's start, bridge its open terrain, and return the passage's id."""
    first = route.path[0]
    may_shut = first not in build.open_terrain and len(route.path) > SHORT
    build.claims.closed |= Region([first])
    id = build.open_doorway(route.a, first, rng, may_shut)
    build.lay("bridge", route.ground & build.open_terrain)
    return id


def can_reach_out(build: Build, route: Route) -> bool:
    """Tell whether the room at the route's end should take its cells, in place of a hallway."""
    source = build.owner(route.a)
    goal = build.rooms[build.owner(route.b)]
    burrowing = build.recipe.join == "rooms"
    joined = build.graph.neighbours([goal.id])
    if (
        route.mouths
        or not goal.ordinary
        or goal.vault
        or source in joined
        or (len(route.path) > 1 and not burrowing)
    ):
        return False
    # Each other room that it then touches needs a passage: fine only in a warren with no locks yet.
    others = build.owners(route.ground.fringe(build.floor)) - joined - {source, goal.id}
    return not others or (
        burrowing and not build.openers and not any(build.rooms[id].vault for id in others)
    )


class Networks:
    """Groups of rooms that are being merged into one.

    The smallest group always reaches out to its closest neighbour. That gives a minimum spanning
    tree, and the search never has to start from the one big group.
    """

    def __init__(self, build: Build, groups: Iterable[list[int]]) -> None:
        self._build = build
        self._members = {group[0]: group for group in groups}
        self._leader = {id: leader for leader, group in self._members.items() for id in group}
        self._grounds: dict[int, MutableRegion] = defaultdict(MutableRegion)
        for id, leader in self._leader.items():
            self._grounds[leader] |= build.rooms[id].ground
        self._queue = [(len(group), leader) for leader, group in self._members.items()]
        heapify(self._queue)

    def smallest_in_turn(self) -> Iterator[Region]:
        """Yield the ground of whichever group is smallest, until one group is left."""
        while len(self._members) > 1:
            size, leader = heappop(self._queue)
            if len(self._members.get(leader, ())) == size:
                yield self._grounds[leader]

    def merge(self, ids: list[int]) -> None:
        """Merge the groups that hold these rooms, which may be new or have grown."""
        leaders = sorted({self._leader.setdefault(id, id) for id in ids})
        *smaller, largest = sorted((self._members.pop(id, [id]) for id in leaders), key=len)
        ground = self._grounds[largest[0]]
        for id in ids:
            ground |= self._build.rooms[id].ground
        for group in smaller:
            largest += group
            ground |= self._grounds.pop(group[0], Region())
            self._leader.update(dict.fromkeys(group, largest[0]))
        self._members[largest[0]] = largest
        heappush(self._queue, (len(largest), largest[0]))

    @property
    def caption(self) -> str:
        """Return a step's caption that says how many groups remain."""
        left = len(self._members)
        return f"{left} suites remain" if left > 1 else "All suites are joined"
