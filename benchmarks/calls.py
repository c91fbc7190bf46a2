"""The time of every public call, command and action in the window, on a small and a large level.

Each figure is the median of three seeds. A call is timed the first time that a level is asked.
Needs a display.
"""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import thinwall
from exports import measure
from frames import frame
from thinwall import Level
from thinwall.arcade import Cavern
from thinwall.command.options import source_from_options
from thinwall.editor.opening import open_level
from thinwall.play.trace import Trace
from thinwall.table.saved_evenings import evening_on
from thinwall.ui.app import App
from thinwall.ui.input.keys import Action
from thinwall.ui.screens.play import PlayScreen
from thinwall.ui.screens.screen import PopScreen
from thinwall.ui.window import open_window

Size = tuple[int, int]
Timings = Iterator[tuple[str, float]]

SIZES = (45, 37), (230, 170)
SEEDS = "fern", "slate", "otter"

CALLS: dict[str, Callable[[Level], object]] = {
    "verify": thinwall.verify,
    "dumps": thinwall.dumps,
    "edit": thinwall.edit,
    "tell": lambda level: thinwall.tell(level, seed=2).story,
    "reroll": lambda level: thinwall.reroll(level, level.rooms[2], 1),
    "picture": thinwall.picture,
    "Cavern": Cavern,
    "story": lambda level: level.story,
    "solution": Level.solution,
    "lock_order": Level.lock_order,
    "chokepoints": Level.chokepoints,
    "suites": Level.suites,
    "doorways": Level.doorways,
    "rows": Level.rows,
    "tiles": Level.tiles,
    "walls": Level.walls,
    "outlines": Level.outlines,
    "distances": lambda level: level.distances(level.start),
    "flow": lambda level: level.flow(level.start),
    "shortest_walk": lambda level: level.shortest_walk(level.start, level.exit),
    "connected": lambda level: level.connected(level.start, level.exit),
    "visible": lambda level: level.visible(level.start, 12),
    "can_see": lambda level: level.can_see(level.start, level.exit),
    "neighbours": lambda level: level.neighbours(level.start),
    "links": lambda level: level.links(1),
}
ENDINGS = ".json", ".md", ".png", ".svg", ".pdf --gm", ".foundry.json", ".uvtt", ".tmx", ".tscn"
KEYS = {
    "M": Action.MAP,
    "G": Action.REVEAL,
    "B": Action.BUILD,
    "F1": Action.HELP,
    "F2": Action.MENU,
}


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def library_calls(seed: str, size: Size) -> Timings:
    make = partial(thinwall.generate, seed, size=size)
    yield "`generate`", milliseconds(make)
    yield "`build_steps`", milliseconds(lambda: list(thinwall.build_steps(seed, size=size)))
    yield "`loads`", milliseconds(partial(thinwall.loads, thinwall.dumps(make())))
    for name, call in CALLS.items():
        yield f"`{name}`", milliseconds(partial(call, make()))


def commands(seed: str, size: Size) -> Timings:
    thinwall.save(thinwall.generate(seed, size=size), file := Path("a.json").resolve(), force=True)
    run = partial(measure, "-m", "thinwall")
    first = f"import thinwall; thinwall.generate({seed!r}, size={size})"
    yield "a program's first `generate`", 1000 * (measure("-c", first)[0] - measure("-c", "")[0])
    yield "`thinwall styles`", 1000 * run("styles")[0]
    yield "`thinwall check FILE`", 1000 * run("check", str(file))[0]
    for ending in ENDINGS:
        seconds, _ = run("export", "--level", str(file), *f"-o b{ending}".split())
        yield f"`thinwall export`, {ending}", 1000 * seconds


def window_actions(app: App, seed: str, size: Size) -> Timings:
    """Yield the time from each action to the first frame of what it shows."""

    def until_playing(action: Callable[[], object]) -> float:
        total = frame(app.window, action)
        while not isinstance(app.top, PlayScreen):
            total += frame(app.window)
        return total

    source = source_from_options(seed, "caverns", None, "{}x{}".format(*size))
    yield "open a level", until_playing(partial(app.open, source))
    level = app.play.walk.level
    screens: dict[str, Callable[[], object]] = {
        **{key: partial(app.press, action) for key, action in KEYS.items()},
        "open the editor": lambda: app.edit(open_level(level)),
        "open the table": lambda: app.run_table(evening_on(level)),
    }
    for name, show in screens.items():
        yield name, frame(app.window, show)
        while not isinstance(app.top, PlayScreen):
            app.handle(PopScreen())
    yield "X", frame(app.window, partial(app.press, Action.EXPLORE))
    yield "V", median(frame(app.window, partial(app.press, Action.VIEW)) for _ in range(3))
    yield "R, with none prepared", until_playing(partial(app.press, Action.FRESH))
    yield "Backspace", until_playing(partial(app.press, Action.BACK))


def main() -> None:
    times: dict[str, dict[Size, list[float]]] = defaultdict(lambda: defaultdict(list))
    with TemporaryDirectory() as folder:  # the player's own games and settings are left alone
        os.environ.update(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
        os.chdir(folder)
        window = open_window()
        window.set_size(1280, 720)
        window.set_vsync(False)
        app = App(window, Trace(None))
        for group in library_calls, commands, partial(window_actions, app):
            for size in SIZES:
                for seed in SEEDS:
                    for name, spent in group(seed, size):
                        times[name][size].append(spent)
        app.finish_saving()
    print("| call, command or action |", *("{}x{} |".format(*size) for size in SIZES))
    print("|---|---|---|")
    for name, by_size in times.items():
        medians = (median(by_size[size]) for size in SIZES)
        print(f"| {name} |", *(f"{it:.{2 if it < 10 else 0}f} ms |" for it in medians))


if __name__ == "__main__":
    main()
