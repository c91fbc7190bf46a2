"""Patterns that repeat without a seam."""

from functools import cache
from math import hypot
from random import Random


@cache
def speck(x: int, y: int, seed: object) -> float:
    """Return white noise from 0 to 1 for a pixel."""
    return Random(f"{x},{y},{seed}").random()


@cache
def cloud(x: int, y: int, grain: int, period: int, seed: object) -> float:
    """Return noise from 0 to 1 that drifts smoothly over about `grain` pixels."""
    (column, across), (row, down), count = divmod(x, grain), divmod(y, grain), period // grain
    u, v = (t * t * (3 - 2 * t) for t in (across / grain, down / grain))
    a, b, c, d = (
        speck((column + i) % count, (row + j) % count, (seed, grain))
        for j in (0, 1)
        for i in (0, 1)
    )
    return (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v


@cache
def stones(x: int, y: int, grain: int, period: int, seed: object) -> tuple[float, float, float]:
    """Return a pixel's paving stone: its tone, the distance to its edge, and how far down it."""
    count, found = period // grain, []
    for row in range(y // grain - 1, y // grain + 2):
        for column in range(x // grain - 1, x // grain + 2):
            key = column % count, row % count
            dx = x - (column + 0.15 + 0.7 * speck(*key, (seed, "x"))) * grain
            dy = y - (row + 0.15 + 0.7 * speck(*key, (seed, "y"))) * grain
            found.append((hypot(dx, dy), speck(*key, seed), dy / grain))
    (nearest, tone, down), (second, _, _) = sorted(found)[:2]
    return tone, second - nearest, down
