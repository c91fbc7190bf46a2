"""The time and peak memory of `thinwall export`, beside a program that only makes the level."""

import os
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

USUAL = ".pdf --gm", ".pdf --battle", ".png", ".png --view ink", ".foundry.json", ".tmx", ".tscn"
LARGEST = ".json", ".txt", ".md", ".png", ".png --view ink", ".uvtt", ".tmj", ".tscn", ".gif"
STYLES = "caverns", "packed"


def measure(*words: str) -> tuple[float, float]:
    """Run Python with these arguments, and return its seconds and peak megabytes."""
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        quiet = subprocess.DEVNULL
        child = subprocess.Popen([sys.executable, *words], cwd=folder, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"{' '.join(words)} failed")
    return seconds, usage.ru_maxrss / 1024


def export(level: str, ending: str) -> tuple[float, float]:
    return measure("-m", "thinwall", "export", *f"{level} -o a{ending}".split())


def main() -> None:
    print("| 64x56 | time |\n|---|---|")
    for ending in USUAL:
        seconds = median(export(f"--seed {seed}", ending)[0] for seed in range(1, 6))
        print(f"| {ending} | {seconds:.1f} s |")
    print(f"\n| 1024x1024 | {' | '.join(STYLES)} |\n|---|---|---|")
    alone = [
        measure("-c", f"import thinwall; thinwall.generate(1, {style!r}, (1024, 1024))")
        for style in STYLES
    ]
    print("| generation alone |", *("{:.1f} s, {:.0f} MB |".format(*it) for it in alone))
    for ending in LARGEST:
        cells = []
        for style, (least, _) in zip(STYLES, alone, strict=True):
            seconds, megabytes = export(f"--seed 1 --style {style} --size 1024x1024", ending)
            cells.append(f"{seconds:.1f} s ({seconds / least:.2f}), {megabytes:.0f} MB |")
        print(f"| {ending} |", *cells, flush=True)


if __name__ == "__main__":
    main()
