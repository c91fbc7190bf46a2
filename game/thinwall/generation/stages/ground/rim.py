"""Keep a ragged band of rock along the map's edge, so that no cave looks cut off by it."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region, Run
from thinwall.level.editing.steps import Step


def reserve_rock_at_map_edge(build: Build, rng: Random) -> Iterator[Step]:
    """Claim a rim of uneven depth round the map, with a mouth for any stairs near the edge."""
    _, _, width, height = build.box
    deepest = max(1, min(5, min(width, height) // 10))
    runs: list[Run] = []
    for first, past, depth in _depths(height, deepest, rng):
        runs += [(y, 0, depth) for y in range(first, past)]
    for first, past, depth in _depths(height, deepest, rng):
        runs += [(y, width - depth, width) for y in range(first, past)]
    for first, past, depth in _depths(width, deepest, rng):
        runs += [(y, first, past) for y in range(depth)]
    for first, past, depth in _depths(width, deepest, rng):
        runs += [(y, first, past) for y in range(height - depth, height)]
    rim = Region.of_runs(runs)
    for cell in build.claims.stairs:  # stairs that were asked for at the edge need a mouth in it
        if not build.box.grown(-deepest - 1).holds(cell):
            area = build.area(Box.at(cell).grown(mouth := deepest + build.targets.span))
            rim -= area.near(area.among([cell]), mouth)
    build.claims.rim |= rim
    yield from ()


def _depths(length: int, deepest: int, rng: Random) -> Iterator[tuple[int, int, int]]:
    """Yield (first, past, depth) for stretches of a side. Depths wander from 1 to `deepest`."""
    depth = rng.randint(1, deepest)
    slope = 1
    past = 0
    while past < length:
        first = past
        past = past + 2 + rng.getrandbits(1)
        yield first, past if past < length else length, depth
        if rng.random() < 0.2:
            slope = -slope
        if not 1 <= depth + slope <= deepest:
            slope = -slope
        if deepest > 1:
            depth += slope
