"""Choose where each planned room will lie, and which will touch. Nothing is dug yet."""

from collections.abc import Generator, Iterator
from math import sqrt
from random import Random

from thinwall.generation.build import LAST_FEW, Build, Misfit
from thinwall.generation.plans import sizes
from thinwall.generation.plans.drawing import first_drawing
from thinwall.generation.plans.embedding import (
    GraphEdge,
    faces_of,
    joints_of,
    lies_flat,
    neighbours_of,
    spanning_tree,
    without_crossings,
)
from thinwall.generation.plans.notes import PlannedSpot, PlanSketch
from thinwall.generation.plans.relaxing import Drawing, Wishes
from thinwall.generation.recipes.plan import SIDES, Plan, PlannedWay
from thinwall.geometry.grid import Box, Cell, Point
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step

_SHRINKING = 1, 1, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3  # of the rooms, at each attempt
_TOUCHING_IN_A_CHAIN = 0.3
_TRIES_WITH_FEW_GATES = 3
_LINKS_TRIED = 300  # in all the orders that are tried, for the one that leaves fewest gates
_ROOMS_A_STEP = 1500  # rooms times relaxations: some hundredths of a second


def choose_places_for_planned_rooms(build: Build, rng: Random) -> Iterator[Step]:
    """Note a spot and a size for each planned room. It may move the start, or raise `Misfit`."""
    plan = build.targets.plan
    recipe = build.recipe
    sketch = build.note(PlanSketch)
    assert plan
    scale = sizes.scale_for(recipe, build.box.size)
    scale *= _SHRINKING[min(build.attempt, len(_SHRINKING) - 1)]
    cells = [sizes.cells_for(plan, place, recipe, scale, rng) for place in range(len(plan.rooms))]
    radii = [sizes.radius_of(plan, place, recipe, count) for place, count in enumerate(cells)]
    ways, outside = _ways_on_the_map(build, plan, rng)
    sketch.touching = _touching(build, plan, ways, rng)
    spacing = max(2, sizes.spacing_of(recipe) * sqrt(scale))

    def length(way: PlannedWay) -> float:
        touching = radii[way.a] + radii[way.b]
        if way in sketch.touching:
            return 0.82 * touching
        return touching + spacing * rng.uniform(0.8, 1.4)

    homes = [
        _home(build, radius, room.side) for radius, room in zip(radii, plan.rooms, strict=True)
    ]
    stairs = {plan.exit: build.targets.exit}
    if build.targets.depth > 1 or recipe.start:  # on depth 1, no stairs above must meet the start
        stairs[plan.start] = build.targets.start
    wishes = Wishes(
        radii=radii,
        lengths={way.ends: length(way) for way in ways},
        homes=homes,
        pins={
            room: _pin(plan, room, cell, homes[room], radii[room]) for room, cell in stairs.items()
        },
        middle=(build.box.width / 2, build.box.height / 2),
        spacing=spacing if recipe.join == "gates" else 1 + spacing / 3,
        clearance=1 + build.widths.most,
    )
    points = yield from _best_drawing(build, wishes, outside, rng)
    middles = [_nearest_cell(point, build.box) for point in points]
    if plan.start not in stairs:
        if Box.at(build.targets.exit).grown(3).holds(middles[plan.start]):
            raise Misfit
        build.move_stairs(middles[plan.start])
    sketch.spots = [PlannedSpot(*place) for place in zip(middles, radii, cells, strict=True)]
    sketch.lines = {
        way: _line_cells(middles[way.a], middles[way.b]) for way in ways if not is_gate(build, way)
    }
    yield build.step(f"Found places for the plan's {len(plan.rooms)} rooms")


def is_gate(build: Build, way: PlannedWay) -> bool:
    """Tell whether the plan or the style asks for this way to be a gate."""
    return way.kind == "gate" or (way.kind is None and build.recipe.join == "gates")


def _ways_on_the_map(build: Build, plan: Plan, rng: Random) -> tuple[list[PlannedWay], set[int]]:
    """Choose the ways that the drawing shows, and the rooms that must lie on its outside.

    It shows all that need not cross, and gates only to hold it together. Ways with a kind of their
    own are kept first, since a gate could not be one.
    """

    def shuffled(ways: list[PlannedWay]) -> list[PlannedWay]:
        in_any_order = rng.sample(ways, len(ways))
        return sorted(in_any_order, key=lambda way: (is_gate(build, way), way.kind is None))

    ways = shuffled(list(plan.ways))
    tree = spanning_tree([way.ends for way in ways])
    ways = [way for way in ways if way.ends in tree or not is_gate(build, way)]
    links = [way.ends for way in ways]
    outside = _rooms_to_keep_outside(build, links) if len(links) > len(tree) else set()
    kept = without_crossings(links, outside)
    for _ in range(_LINKS_TRIED // len(links) if len(kept) < len(links) else 0):
        kept = max(kept, without_crossings([it.ends for it in shuffled(ways)], outside), key=len)
    return [way for way in plan.ways if way.ends in kept], outside


def _rooms_to_keep_outside(build: Build, links: list[GraphEdge]) -> set[int]:
    """Return the rooms that no loop may enclose, even if a way must become a gate for that.

    Rooms inside tight loops crowd into a knot. A plan that needs gates anyway spends a few more on
    keeping its branches out of them. Any other does so only in its last attempts.
    """
    neighbours = neighbours_of(links)
    needs_gates = not lies_flat(links)
    if not build.attempts_left or (needs_gates and build.attempt >= _TRIES_WITH_FEW_GATES):
        return set(neighbours)
    if needs_gates or build.attempts_left == 1:
        return joints_of(links) | {room for room, others in neighbours.items() if len(others) < 3}
    return set()


def _touching(build: Build, plan: Plan, ways: list[PlannedWay], rng: Random) -> set[PlannedWay]:
    """Choose the ways whose rooms should touch, to give suites of the style's size."""
    recipe = build.recipe
    least, most = build.recipe.suite_size
    always = recipe.join != "hallways" or recipe.layout == "pack"
    chance = _TOUCHING_IN_A_CHAIN if recipe.layout == "chain" else 1 - 2 / (least + most)
    possible = [
        way
        for way in rng.sample(ways, len(ways))
        if not is_gate(build, way) and not any(plan.rooms[end].vault for end in way.ends)
    ]
    touching = {way for way in possible if always or plan.secret.intersection(way.ends)}
    wanted = int(len(possible) * chance + rng.random())
    suites = [{room} for room in range(len(plan.rooms))]
    for way in possible:
        if len(touching) < wanted and len(suite := suites[way.a] | suites[way.b]) <= max(2, most):
            touching.add(way)
            for room in suite:
                suites[room] = suite
    return touching


def _home(build: Build, radius: float, side: str) -> Box:
    """Return the box for a room's middle: inside the rim, and in the map's third on its `side`."""
    if build.attempts_left < LAST_FEW - 1:  # the sides asked for may be why attempts fail
        side = ""

    def span(sign: int, length: int) -> tuple[int, int]:
        inset = min(int(radius) + 2, length // 2)
        if sign < 0:
            return inset, max(inset, length // 3 - 2)
        if sign > 0:
            return min(length - 1 - inset, length - length // 3 + 1), length - 1 - inset
        return inset, length - 1 - inset

    across, down = SIDES.get(side, (0, 0))
    left, right = span(across, build.box.width)
    top, bottom = span(down, build.box.height)
    return Box(left, top, right, bottom)


def _pin(plan: Plan, room: int, stairs: Cell, home: Box, radius: float) -> Point:
    """Return where to pin the middle of a room with stairs: at them, or a little way inland."""
    # Only a vault needs its stairs exactly at the pin.
    x, y = stairs
    leeway = 0 if plan.rooms[room].vault else radius / 2
    across, down = min(max(x, home.left), home.right) - x, min(max(y, home.top), home.bottom) - y
    return x + min(max(across, -leeway), leeway), y + min(max(down, -leeway), leeway)


def _best_drawing(
    build: Build, wishes: Wishes, outside: set[int], rng: Random
) -> Generator[Step, None, list[Point]]:
    """Begin several drawings of the plan, finish the best, and return its rooms' middles."""
    rooms = len(wishes.radii)
    work = 0

    def relax(drawing: Drawing, times: int, tension: float = 1) -> Iterator[Step]:
        nonlocal work
        for _ in range(times):
            drawing.relax(tension)
            if (work := work + rooms) > _ROOMS_A_STEP:
                work = 0
                yield build.step("Tried places for the plan's rooms")

    drawings = []
    for _ in range(max(2, min(10, 450 // rooms))):
        if points := _draft(build.box, wishes, outside, rng):
            drawings.append(Drawing(points, wishes))
            yield from relax(drawings[-1], 8 + rooms // 6)
    if not drawings:
        raise Misfit
    best = min(drawings, key=Drawing.strain)
    yield from relax(best, 8 + rooms // 4)
    yield from relax(best, 6 + rooms // 6, tension=0.3)
    return best.points


def _draft(box: Box, wishes: Wishes, outside: set[int], rng: Random) -> list[Point] | None:
    """Return a first drawing with no crossings, scaled to fill `box`, or None if that fails."""
    links: list[GraphEdge] = list(wishes.lengths)
    across, down = box.width / 2, box.height / 2
    pins = {room: (x / across - 1, y / down - 1) for room, (x, y) in wishes.pins.items()}
    points = first_drawing(links, faces_of(links, rng, pins, outside), pins, rng)
    return points and [(across * (1 + x), down * (1 + y)) for x, y in points]


def _nearest_cell(point: Point, box: Box) -> Cell:
    x, y = point
    return min(max(round(x), 0), box.width - 1), min(max(round(y), 0), box.height - 1)


def _line_cells(a: Cell, b: Cell) -> Region:
    across, down = b[0] - a[0], b[1] - a[1]
    steps = max(abs(across), abs(down), 1)
    return Region(
        (a[0] + (across * step + steps // 2) // steps, a[1] + (down * step + steps // 2) // steps)
        for step in range(steps + 1)
    )
