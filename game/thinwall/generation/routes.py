"""Finding the way through rock from some rooms to others."""

from dataclasses import dataclass
from random import Random

from thinwall.generation.draft import Draft
from thinwall.geometry.frame import Frame
from thinwall.geometry.grid import Cell
from thinwall.geometry.patch import Patch
from thinwall.geometry.search import flood

_WIDEST_BEND = 4


@dataclass(frozen=True)
class Route:
    """Rock from beside floor cell `a` to beside floor cell `b`."""

    a: Cell
    path: list[Cell]
    b: Cell


def find_route(
    draft: Draft, source: Patch, goals: Patch, shunned: Patch, limit: int, rng: Random
) -> Route | None:
    """The shortest route of at most about `limit` cells from a room in `source` to any of `goals`.

    It keeps clear of hallways, unless it ends as a fork in the side of one.
    """
    frame = draft.frame(source.box.grown(limit + 2))
    floor, hallways, own = frame.read(draft.floor), frame.read(draft.hallways), frame.read(source)
    usable = floor & ~frame.read(draft.closed)
    starts = own & usable & ~hallways
    ends = usable & ~own & ~frame.read(shunned) & frame.read(goals)

    rock = frame.all & ~floor
    diggable = rock & ~frame.spread(hallways)
    forks = rock & frame.beside_one(hallways) & frame.spread(ends & hallways)
    lasts = diggable & frame.spread(ends) | forks
    path = _path(frame, diggable | forks, diggable & frame.spread(starts), lasts, limit, rng)
    if not path:
        return None
    a = frame.pick(frame.spread(path[0]) & starts, rng)
    beside = frame.spread(path[-1]) & ends
    b = frame.pick(beside & hallways or beside, rng)
    return Route(frame.cell(a), [frame.cell(bit) for bit in path], frame.cell(b))


def nearest_route(draft: Draft, source: Patch, goals: Patch, rng: Random) -> Route | None:
    """The shortest route at any distance. The search starts near by and widens."""
    box = draft.grid.box
    limit = draft.brief.spacing + 10
    while limit < box.width + box.height:
        if route := find_route(draft, source, goals, Patch(), limit, rng):
            return route
        limit *= 3
    return find_route(draft, source, goals, Patch(), box.width * box.height, rng)


def closest_cells(draft: Draft, source: Patch, goals: Patch, rng: Random) -> tuple[Cell, Cell]:
    """The closest two cells that can hold a gate, whatever lies between them. They never touch."""
    margin = draft.brief.spacing + 10
    while True:
        frame = draft.frame(source.box.grown(margin))
        own = frame.read(source)
        usable = frame.all & ~frame.read(draft.closed) & ~frame.read(draft.hallways)
        ends = frame.read(goals) & usable & ~own
        if ends or frame.box == draft.grid.box:
            path = _path(frame, frame.all, own & usable, ends, frame.all.bit_length(), rng)
            return frame.cell(path[0]), frame.cell(path[-1])
        margin *= 3


def wound(draft: Draft, route: Route, rng: Random) -> Route:
    """A route between the same two ends that meanders, if the rock has space for one."""
    start, end = route.path[0], route.path[-1]
    length = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    if not draft.recipe.windiness or length < 5:
        return route
    frame = draft.frame(Patch.of(route.path).box.grown(_WIDEST_BEND + 2))
    first, last = frame.bit(start), frame.bit(end)
    floor = frame.read(draft.floor)
    diggable = frame.all & ~floor & ~frame.spread(frame.read(draft.hallways)) | last
    clear = diggable & (frame.inner(frame.all & ~floor) | frame.halo(first | last, 2))
    bends, side = _bends(length, draft.recipe.windiness, rng), rng.choice((1, -1))
    for ground, way in ((clear, side), (clear, -side), (diggable, side), (diggable, -side)):
        curve = _curve(frame, start, end, [way * bend for bend in bends]) & ground
        if path := _path(frame, curve, first, last, curve.bit_count(), rng):
            return Route(route.a, [frame.cell(bit) for bit in path], route.b)
    return route


def _curve(frame: Frame, start: Cell, end: Cell, bends: list[int]) -> int:
    """The straight line from `start` to `end`, pushed aside by `bends`, with no diagonal gaps."""
    last = len(bends) - 1
    level = abs(end[0] - start[0]) == last
    (u0, v0), (u1, v1) = (start, end) if level else (start[::-1], end[::-1])
    curve, before = 0, v0
    for i, bend in enumerate(bends):
        u, v = u0 + (u1 - u0) * i // last, v0 + ((v1 - v0) * i + last // 2) // last + bend
        for between in range(min(before, v), max(before, v) + 1):
            curve |= frame.bit((u, between) if level else (between, u))
        before = v
    return curve


def _bends(length: int, windiness: float, rng: Random) -> list[int]:
    """How far aside each cell of a route moves: humps to left and right in turn, ending at 0."""
    bends, side = [0], 1
    while (left := length - len(bends)) > 0:
        span = left if left < 10 else rng.randint(4, min(11, left - 4))
        height = max(1, round(min(_WIDEST_BEND, span / 2) * windiness * rng.uniform(0.7, 1.3)))
        end = span - rng.getrandbits(1)
        bends += [side * min(i, max(0, end - i), height) for i in range(1, span + 1)]
        side = -side
    return bends


def _path(frame: Frame, ground: int, firsts: int, lasts: int, limit: int, rng: Random) -> list[int]:
    """A shortest path over `ground`, cell by cell; empty if there is none within `limit`.

    Being shortest, it never touches itself. It runs straight for as long as it can.
    """
    # A cell's neighbours lie in three successive rings, so three masks tell which way is back.
    rings = [0, 0, 0]
    spread = frame.spread
    for depth, ring in enumerate(flood(firsts, lambda ring: spread(ring) & ground)):
        if depth >= limit:
            return []
        if ring & lasts:
            break
        rings[depth % 3] |= ring
    else:
        return []
    path = [frame.pick(ring & lasts, rng)]
    straight_on = 0
    for back in reversed(range(depth)):
        choices = spread(path[-1]) & rings[back % 3]
        if choices & straight_on:
            choices = straight_on
        path.append(frame.pick(choices, rng) if choices & choices - 1 else choices)
        straight_on = 1 << max(0, 2 * path[-1].bit_length() - path[-2].bit_length() - 1)
    return path[::-1]
