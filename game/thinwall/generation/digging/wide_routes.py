"""Routes that are two or three cells wide. They are found as the path of a square."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from thinwall.generation.build import Build
from thinwall.generation.digging.lanes import core_of
from thinwall.generation.digging.route import Goals, Mouth, Route
from thinwall.geometry.grid import DIRECTIONS, Cell, Direction, Edge, towards
from thinwall.geometry.region import Region
from thinwall.level.model.room import Room
from thinwall.level.rules.bodies import block, is_an_end

_TRIES = 4


class _Openings(NamedTuple):
    """Squares of rock at which a route could leave a room, all heading one way."""

    room: Room
    heading: Direction
    depth: int
    """How far the room must reach out to meet them."""
    squares: Region


def wide_route(
    build: Build,
    source: Region,
    goals: Goals,
    limit: int,
    width: int,
    rng: Random,
    flat_only: bool = False,
) -> Route | None:
    """Return the shortest route `width` wide from `source` to `goals`, clear of other ways.

    Return None if none fits. A ragged wall is given a porch, unless `flat_only` rules it out.
    """
    area = build.area(source.box.grown(limit + 3 * width))
    floor, own = area & build.floor, area & source
    rock = area - floor - build.claims.walled - goals.avoid
    rock -= rock.near(area & build.hallways)
    ground = rock.fitting(width)

    def openings_of(cells: Region) -> list[_Openings]:
        rooms = (build.rooms[id] for id in sorted(build.owners(cells)))
        every = (it for room in rooms for it in _openings(build, room, width, rock, ground))
        return [it for it in every if not (flat_only and it.depth)]

    starts = openings_of(own)
    ground = ground.piece(Region.union(it.squares for it in starts))
    ends = openings_of(goals.among(floor - own).near(ground, 3 * width))
    for _ in range(_TRIES):
        firsts, lasts = (ground & Region.union(it.squares for it in its) for its in (starts, ends))
        if not (path := ground.path(firsts, lasts, limit, rng)):
            return None
        first, before = _mouth(starts, path[0], width)
        last, after = _mouth(ends, path[-1], width)
        a, b = (build.rooms[mouth.room].ground.first for mouth in (first, last))
        route = Route(a, [*before[::-1], *path, *after], b, width, (first, last))
        if _is_sound(route):
            return route
        ground -= ground.among([rng.choice((path[0], path[-1]))])
    return None


def has_clean_ends(route: Route) -> bool:
    """Tell whether the route's hallway would open only at its ends (rule 4)."""
    if not route.mouths:
        return True
    ground = route.ground
    return all(is_an_end(ground, block(route.path[end], route.width)) for end in (0, -1))


def edges_of(square: Cell, heading: Direction, width: int) -> list[Edge]:
    """Return the edges out of the side of a square that faces `heading`, from the left or top."""
    box = block(square, width)
    return [
        Edge(cell, beyond)
        for cell in box.cells()
        if not box.holds(beyond := towards(cell, heading))
    ]


def _openings(
    build: Build, room: Room, width: int, rock: Region, ground: Region
) -> Iterator[_Openings]:
    """Yield the squares of rock at which a wide route could leave `room`, by heading and depth."""
    if room.hallway or room.secret or not (core := core_of(build, room, width)):
        return
    area = build.area(room.ground.box.grown(2 * width))
    own = area & room.ground
    if room.vault:
        spare = area - area
    else:
        others = (area & build.floor) - own
        spare = (area & rock) - area.beside(others) - build.open_terrain - build.claims.reserved
        own -= build.claims.closed - build.claims.stairs
    roomy = (own | spare).fitting(width)
    clear = (own | spare) - area.near(area & build.claims.doorways)
    rooted, outer = roomy & core, area & ground
    for heading in DIRECTIONS:
        squares = rooted
        across, down = heading
        fronts = _with_front_in(area, clear, heading, width)
        if room.vault:
            fronts -= _with_front_in(area, own - build.claims.vault_doorways, heading, width)
        for depth in range(1 if room.vault else width):
            if outside := outer.met_by(squares & fronts, across * width, down * width):
                yield _Openings(room, heading, depth, outside)
            squares = roomy.met_by(squares, across, down)


def _with_front_in(area: Region, cells: Region, heading: Direction, width: int) -> Region:
    """Return the squares of `area` whose side towards `heading` lies wholly in `cells`."""
    for x, y in _front(heading, width):
        area = area.met_by(cells, -x, -y)
    return area


@cache
def _front(heading: Direction, width: int) -> list[Cell]:
    """Return the cells along the side that faces `heading`, of a square at (0, 0)."""
    return [edge.a for edge in edges_of((0, 0), heading, width)]


def _mouth(openings: list[_Openings], end: Cell, width: int) -> tuple[Mouth, list[Cell]]:
    """Return the mouth for one end of a path, and the squares that extend the path towards it."""
    best = min((it for it in openings if end in it.squares), key=lambda it: it.depth)
    back = (-best.heading[0], -best.heading[1])
    more = []
    for nearer in reversed(openings):
        alike = (nearer.room, nearer.heading, nearer.depth + 1) == best[:3]
        if alike and towards(end, back) in nearer.squares:
            best = nearer
            end = towards(end, back)
            more.append(end)
    square = end[0] + back[0] * width, end[1] + back[1] * width
    porch = Region(block(square, width).cells()) - best.room.ground
    return Mouth(best.room.id, square, best.heading, porch), more


def _is_sound(route: Route) -> bool:
    """Tell whether a route has clean ends, porches that keep clear, and no shared jamb."""
    first, last = route.mouths
    one, other = (
        {end for edge in edges_of(it.square, it.heading, route.width) for end in edge.ends}
        for it in route.mouths
    )
    return (
        one.isdisjoint(other)
        and not (first.porch | last.porch) & route.ground
        and not first.porch.beside(last.porch)
        and has_clean_ends(route)
    )
