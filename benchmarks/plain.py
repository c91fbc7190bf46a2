"""Release 1.0's recipes with no contents added, beside 1.0 itself."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path
from statistics import median
from typing import Any

from release import ROOT, checked_out, importing
from thinwall.system.resources import styles

RUNS = {(64, 56): 100, (200, 180): 20, (640, 560): 5}
RATES = "lakes rivers chasms lava grass furniture vault_share treasuries drops bars shortcuts"
NOTHING = dict.fromkeys(RATES.split(), 0) | {"sea": False, "keys": [0, 0]}

TIMER = """
import json, sys, time, thinwall
recipe, times = json.loads(sys.argv[1]), []
for size, runs in json.loads(sys.argv[2]):
    times.append([])
    for seed in range(runs):
        start = time.perf_counter()
        thinwall.generate(seed, size=size, recipe=recipe)
        times[-1].append(time.perf_counter() - start)
print(json.dumps(times))
"""


def milliseconds(checkout: Path, recipe: dict[str, Any]) -> list[float]:
    command = [sys.executable, "-c", TIMER, json.dumps(recipe), json.dumps(list(RUNS.items()))]
    printed = subprocess.check_output(command, env=importing(checkout))
    return [1000 * median(times) for times in json.loads(printed)]


def main() -> None:
    print("| style | 64x56 | 200x180 | 640x560 |\n|---|---|---|---|")
    with checked_out() as release:
        for style in styles():
            recipe = tomllib.loads((release / f"assets/styles/{style}.toml").read_text("utf-8"))
            now = milliseconds(ROOT, recipe | NOTHING)
            then = milliseconds(release, recipe)
            cells = (f"{a:.1f} ms, {a / b:.2f}" for a, b in zip(now, then, strict=True))
            print(f"| {style} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
