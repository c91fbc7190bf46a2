"""Making a route meander."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.route import Route
from thinwall.generation.digging.wide_routes import has_clean_ends
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region

_WIDEST_BEND = 4
_NOWHERE = Region()


def wound(build: Build, route: Route, rng: Random, avoid: Region = _NOWHERE) -> Route:
    """Return a route that meanders between the same two ends, or `route` if there is no space."""
    start, end = route.path[0], route.path[-1]
    length = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    if not build.recipe.windiness or length < 5:
        return route
    (x0, x1), (y0, y1) = map(sorted, zip(start, end, strict=True))
    area = build.area(Box(x0, y0, x1 + 1, y1 + 1).grown(_WIDEST_BEND + 1 + route.width))
    waters = area & build.open_terrain
    if 3 * len(bridge := waters.among(route.path) if waters else waters) > length:
        return route
    first, last = area.among([start]), area.among([end])
    rock = area - build.floor - build.claims.walled - avoid
    rock -= Region() if bridge else waters
    diggable = rock - rock.beside(area & build.hallways) | last
    clear = diggable & (rock.inner() | area.near(first | last, 1 + route.width))
    if route.mouths:
        porches = Region.union(mouth.porch for mouth in route.mouths)
        clear, diggable = ((it - porches).fitting(route.width) for it in (clear, diggable))
    bends = _bends(length, build.recipe.windiness, rng)
    side = rng.choice((1, -1))
    for ground, way in ((clear, side), (clear, -side), (diggable, side), (diggable, -side)):
        curve = ground.among(_bent_line_cells(start, end, [way * bend for bend in bends]))
        path = curve.path(first, last, len(curve), rng)
        if path and has_clean_ends(winding := replace(route, path=path)):
            return winding
    return route


def _bent_line_cells(start: Cell, end: Cell, bends: list[int]) -> Iterator[Cell]:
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
    """Return how far aside each cell of a route moves: humps left and right in turn, then 0."""
    bends = [0]
    side = 1
    while (left := length - len(bends)) > 0:
        span = left if left < 10 else rng.randint(4, min(11, left - 4))
        height = max(1, round(min(_WIDEST_BEND, span / 2) * windiness * rng.uniform(0.7, 1.3)))
        end = span - rng.getrandbits(1)
        bends += [side * min(i, max(0, end - i), height) for i in range(1, span + 1)]
        side = -side
    return bends
