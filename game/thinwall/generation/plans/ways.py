"""Make each planned way: a doorway where its rooms touch, or a hallway, or a gate."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from thinwall.generation.build import Build, Misfit
from thinwall.generation.digging.joining import dig_hallway, open_gate
from thinwall.generation.digging.lanes import roomy_floor, widths_to_try
from thinwall.generation.digging.locking import spare_a_door
from thinwall.generation.digging.route import Goals, Route
from thinwall.generation.digging.routes import Finder, find_route, narrow_route
from thinwall.generation.digging.wide_doorways import open_wide_doorway
from thinwall.generation.digging.winding import wound
from thinwall.generation.plans.notes import PlanSketch
from thinwall.generation.plans.placing import is_gate
from thinwall.generation.recipes.plan import Plan, PlannedWay
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room

_REACH = 2  # cells of rock that a room takes so as to touch another, unless it is a burrow


def make_planned_ways(build: Build, rng: Random) -> Iterator[Step]:
    """Make each planned way as a doorway, a hallway or a gate, the shortest first."""
    plan = build.targets.plan
    sketch = build.note(PlanSketch)
    assert plan
    for room in (build.rooms[sketch.room_ids[place]] for place in plan.secret):
        build.claims.closed -= (
            room.ground & build.claims.vault_doorways if room.vault else room.ground
        )
    gates = [way for way in plan.ways if way not in sketch.lines]
    if crossing := [way for way in gates if not is_gate(build, way)]:
        build.shortfalls += [
            _gate_shortfall_message(plan, way, "would have to cross another") for way in crossing
        ]
    for way in sorted(
        sketch.lines, key=lambda way: (_goes_last(build, way), _rock_on_line(build, way))
    ):
        line = sketch.lines.pop(way)
        if _join(build, plan, way, len(line), rng):
            yield build.step(f"Joined {plan.names(way.ends)}")
        elif way.kind and build.attempts_left:
            raise Misfit
        else:
            build.fall_short(_gate_shortfall_message(plan, way, "found no space"))
            gates.append(way)
    for way in gates:
        here, there = _rooms_of(build, way)
        if here.secret or there.secret or here.ground.edges_to(there.ground):
            raise Misfit
        id = open_gate(build, _gate_cell(build, here, there), _gate_cell(build, there, here), rng)
        build.alter(id, lock=way.lock, one_way=way.one_way, extras=way.extras)
        yield build.step(f"Opened a gate between {plan.names(way.ends)}")


def _gate_shortfall_message(plan: Plan, way: PlannedWay, why: str) -> str:
    return f"The way between {plan.names(way.ends)} {why}, so it is a gate."


def _rooms_of(build: Build, way: PlannedWay) -> tuple[Room, Room]:
    ids = build.note(PlanSketch).room_ids
    return build.rooms[ids[way.a]], build.rooms[ids[way.b]]


def _goes_last(build: Build, way: PlannedWay) -> bool:
    """Tell whether a way is a vault's secret one, which leaves the wide + to the other ways."""
    return way.kind == "secret" and any(room.vault for room in _rooms_of(build, way))


def _rock_on_line(build: Build, way: PlannedWay) -> int:
    """Return how many cells on the straight line of a planned way are not floor."""
    return len(build.note(PlanSketch).lines[way] - build.floor)


def _join(build: Build, plan: Plan, way: PlannedWay, distance: int, rng: Random) -> bool:
    """Make a planned way, and tell if it fitted. If it must be narrow, `widths` reports that."""
    to_come = Region.union(build.note(PlanSketch).lines.values())
    rooms = _rooms_of(build, way)
    narrow = build.widths.least == 1 or any(room.secret for room in rooms)
    if (
        (id := _wide_doorway(build, way, rng)) is None
        and narrow
        and way in build.note(PlanSketch).touching
    ):
        _reach_out(build, way, distance, to_come, rng)
    here, there = _rooms_of(build, way)
    if id is None and (edges := here.ground.edges_to(there.ground)):
        id = build.open_doorway(*(build.clear_place(edges, rng) or edges[0]), rng)
    if id is None:
        finders = (find_route, narrow_route) if build.widths.most > 1 else (find_route,)
        routes = (_find_route(build, here, there, distance, to_come, find, rng) for find in finders)
        if not (route := next(filter(None, routes), None)):
            return False
        ids = dig_hallway(build, wound(build, route, rng, _kept_rock(build, route, to_come)), rng)
        if way.kind == "arch":
            for id in ids:
                build.alter(id, kind="arch")
        id = ids[0] if _door_goes_first(plan, way) else ids[1]
    _fit_out(build, way, id)
    return True


def _wide_doorway(build: Build, way: PlannedWay, rng: Random) -> int | None:
    """Open a wide doorway if the way's rooms are near enough. Return its id, or None."""
    here, there = _rooms_of(build, way)
    for width in widths_to_try(build, rng):
        if width > 1 and not any(room.vault or room.secret for room in (here, there)):
            apart = width
            if way in build.note(PlanSketch).touching:
                apart = (5 if build.recipe.join == "rooms" else 2) * width
            if (id := open_wide_doorway(build, here, there, width, apart, rng)) is not None:
                return id
    return None


def _find_route(
    build: Build, here: Room, there: Room, distance: int, to_come: Region, find: Finder, rng: Random
) -> Route | None:
    """Return a route between two rooms, clear of the ways `to_come` if it can be; or None."""
    (x, y), (to_x, to_y) = here.centre, there.centre
    fewest_steps = abs(to_x - x) + abs(to_y - y)  # twice `distance`, on a diagonal
    limit = max(3 * distance // 2, 9 * fewest_steps // 8) + (30 if here.vault or there.vault else 8)
    ends = here.ground | there.ground
    width = build.widths.most
    area = build.area(ends.box.grown(limit // 2))
    lines, ends = area & to_come, area & ends
    # Lines crowd together near a busy room, so there a route may have to cross them.
    near_the_ends = (area.near(ends, reach) for reach in (0, 4, 12, limit))
    for avoid in chain([area.near(lines, width)], (lines - near for near in near_the_ends)):
        goals = Goals(there.ground, avoid=avoid)
        for shy in True, False:
            if route := find(build, here.ground, goals, limit, rng, shy):
                return route
    return None


def _kept_rock(build: Build, route: Route, to_come: Region) -> Region:
    """Return the rock that a winding hallway must leave for the ways to come."""
    area = build.area(Region(route.path).box.grown(8))
    return area.near(area & to_come, 1 + route.width) - route.ground


def _reach_out(build: Build, way: PlannedWay, distance: int, to_come: Region, rng: Random) -> None:
    """Widen one room of a way until it touches the other, and no third, if there is space."""
    here, there = sorted(_rooms_of(build, way), key=lambda room: (room.secret, room.size))
    burrowing = build.recipe.join == "rooms"
    area = build.area(Region.union([here.ground, there.ground]).box.grown(3))
    others = (area & build.floor) - here.ground - there.ground
    avoid = area.near(others) | area & to_come | area - area.inner()
    if not burrowing:
        avoid |= area & build.open_terrain
    limit = distance + 4 if burrowing else _REACH
    goals = Goals(there.ground, avoid=avoid)
    if here.ground.edges_to(there.ground) or not (
        route := narrow_route(build, here.ground, goals, limit, rng)
    ):
        return
    path = area.among(route.path)
    flesh = area.near(path) - area.near(others | area & to_come, 2) - build.claims.walled
    flesh -= area & build.floor | area & build.open_terrain | area & build.claims.rim
    if not burrowing:
        flesh = flesh.beside(area & here.ground)
    elif len(path) > _REACH:
        flesh -= (flesh - flesh.beside(path)).thinned(rng, 1)
    own = area & here.ground
    build.transfer((own | path | flesh).piece(own) - own, None, here)
    build.lay("bridge", path & build.open_terrain)


def _door_goes_first(plan: Plan, way: PlannedWay) -> bool:
    """Tell whether a hallway's door goes at `way.a`: a drop's top, or the room further in."""
    if plan.secret.intersection(way.ends):
        return way.a in plan.secret
    return way.one_way or plan.steps[way.a] > plan.steps[way.b]


def _fit_out(build: Build, way: PlannedWay, id: int) -> None:
    """Give passage `id` the kind, lock and extras of its way. Both must lead the same way."""
    plan = build.targets.plan
    kind = way.kind
    assert plan
    if not kind and way.lock:
        openers = (it for room in plan.rooms for it in room.holds if it.opens == way.lock)
        kind = "door" if next(openers).traits.carried else "arch"
    kind = kind or ("arch" if way.one_way else build.passages[id].kind)
    build.alter(id, kind=kind, lock=way.lock, one_way=way.one_way, extras=way.extras)
    if build.passages[id].has_leaf:
        spare_a_door(build, id)


def _gate_cell(build: Build, room: Room, other: Room) -> Cell:
    """Return an unused cell of `room` for a gate, on the side towards `other`."""
    own = build.area(room.ground.box) & room.ground
    own = own & roomy_floor(build, room) or own
    used = own & build.claims.used
    x, y = other.centre
    for cells in own.inner() - own.near(used), own - used:
        if cells:
            return min(cells, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)
    raise Misfit
