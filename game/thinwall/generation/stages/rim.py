"""Keep a ragged band of rock along the map's edge, so that no cave looks cut off by it."""

from collections.abc import Iterator
from itertools import groupby
from random import Random

from thinwall.cavern.steps import Step
from thinwall.generation.draft import Draft
from thinwall.geometry.region import Region, Run


def mark_rim(draft: Draft, rng: Random) -> Iterator[Step]:
    _, _, width, height = draft.box
    deepest = max(1, min(5, min(width, height) // 10))
    left, right, top, bottom = (
        _depths(side, deepest, rng) for side in (height, height, width, width)
    )
    runs = [(y, 0, depth) for y, depth in enumerate(left)]
    runs += [(y, width - depth, width) for y, depth in enumerate(right)]
    for depth in range(deepest):
        runs += _deeper_than(depth, top, y=depth)
        runs += _deeper_than(depth, bottom, y=height - 1 - depth)
    draft.rim = Region.of_runs(runs)
    yield from ()


def _deeper_than(least: int, depths: list[int], y: int) -> Iterator[Run]:
    x = 0
    for deeper, alike in groupby(depths, least.__lt__):
        first, x = x, x + len(list(alike))
        if deeper:
            yield y, first, x


def _depths(length: int, deepest: int, rng: Random) -> list[int]:
    """Depths that rise and fall between 1 and `deepest`, with no long flat stretch."""
    depths: list[int] = []
    depth, slope = rng.randint(1, deepest), 1
    while len(depths) < length:
        depths += [depth] * (2 + rng.getrandbits(1))
        if not 1 <= depth + slope <= deepest or rng.random() < 0.2:
            slope = -slope
        depth = min(max(depth + slope, 1), deepest)
    return depths[:length]
