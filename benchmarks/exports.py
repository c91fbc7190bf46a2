"""The time and peak memory of `thinwall export`, beside release 1.0's where it had the format."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from release import ROOT, checked_out, importing

USUAL = "a.pdf --gm", "a.pdf --battle", "a.png", "a.png --view ink", "a.foundry.json", "a.tmx"
BOTH = "a.json", "a.png", "a.png --gm", "a.uvtt", "a.tmj"
NEW = "a.txt", "a.gif", "a.tmx", "a.md"


def measure(words: str, checkout: Path = ROOT) -> tuple[float, float]:
    """Seconds and megabytes."""
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, "-m", "thinwall", "export", *words.split()],
            cwd=folder,
            env=importing(checkout),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"{words} failed")
    return seconds, usage.ru_maxrss / 1024


def largest(style: str, export: str, release: Path) -> str:
    words = f"--seed 1 --style {style} --size 1024x1024 -o {export}"
    seconds, megabytes = measure(words)
    share = f" ({seconds / measure(words, release)[0]:.2f})" if export in BOTH else ""
    return f"{seconds:.1f} s{share}, {megabytes:.0f} MB"


def main() -> None:
    print("| 64x56 | time |\n|---|---|")
    for export in USUAL:
        seconds = median(measure(f"--seed {seed} -o {export}")[0] for seed in range(1, 6))
        print(f"| {export[1:]} | {seconds:.1f} s |")
    print("\n| 1024x1024 | caverns | packed |\n|---|---|---|")
    with checked_out() as release:
        for export in *BOTH, *NEW:
            cells = (largest(style, export, release) for style in ("caverns", "packed"))
            print(f"| {export[1:]} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
