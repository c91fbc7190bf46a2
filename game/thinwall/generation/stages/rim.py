"""Keep a ragged band of rock along the map's edge, so that no cave looks cut off by it."""

from collections.abc import Iterator
from random import Random

from thinwall.cavern.steps import Step
from thinwall.generation.draft import Draft
from thinwall.geometry.patch import Patch


def mark_rim(draft: Draft, rng: Random) -> Iterator[Step]:
    _, _, width, height = draft.grid.box
    if draft.recipe.layout != "pack":
        deepest = max(1, min(5, min(width, height) // 10))
        left, right = _depths(height, deepest, rng), _depths(height, deepest, rng)
        whole = (1 << width) - 1
        rows = {y: (1 << left[y]) - 1 | whole ^ whole >> right[y] for y in range(height)}
        for edge, inwards in ((0, 1), (height - 1, -1)):
            for x, depth in enumerate(_depths(width, deepest, rng)):
                for y in range(edge, edge + depth * inwards, inwards):
                    rows[y] |= 1 << x
        draft.rim = Patch(rows)
    yield draft.step(f"Began with {width}x{height} cells of rock")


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
