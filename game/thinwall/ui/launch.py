"""Opening the window, or saying why it cannot be opened. arcade is first imported here."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from thinwall.art.theme.atlas import atlas
from thinwall.common.errors import MachineError
from thinwall.level.editing.steps import Step
from thinwall.play.source import Source
from thinwall.play.trace import Trace
from thinwall.system.arcade_version import INSTALL_ARCADE, other_arcade
from thinwall.system.stopping import stop_on_signals, undoing
from thinwall.ui.engine import set_up_engine
from thinwall.ui.storage.outputs import Outputs

if TYPE_CHECKING:
    from thinwall.editor.opening import Opened
    from thinwall.ui.app import App

_WITHOUT_A_WINDOW = "`thinwall export` needs no window."
_QUICK_CELLS = 100 * 100


def launch(
    source: Source, tour: bool, resume: bool, outputs: Outputs, note: Callable[[Source], None]
) -> int:
    """Play until the window closes, and return the exit code. It may `resume` the last game."""
    outputs.check()
    steps: list[Step] = []
    app = _app(partial(_prepare, source, steps), tour, note, outputs)
    if not (resume and app.resume()):
        app.open(source, made=steps)
    _run(app, outputs)
    return 1 if tour and not app.toured else 0


def launch_editor(opened: "Opened", outputs: Outputs) -> int:
    """Edit until the window closes, and return the exit code."""
    outputs.check()
    app = _app(partial(import_module, "thinwall.ui.app"), False, lambda source: None, outputs)
    app.edit(opened)
    _run(app, outputs)
    return 0


def _app(
    prepare: Callable[[], object], tour: bool, note: Callable[[Source], None], outputs: Outputs
) -> "App":
    """Open the window, and meanwhile `prepare`."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        advice = "There is no display. Start it from a desktop, or under xvfb-run."
        if os.environ.get("WAYLAND_DISPLAY"):
            advice = "The window needs XWayland. Install it, or turn it on in your desktop."
        raise MachineError(f"{advice} {_WITHOUT_A_WINDOW}")
    try:
        with _hushed():
            set_up_engine()
            from thinwall.ui.storage.settings import SettingsFile
            from thinwall.ui.window import open_window

            with _meanwhile(prepare):
                window = open_window(None if tour else SettingsFile().window_size())
    except Exception as error:  # pyglet has no one type for these, and can raise while importing
        raise MachineError(f"{_advice(error)} {_WITHOUT_A_WINDOW}") from None

    from thinwall.ui.app import App

    stop_on_signals()  # again, as on macOS pyglet has just taken them over
    return App(window, Trace(outputs.trace), tour, note)


def _run(app: "App", outputs: Outputs) -> None:
    window = app.kit.window

    def last_acts() -> None:
        try:
            app.finish_saving()
            outputs.save_screenshot(window.screenshot)
        finally:
            window.close()
            app.exporter.finish()

    with undoing(app.finish_saving):
        window.play(last_acts)


def _prepare(source: Source, steps: list[Step]) -> None:
    """Make the first level, unless it needs a progress bar. Any error will come again in turn."""
    import_module("thinwall.ui.app")
    atlas(source.request.recipe.theme)
    width, height = source.request.size
    if width * height <= _QUICK_CELLS and not source.request.recipe.plan:
        with suppress(Exception):
            steps += list(source.steps())


@contextmanager
def _meanwhile(work: Callable[[], object]) -> Iterator[None]:
    """Opening a window is mostly waiting for the graphics driver."""
    thread = Thread(target=work, daemon=True)
    thread.start()
    try:
        yield
    finally:
        thread.join()


@contextmanager
def _hushed() -> Iterator[None]:
    """Sound and graphics drivers write to stderr about each device that they do not find."""
    stderr = os.dup(2)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)


def _advice(error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name in ("arcade", "pyglet"):
        return f"Only the library is installed. The game needs `{INSTALL_ARCADE}`."
    if other := other_arcade():
        return f"This Thinwall does not work with {other}. Run `{INSTALL_ARCADE}`."
    if type(error).__name__ == "NoSuchDisplayException":
        return f"Cannot connect to the display {os.environ.get('DISPLAY')}. Check DISPLAY."
    return (
        f"Cannot open an OpenGL 3.3 window ({error}). Update the graphics driver; "
        "on Debian or Ubuntu, install libgl1, libgl1-mesa-dri, libglu1-mesa and fontconfig."
    )
