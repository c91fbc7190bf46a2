"""How fast a default level answers, beside python-tcod's C code on the same level's tiles."""

import time
from collections import defaultdict
from collections.abc import Callable
from statistics import median

import numpy as np
import tcod

import thinwall

SEEDS, RADIUS = 100, 12


def questions(level: thinwall.Level) -> dict[str, Callable[[], object]]:
    shut, tiles = {way for way in level.passages if way.kind == "secret"}, level.tiles()
    cost, clear = np.array(tiles.walkable, np.int8), np.array(tiles.transparent)
    x, y = tiles.to_tile(level.start)

    def flood() -> None:
        steps = tcod.path.maxarray(cost.shape)
        steps[y, x] = 0
        tcod.path.dijkstra2d(steps, cost, 1, None, out=steps)

    return {
        "`distances`": lambda: level.distances(level.start, shut=shut),
        "tcod's `dijkstra2d`": flood,
        f"`visible`, radius {RADIUS}": lambda: level.visible(level.start, RADIUS, shut),
        "tcod's `compute_fov`": lambda: tcod.map.compute_fov(clear, (y, x), 2 * RADIUS),
        "`shortest_walk`, start to exit": lambda: level.shortest_walk(level.start, level.exit),
        "`chokepoints`": level.chokepoints,
    }


def main() -> None:
    times: dict[str, list[float]] = defaultdict(list)
    for seed in range(1, SEEDS + 1):
        for name, ask in questions(thinwall.generate(seed)).items():
            ask()  # a game asks again and again, and the first time builds tables
            start = time.perf_counter()
            ask()
            times[name].append(1000 * (time.perf_counter() - start))
    print("| question | median | slowest |\n|---|---|---|")
    for name, taken in times.items():
        print(f"| {name} | {median(taken):.2f} ms | {max(taken):.2f} ms |")


if __name__ == "__main__":
    main()
