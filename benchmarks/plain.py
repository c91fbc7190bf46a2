"""Release 1.0's recipes with no contents added, beside 1.0 itself, taken from git's history."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from thinwall.system.resources import styles

ROOT, RELEASE = Path(__file__).parents[1], "189d1ee"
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
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": f"{checkout}/game"})
    return [1000 * median(times) for times in json.loads(printed)]


def main() -> None:
    print("| style | 64x56 | 200x180 | 640x560 |\n|---|---|---|---|")
    with TemporaryDirectory() as name:
        archive = Path(name, "release.tar")
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, name)
        for style in styles():
            recipe = tomllib.loads(Path(name, f"assets/styles/{style}.toml").read_text("utf-8"))
            now = milliseconds(ROOT, recipe | NOTHING)
            then = milliseconds(Path(name), recipe)
            cells = (f"{a:.1f} ms, {a / b:.2f}" for a, b in zip(now, then, strict=True))
            print(f"| {style} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
