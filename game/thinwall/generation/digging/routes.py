"""Finding the way through rock from some rooms to others."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from thinwall.generation.build import Build
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region

_WIDEST_BEND = 4
_NOWHERE = Region()


@dataclass(frozen=True)
class Route:
    """Rock from beside floor cell `a` to beside floor cell `b`."""

    a: Cell
    path: list[Cell]
    b: Cell


class Goals(NamedTuple):
    """Where a route may end: the floor of `only`, or any floor, but not that of `shunned`."""

    only: Region | None = None
    shunned: Region = Region()
    avoid: Region = Region()
    """Rock that it must keep out of on the way."""

    def among(self, floor: Region) -> Region:
        return (floor if self.only is None else floor & self.only) - self.shunned


def find_route(
    build: Build, source: Region, goals: Goals, limit: int, rng: Random, shy: bool = True
) -> Route | None:
    """The shortest route of at most about `limit` cells from a room in `source` to any of `goals`.

    It keeps clear of hallways, unless it ends as a fork in the side of one. If `shy`, it begins and
    ends clear of other passages, and is more than a stub from a hallway that runs by.
    """
    area = build.area(source.box.grown(limit + 2))
    floor, hallways, own = area & build.floor, area & build.hallways, area & source
    usable = floor - build.notes.closed
    if shy:
        usable -= usable.near(area & build.notes.doorways)
    starts, ends = (own & usable) - hallways, goals.among(usable - own)
    if not starts or not ends:
        return None

    rock = area - floor - build.notes.walled - goals.avoid
    diggable = rock - rock.beside(hallways)
    forks = rock.beside_just_one(hallways).beside(ends & hallways)
    lasts = diggable.beside(ends) | forks
    ground = diggable | forks
    if not (path := ground.path((diggable if shy else ground).beside(starts), lasts, limit, rng)):
        return None
    a = starts.beside(area.among(path[:1])).pick(rng)
    arrivals = ends.beside(area.among(path[-1:]))
    return Route(a, path, (arrivals & hallways or arrivals).pick(rng))


def nearest_route(
    build: Build, source: Region, goals: Goals, rng: Random, near_by: bool = False
) -> Route | None:
    """The shortest route at any distance, or only `near_by`. The search begins near, and widens."""
    box, limit = build.box, build.targets.spacing + 5
    if route := find_route(build, source, goals, limit, rng):
        return route
    while limit < box.width * box.height:
        limit = 3 * limit if limit < box.width + box.height else box.width * box.height
        routes = (find_route(build, source, goals, limit, rng, shy) for shy in (True, False))
        if (route := next(filter(None, routes), None)) or near_by:
            break
    return route


def closest_cells(build: Build, source: Region, goals: Goals, rng: Random) -> tuple[Cell, Cell]:
    """The closest two cells that can hold a gate, whatever lies between them."""
    margin = build.targets.spacing + 10
    while True:
        box = source.box.grown(margin).within(build.box)
        area = build.area(box)
        own, usable = area & source, (area & build.floor) - build.notes.closed - build.hallways
        ends = goals.among(usable - own)
        if ends or box == build.box:
            path = area.path(own & usable, ends, len(area), rng)
            return path[0], path[-1]
        margin *= 3


def wound(build: Build, route: Route, rng: Random, avoid: Region = _NOWHERE) -> Route:
    """A route between the same two ends that meanders, if the rock has space for one."""
    start, end = route.path[0], route.path[-1]
    length = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    if not build.recipe.windiness or length < 5:
        return route
    (x0, x1), (y0, y1) = map(sorted, zip(start, end, strict=True))
    area = build.area(Box(x0, y0, x1 + 1, y1 + 1).grown(_WIDEST_BEND + 2))
    waters = area & build.open_terrain
    if 3 * len(bridge := waters.among(route.path) if waters else waters) > length:
        return route
    first, last = area.among([start]), area.among([end])
    rock = area - build.floor - build.notes.walled - avoid
    rock -= Region() if bridge else waters
    diggable = rock - rock.beside(area & build.hallways) | last
    clear = diggable & (rock.inner() | area.near(first | last, 2))
    bends, side = _bends(length, build.recipe.windiness, rng), rng.choice((1, -1))
    for ground, way in ((clear, side), (clear, -side), (diggable, side), (diggable, -side)):
        curve = ground.among(_curve(start, end, [way * bend for bend in bends]))
        if path := curve.path(first, last, len(curve), rng):
            return Route(route.a, path, route.b)
    return route


def _curve(start: Cell, end: Cell, bends: list[int]) -> Iterator[Cell]:
    """The straight line from `start` to `end`, pushed aside by `bends`, with no diagonal gaps."""
    last = len(bends) - 1
    level = abs(end[0] - start[0]) == last
    (u0, v0), (u1, v1) = (start, end) if level else (start[::-1], end[::-1])
    before = v0
    for i, bend in enumerate(bends):
        u, v = u0 + (u1 - u0) * i // last, v0 + ((v1 - v0) * i + last // 2) // last + bend
        for between in range(min(before, v), max(before, v) + 1):
            yield (u, between) if level else (between, u)
        before = v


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
