"""Opening the window, or saying why it cannot be opened. arcade is first imported here."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from thinwall.common.errors import MachineError
from thinwall.play.source import Source
from thinwall.play.trace import Trace
from thinwall.system.arcade_version import INSTALL_ARCADE, other_arcade
from thinwall.system.stopping import stop_on_signals, undoing
from thinwall.ui.storage.outputs import Outputs

if TYPE_CHECKING:
    from thinwall.editor.opening import Opened
    from thinwall.table.saved_evenings import SavedEvening
    from thinwall.ui.app import App

_WITHOUT_A_WINDOW = "`thinwall export` needs no window."


def launch(
    source: Source, tour: bool, resume: bool, outputs: Outputs, note: Callable[[Source], None]
) -> int:
    """Play until the window closes, and return the exit code. `resume` tries the last game."""
    outputs.check()
    app = _open_window_and_app(tour, note, outputs)
    if not (resume and app.resume()):
        app.open(source)
    _run_until_closed(app, outputs)
    return 1 if tour and not app.toured else 0


def launch_editor(opened: "Opened", outputs: Outputs) -> int:
    """Edit until the window closes, and return the exit code."""
    outputs.check()
    app = _open_window_and_app(False, lambda source: None, outputs)
    app.edit(opened)
    _run_until_closed(app, outputs)
    return 0


def launch_table(saved: "SavedEvening", outputs: Outputs) -> int:
    """Run the table until the game master's window closes, and return the exit code."""
    outputs.check()
    app = _open_window_and_app(False, lambda source: None, outputs)
    app.run_table(saved)
    _run_until_closed(app, outputs)
    return 0


def _open_window_and_app(tour: bool, note: Callable[[Source], None], outputs: Outputs) -> "App":
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        advice = "There is no display. Start it from a desktop, or under xvfb-run."
        if os.environ.get("WAYLAND_DISPLAY"):
            advice = "The window needs XWayland. Install it, or turn it on in your desktop."
        raise MachineError(f"{advice} {_WITHOUT_A_WINDOW}")
    try:
        with _stderr_silenced():
            import pyglet

            pyglet.options.debug_gl = False  # or it asks the driver for errors after every call
            from thinwall.ui.storage.settings import SettingsFile
            from thinwall.ui.window import open_window

            window = open_window(None if tour else SettingsFile().window_size())
    except Exception as error:  # pyglet has no one type for these, and can raise while importing
        raise MachineError(f"{_advice(error)} {_WITHOUT_A_WINDOW}") from None

    from thinwall.ui.app import App

    stop_on_signals()  # again, as on macOS pyglet has just taken them over
    return App(window, Trace(outputs.trace), tour, note)


def _run_until_closed(app: "App", outputs: Outputs) -> None:
    """Run the event loop, then save, take any screenshot and wait for the queued exports."""
    window = app.services.window

    def last_acts() -> None:
        try:
            app.finish_saving()
            outputs.save_screenshot(window.screenshot)
        finally:
            window.close()
            app.exporter.finish()

    with undoing(app.finish_saving):
        window.play(last_acts)


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """Silence stderr, where sound and graphics drivers list each device that they do not find."""
    stderr = os.dup(2)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)


def _advice(error: Exception) -> str:
    """Return what to tell the user about an error that kept the window from opening."""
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
