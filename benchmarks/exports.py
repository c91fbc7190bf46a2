"""The time, peak memory and file size of exporting a 1024x1024 level in each format."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

EXPORTS = ("a.json", "a.txt", "a.png", "a.png --gm", "a.gif", "a.tmj", "a.tmj --thick", "a.uvtt")


def measure(style: str, export: str) -> str:
    with TemporaryDirectory() as folder:
        words = f"-m thinwall export --seed 1 --style {style} --size 1024x1024 -o {export}".split()
        start = time.perf_counter()
        child = subprocess.Popen([sys.executable, *words], cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            raise SystemExit(f"{export} failed")
        written = sum(path.stat().st_size for path in Path(folder).iterdir())
    return f"{seconds:.0f} s, {usage.ru_maxrss / 1024:.0f} MB, {written / 2**20:.0f} MB"


def main() -> None:
    print("| export | caverns: time, memory, file | packed: time, memory, file |\n|---|---|---|")
    for export in EXPORTS:
        print(f"| {export[1:]} | {measure('caverns', export)} | {measure('packed', export)} |")


if __name__ == "__main__":
    main()
