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

RUNS = {(64, 56): 60, (200, 180): 15, (640, 560): 5}


def peer(size: Size, seed: int) -> None:
    from arcade.examples import procedural_caves_cellular as example

    steps: dict[str, Callable[..., object]] = vars(example)
    grid = steps["create_grid"](*size)
    steps["initialize_grid"](grid)
    for _ in range(example.NUMBER_OF_STEPS):
        grid = steps["do_simulation_step"](grid)


def ours(style: str, size: Size, seed: int) -> None:
    thinwall.generate(seed, style, size)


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
    print("| style | 64x56 | 200x180 | 640x560 | worst growth for 10x the cells | 1024x1024 |")
    print("|---|---|---|---|---|---|")
    makers: dict[str, Maker] = {style: partial(ours, style) for style in styles()}
    makers |= {"caverns, depth 500": deep, "arcade's example": peer}
    by_size = [milliseconds(makers, size) for size in RUNS]
    for name in makers:
        a, b, c = (times[name] for times in by_size)
        last = "{:.1f} s, {:.0f} MB".format(*biggest[name]) if name in biggest else ""
        growth = max(b / a, c / b)
        print(f"| {name} | {a:.1f} ms | {b:.0f} ms | {c:.0f} ms | {growth:.1f}x | {last} |")
    ratios = (times["arcade's example"] / times["caverns"] for times in by_size)
    print("| caverns is faster by | {:.2f}x | {:.2f}x | {:.2f}x | | |".format(*ratios))


if __name__ == "__main__":
    main()
