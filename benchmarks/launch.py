"""The executable's size, and its time to the first frame beside an empty arcade window's.

Both are frozen by build.spec, with only the entry point changed. Needs a display.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
RUNS = 31

EMPTY_WINDOW = """
import sys
import arcade

class Empty(arcade.Window):
    def on_draw(self):
        self.clear()
        with open(sys.argv[2], "w") as file:
            file.write("drawn")

Empty(1280, 720, antialiasing=False)
arcade.run()
"""


def freeze(entry: Path, folder: Path) -> Path:
    spec = (ROOT / "build.spec").read_text().replace("Path(SPECPATH)", f"Path({str(ROOT)!r})")
    folder.mkdir()
    (folder / "build.spec").write_text(spec.replace("game/thinwall/__main__.py", str(entry)))
    build = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", "build.spec"]
    subprocess.run(build, cwd=folder, check=True)
    return folder / "dist/thinwall/thinwall"


def first_frame(program: Path, signal: Path) -> float:
    signal.write_text("")
    elsewhere = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(signal.parent))
    start = time.perf_counter()
    with subprocess.Popen([program, "--trace", signal], env=os.environ | elsewhere) as child:
        while not signal.stat().st_size:
            if child.poll() is not None:
                raise SystemExit(f"{program} stopped before its first frame")
            time.sleep(0.004)
        seconds = time.perf_counter() - start
        child.kill()
    return seconds


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "empty.py").write_text(EMPTY_WINDOW)
        game = freeze(ROOT / "game/thinwall/__main__.py", folder / "game")
        empty = freeze(folder / "empty.py", folder / "empty")
        size = sum(path.lstat().st_size for path in game.parent.rglob("*"))
        signal = folder / "signal"
        runs = [(first_frame(game, signal), first_frame(empty, signal)) for _ in range(RUNS)]
    ours, theirs = map(median, zip(*runs, strict=True))
    print("| measure | value |\n|---|---|")
    print(f"| the folder | {size / 1e6:.1f} MB |")
    print(f"| launch to first frame | {ours:.2f} s |")
    print(f"| the same for an empty arcade window | {theirs:.2f} s |")
    print(f"| ratio | {ours / theirs:.2f} |")


if __name__ == "__main__":
    main()
