"""What each depth of the expedition costs to make, and how hard its chambers are."""

import time
from statistics import fmean, median, quantiles

import thinwall
from thinwall.level.proof.pushes import solution
from thinwall.level.rules.pushing import board_of

SEEDS = range(1, 101)
LIMIT = 150  # ms


def pushes_in(level: thinwall.Level) -> list[int]:
    chambers = level.chambers.values()
    return [len(solution(it, board_of(it).first, it.needed[0]) or ()) for it in chambers]


def main() -> None:
    print(
        f"| depth | median | mean | 9 in 10 within | over {LIMIT} ms | pushes | its style alone |"
    )
    print("|---" * 7 + "|")
    for depth in range(1, 7):
        times, alone, pushes = [], [], []
        for seed in SEEDS:
            start = time.perf_counter()
            level = thinwall.generate(f"{seed}@{depth}", f"expedition-{depth}")
            times.append(1000 * (time.perf_counter() - start))
            start = time.perf_counter()
            thinwall.generate(seed, level.style)
            alone.append(1000 * (time.perf_counter() - start))
            assert thinwall.verify(level) == []
            pushes += pushes_in(level)
        print(
            f"| {depth} | {median(times):.0f} ms | {fmean(times):.0f} ms "
            f"| {quantiles(times, n=10)[-1]:.0f} ms | {sum(it > LIMIT for it in times)}% "
            f"| {min(pushes)} to {max(pushes)} | {median(alone):.0f} ms |"
        )


if __name__ == "__main__":
    main()
