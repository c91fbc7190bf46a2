"""A long trail over a grid of plots, which never meets itself."""

from itertools import pairwise
from random import Random

from thinwall.geometry.grid import Box, Cell, towards

_FEW_PLOTS = 48  # up to this many, bends alone spread a trail over them all


def winding_trail(
    plots: Box, taken: set[Cell], source: Cell, goal: Cell, length: int, rng: Random
) -> list[Cell]:
    """Return a winding trail of plots from `source` to `goal`, about `length` long if it fits.

    It is lengthened by bends, which keep out of `taken`. Those only thicken it where it is. So over
    many plots it first follows a trail over half as many each way, which takes it into every part.
    """
    stops = []
    if plots.width * plots.height > _FEW_PLOTS:
        first, last = ((x // 2, y // 2) for x, y in (source, goal))
        coarse = winding_trail(plots.in_blocks(2), set(), first, last, length // 3, rng)
        stops = [(2 * x, 2 * y) for x, y in coarse[1:-1]]
    direct = [source]
    for stop in (*stops, goal):
        direct += _random_shortest_path(direct[-1], stop, rng)
    last_ways_out = dict(pairwise(direct))  # following these leaves out any loop
    after = dict(pairwise(_follow_links(last_ways_out, source, goal)))
    _bend(after, plots, taken | {goal}, length, rng)
    return _follow_links(after, source, goal)


def _random_shortest_path(source: Cell, goal: Cell, rng: Random) -> list[Cell]:
    x, y = source
    steps = []
    while (x, y) != goal:
        dx, dy = goal[0] - x, goal[1] - y
        if rng.random() * (abs(dx) + abs(dy)) < abs(dx):
            x += 1 if dx > 0 else -1
        else:
            y += 1 if dy > 0 else -1
        steps.append((x, y))
    return steps


def _bend(after: dict[Cell, Cell], plots: Box, taken: set[Cell], length: int, rng: Random) -> None:
    """Lengthen the trail in `after` with detours over two free plots, up to `length` if it can."""
    untried = list(after)
    while untried and len(after) < length:
        place = int(rng.random() * len(untried))
        untried[place], untried[-1] = untried[-1], untried[place]
        a = untried.pop()
        b = after[a]
        for side in (1, -1) if rng.random() < 0.5 else (-1, 1):
            aside = (b[1] - a[1]) * side, (b[0] - a[0]) * side
            bend = towards(a, aside), towards(b, aside)
            if all(plot not in after and plot not in taken and plots.holds(plot) for plot in bend):
                after.update(pairwise((a, *bend, b)))
                untried += a, *bend
                break


def _follow_links(after: dict[Cell, Cell], source: Cell, goal: Cell) -> list[Cell]:
    trail = [source]
    while trail[-1] != goal:
        trail.append(after[trail[-1]])
    return trail
