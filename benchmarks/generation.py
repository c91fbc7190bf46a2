"""How fast levels are made, beside the functions of arcade's cellular cave example."""

import resource
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import median

import thinwall
from thinwall.system.resources import styles

Size = tuple[int, int]
Maker = Callable[[Size, int], None]

RUNS = {(72, 50): 60, (200, 180): 15, (640, 560): 5}


def peer(size: Size, seed: int) -> None:
    from arcade.examples import procedural_caves_cellular as example

    steps: dict[str, Callable[..., object]] = vars(example)
    grid = steps["create_grid"](*size)
    steps["initialize_grid"](grid)
    for _ in range(example.NUMBER_OF_STEPS):
        grid = steps["do_simulation_step"](grid)


def ours(style: str, size: Size, seed: int) -> None:
    thinwall.generate(seed, style, size)


def wide(size: Size, seed: int) -> None:
    thinwall.generate(seed, size=size, hallway_width=2)


def deep(size: Size, seed: int) -> None:
    thinwall.generate(f"{seed}@500", size=size)


def milliseconds(makers: Mapping[str, Maker], size: Size) -> dict[str, float]:
    """Return each maker's median time. They take turns, so that a slow spell affects all."""
    times: dict[str, list[float]] = {name: [] for name in makers}
    for seed in range(RUNS[size]):
        for name, make in makers.items():
            start = time.perf_counter()
            make(size, seed)
            times[name].append(time.perf_counter() - start)
    return {name: 1000 * median(times[name]) for name in makers}


def largest(style: str) -> tuple[float, float]:
    """Return the seconds and peak megabytes for one 1024x1024 level. Run it in a new process."""
    start = time.perf_counter()
    thinwall.generate(1, style, (1024, 1024))
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        biggest = {style: pool.submit(largest, style).result() for style in styles()}
    print("| style | 72x50 | 200x180 | 640x560 | 1024x1024 |\n|---|---|---|---|---|")
    makers: dict[str, Maker] = {style: partial(ours, style) for style in styles()}
    makers |= {"caverns, 2 wide": wide, "caverns, depth 500": deep, "arcade's example": peer}
    by_size = [milliseconds(makers, size) for size in RUNS]
    for name in makers:
        ratios = [times["arcade's example"] / times[name] for times in by_size]
        cells = (
            f"{it[name]:.1f} ms ({ratio:.2f}) |" for it, ratio in zip(by_size, ratios, strict=True)
        )
        last = "{:.1f} s, {:.0f} MB".format(*biggest[name]) if name in biggest else ""
        print(f"| {name} |", *cells, f"{last} |")


if __name__ == "__main__":
    main()
