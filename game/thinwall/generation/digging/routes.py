"""Finding the way through rock from some rooms to others."""

from collections.abc import Callable
from math import inf
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.lanes import roomy_floor, widths_to_try
from thinwall.generation.digging.route import Goals, Route
from thinwall.generation.digging.wide_routes import wide_route
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region

Finder = Callable[[Build, Region, Goals, int, Random, bool], Route | None]


def find_route(
    build: Build, source: Region, goals: Goals, limit: int, rng: Random, shy: bool = True
) -> Route | None:
    """Return the shortest route from `source` to `goals`, or None if over about `limit` cells.

    Its width is one that the recipe allows, and is less if the first choice finds no space.
    """
    for width in widths_to_try(build, rng):
        if width == 1:
            return narrow_route(build, source, goals, limit, rng, shy)
        if route := wide_route(build, source, goals, limit, width, rng, flat_only=not shy):
            return route
    return None


def narrow_route(
    build: Build, source: Region, goals: Goals, limit: int, rng: Random, shy: bool = True
) -> Route | None:
    """Return the shortest route one cell wide from `source` to `goals`, or None if over `limit`.

    It keeps clear of hallways, unless it ends as a fork in the side of one. If `shy`, it begins and
    ends clear of other passages, and is more than a stub from a hallway that runs by.
    """
    area = build.area(source.box.grown(limit + 2))
    floor, own = area & build.floor, area & source
    if not (ends := goals.among(floor - own)):
        return None
    hallways, usable = area & build.hallways, floor - build.claims.closed
    if shy:
        usable -= usable.near(area & build.claims.doorways)
    starts, ends = (own & usable) - hallways, ends & usable
    if not starts or not ends:
        return None

    rock = area - floor - build.claims.walled - goals.avoid
    diggable = rock - rock.beside(hallways)
    forks = rock.beside_just_one(hallways).beside(ends & hallways)
    lasts = diggable.beside(ends) | forks
    ground = diggable | forks
    firsts = diggable.beside(starts) if shy else ground.beside(starts)
    if not (path := ground.path(firsts, lasts, limit, rng)):
        return None
    a = starts.beside(area.among(path[:1])).pick(rng)
    arrivals = ends.beside(area.among(path[-1:]))
    return Route(a, path, (arrivals & hallways or arrivals).pick(rng))


def nearest_route(
    build: Build,
    source: Region,
    goals: Goals,
    rng: Random,
    widenings: float = inf,
    find: Finder = find_route,
) -> Route | None:
    """Return the shortest route to `goals`, or None. Widen the search at most `widenings` times."""
    box = build.box
    limit = build.targets.spacing + 5
    route = find(build, source, goals, limit, rng, True)
    while not route and widenings and limit < box.width * box.height:
        limit = 3 * limit if limit < box.width + box.height else box.width * box.height
        routes = (find(build, source, goals, limit, rng, shy) for shy in (True, False))
        route = next(filter(None, routes), None)
        widenings -= 1
    return route


def closest_cells(build: Build, source: Region, goals: Goals, rng: Random) -> tuple[Cell, Cell]:
    """Return the closest two cells, in `source` and in `goals`, that can hold a gate's ends."""
    margin = build.targets.spacing + 10
    while True:
        box = source.box.grown(margin).within(build.box)
        area = build.area(box)
        own, usable = area & source, (area & build.floor) - build.claims.closed - build.hallways
        if build.widths.least > 1:
            usable = _under_a_body(build, usable, own, goals)
        ends = goals.among(usable - own)
        if ends or box == build.box:
            path = area.path(own & usable, ends, len(area), rng)
            return path[0], path[-1]
        margin *= 3


def _under_a_body(build: Build, usable: Region, own: Region, goals: Goals) -> Region:
    """Narrow `usable` to the cells that a wide body can cover, if that leaves some for each end."""
    rooms = (build.rooms[id] for id in sorted(build.owners(usable)))
    roomy = usable & Region.union(roomy_floor(build, room) for room in rooms)
    return roomy if roomy & own and goals.among(roomy - own) else usable
