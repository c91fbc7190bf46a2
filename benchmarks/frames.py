"""What a frame costs at 1280x720, beside arcade's cellular cave example as it ships.

A frame is an update, a draw and a flip, with the drawing waited for. Needs a display.
"""

import os
import random
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

import arcade
from arcade.examples import procedural_caves_cellular as example

from thinwall.command.options import source_from_options
from thinwall.editor.opening import open_level
from thinwall.play.trace import Trace
from thinwall.play.walking.guides import Tour
from thinwall.play.walking.steering import REPEAT
from thinwall.system.garbage import collect_briefly
from thinwall.table.saved_evenings import evening_on
from thinwall.ui.app import App
from thinwall.ui.input.keys import Action
from thinwall.ui.screens.editor.editor import EditorScreen
from thinwall.ui.screens.play import PlayScreen
from thinwall.ui.screens.screen import PopScreen
from thinwall.ui.screens.table.table import TableScreen
from thinwall.ui.window import open_window

FRAME = 1 / 60
LEFT_BUTTON = arcade.MOUSE_BUTTON_LEFT


def frame(window: arcade.Window, before: Callable[[], object] = lambda: None) -> float:
    start = time.perf_counter()
    before()
    assert window.current_view is not None
    window.current_view.on_update(FRAME)
    window.current_view.on_draw()
    window.flip()
    window.ctx.finish()
    return 1000 * (time.perf_counter() - start)


def load(app: App, style: str, size: str) -> float:
    """Open a level, and return the longest wait for a frame while it was being made."""
    waits = [frame(app.window, lambda: app.open(source_from_options("1", style, None, size)))]
    while not isinstance(app.top, PlayScreen):
        waits.append(frame(app.window))
    return max(waits)


def walking(app: App) -> tuple[float, float]:
    """Follow a tour at a held key's pace, and return the mean frame and the worst save, in ms."""
    play, autosave, times, saving = app.play, app.storage.autosave, [], [0.0]
    assert autosave
    until_prepared(app)
    work, tour = autosave.work, Tour(play.walk)

    def timed() -> None:
        start = time.perf_counter()
        work()
        saving.append(1000 * (time.perf_counter() - start))

    vars(autosave)["work"] = timed
    for _ in range(150):
        times.append(frame(app.window, lambda: play.moved(tour.advance())))
        times += [frame(app.window) for _ in range(round(REPEAT / FRAME) - 1)]
    del vars(autosave)["work"]
    return fmean(times), max(saving)


def drawing(app: App) -> tuple[float, float, float]:
    """Draw brush strokes, and return the mean frame, worst frame and worst proof time, in ms."""
    app.edit(open_level(app.play.walk.level))
    editor, times, proving = app.top, [], [0.0]
    assert isinstance(editor, EditorScreen)
    update = editor.saver.update

    def timed() -> None:
        assert editor.document.level  # freezing it is the stroke's work, and the frame's
        start = time.perf_counter()
        update()
        proving.append(1000 * (time.perf_counter() - start))

    while editor.busy:
        frame(app.window)
    vars(editor.saver)["update"] = timed
    editor.key(arcade.key.B, 0)
    for y in range(150, 600, 30):
        points = [(x, y + x % 17) for x in range(680, 860, 6)]
        times.append(frame(app.window, partial(editor.button_down, points[0], LEFT_BUTTON, 0)))
        times += [frame(app.window, partial(editor.drag, *pair)) for pair in pairwise(points)]
        times.append(frame(app.window, partial(editor.button_up, points[-1])))
    assert editor.document.can_undo, "the strokes missed the map"
    app.handle(PopScreen())
    return fmean(times), max(times), max(proving)


def at_the_table(app: App) -> tuple[float, float]:
    """Drag a hero from room to room, and return the mean frame and the mean frame of a drop."""
    app.run_table(evening_on(level := app.play.walk.level))
    table, times, drops = app.top, [], []
    assert isinstance(table, TableScreen)

    def point_at(cell: tuple[int, int]) -> tuple[int, int]:
        (x, y), area = table.middle, table.area
        across, down = (cell[0] + 0.5 - x) * table.scale, (cell[1] + 0.5 - y) * table.scale
        return round(area.left + area.width / 2 + across), round(area.top + area.height / 2 + down)

    while table.busy:
        frame(app.window)
    for room in level.rooms[1:11]:
        start, end = point_at(table.evening.state.party[-1].at), point_at(room.centre)
        times.append(frame(app.window, partial(table.button_down, start, LEFT_BUTTON, 0)))
        times += [frame(app.window, partial(table.drag, start, end)) for _ in range(30)]
        drops.append(frame(app.window, partial(table.button_up, end)))
        while table.busy:
            times.append(frame(app.window))
    assert table.evening.can_undo, "the drags missed the hero"
    app.handle(PopScreen())
    return fmean(times + drops), fmean(drops)


def until_prepared(app: App) -> list[float]:
    """Run frames until the level that R will give is made, and return their times."""
    times = [frame(app.window)]
    while not app.next_level or app.next_level.busy:
        times.append(frame(app.window))
    return times


def megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def peer(seed: int) -> float:
    """Return the mean frame time of arcade's cave example, which varies with the wall in view."""
    random.seed(seed)
    window = arcade.Window(example.WINDOW_WIDTH, example.WINDOW_HEIGHT)
    view = vars(example)["GameView"]()
    view.setup()
    window.show_view(view)
    view.on_key_press(arcade.key.RIGHT, 0)
    return fmean([frame(window) for _ in range(220)][20:])


def on_its_own(work: Callable[[], float]) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work).result()


def measure() -> None:
    before = [on_its_own(partial(peer, seed)) for seed in (1, 2, 3)]
    window = open_window()
    window.set_size(1280, 720)
    window.set_vsync(False)
    app = App(window, Trace(None))
    load(app, "caverns", "64x56")
    collect_briefly()  # as the game does once it has started
    small, saving = walking(app)
    table, drop = at_the_table(app)
    load(app, "islands", "64x56")
    shore, _ = walking(app)
    presses, preparing, frames_to_prepare = [], [], []
    for _ in range(100):
        frames = until_prepared(app)
        preparing += frames
        frames_to_prepare.append(len(frames))
        presses.append(frame(window, lambda: app.press(Action.FRESH)))
    hasty_presses, memory = [], {}
    for press in range(1, 501):
        hasty_presses.append(frame(window, lambda: app.press(Action.FRESH)))
        memory[press] = megabytes()
    load(app, "packed", "64x56")
    packed, _ = walking(app)
    strokes = {}
    for size in "64x56", "256x256":
        load(app, "caverns", size)
        strokes[size] = drawing(app)
    wait = load(app, "caverns", "1024x1024")
    large, large_saving = walking(app)
    load(app, "islands", "1024x1024")
    large_shore, _ = walking(app)
    app.finish_saving()
    window.close()
    theirs = median(before + [on_its_own(partial(peer, seed)) for seed in (4, 5)])
    rows = {
        "arcade's example": f"{theirs:.1f} ms",
        "walking, caverns 64x56": f"{small:.1f} ms, {small / theirs:.2f} of the example",
        "walking, packed 64x56": f"{packed:.1f} ms, {packed / theirs:.2f} of the example",
        "walking, caverns 1024x1024": f"{large:.1f} ms, {large / small:.2f} of 64x56",
        "walking by the sea, 64x56": f"{shore:.1f} ms, {shore / theirs:.2f} of the example",
        "the same at 1024x1024": f"{large_shore:.1f} ms, {large_shore / shore:.2f} of 64x56",
        "saving's most in a frame, at both sizes": f"{saving:.1f} ms, {large_saving:.1f} ms",
        **{
            f"drawing in the editor, {size}": f"{mean:.1f} ms, {mean / small:.2f} of walking; "
            f"at worst {worst:.0f} ms, and {proof:.1f} ms for the proof"
            for size, (mean, worst, proof) in strokes.items()
        },
        "dragging a hero at the table": f"{table:.1f} ms, {table / small:.2f} of walking; "
        f"{drop:.0f} ms at the drop",
        "R to the next frame": f"{fmean(presses):.0f} ms, {fmean(presses) / small:.1f} frames",
        "preparing for R": f"{fmean(frames_to_prepare):.0f} frames of {fmean(preparing):.0f} ms",
        "R again at once, with none prepared": f"{fmean(hasty_presses):.0f} ms",
        "longest wait for a frame while making 1024x1024": f"{wait:.0f} ms",
        "memory after 50 and 500 presses of R": f"{memory[50]:.0f} MB, {memory[500]:.0f} MB",
    }
    print("| measure | value |\n|---|---|")
    for name, value in rows.items():
        print(f"| {name} | {value} |")


def main() -> None:
    with TemporaryDirectory() as folder:  # the player's own games and settings are left alone
        os.environ.update(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
        measure()


if __name__ == "__main__":
    main()
