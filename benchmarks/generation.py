"""How fast levels are made, beside the functions of arcade's cellular cave example."""

import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import median

import thinwall
from thinwall.system.resources import styles

Size = tuple[int, int]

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


def milliseconds(make: Callable[[Size, int], None], size: Size) -> float:
    times = []
    for seed in range(RUNS[size]):
        start = time.perf_counter()
        make(size, seed)
        times.append(time.perf_counter() - start)
    return 1000 * median(times)


def largest(style: str) -> tuple[float, float]:
    """Seconds and peak megabytes for one 1024x1024 level. Run in a new process."""
    start = time.perf_counter()
    thinwall.generate(1, style, (1024, 1024))
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        biggest = {style: pool.submit(largest, style).result() for style in styles()}
    print("| style | 64x56 | 200x180 | 640x560 | worst growth for 10x the cells | 1024x1024 |")
    print("|---|---|---|---|---|---|")
    times = {}
    for style in styles():
        times[style] = a, b, c = [milliseconds(partial(ours, style), size) for size in RUNS]
        seconds, megabytes = biggest[style]
        growth, last = max(b / a, c / b), f"{seconds:.1f} s, {megabytes:.0f} MB"
        print(f"| {style} | {a:.1f} ms | {b:.0f} ms | {c:.0f} ms | {growth:.1f}x | {last} |")
    theirs = [milliseconds(peer, size) for size in RUNS]
    print("| arcade's example | {:.1f} ms | {:.0f} ms | {:.0f} ms | | |".format(*theirs))
    ratios = (their / our for their, our in zip(theirs, times["caverns"], strict=True))
    print("| caverns is faster by | {:.1f}x | {:.1f}x | {:.1f}x | | |".format(*ratios))


if __name__ == "__main__":
    main()
