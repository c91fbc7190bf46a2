"""Opening the window, or saying why it cannot be opened. arcade is first imported here."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from thinwall.errors import MachineError, ThinwallError
from thinwall.files import write_whole, writing
from thinwall.play.trace import Trace
from thinwall.source import Source

_WITHOUT_A_WINDOW = "`thinwall export` needs no window."


def launch(source: Source, tour: bool, screenshot: Path | None, trace: Path | None) -> int:
    """Play until the window closes. Returns the exit code."""
    _check_outputs(source, screenshot, trace)
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise MachineError(
            f"There is no display. Start it from a desktop, or under xvfb-run. {_WITHOUT_A_WINDOW}"
        )
    try:
        with _hushed():
            from thinwall.ui.window import open_window

            window = open_window()
    except Exception as error:  # pyglet has no one type for these, and can raise while importing
        raise MachineError(f"{_advice(error)} {_WITHOUT_A_WINDOW}") from None

    from thinwall.ui.game import Game

    game = Game(window, Trace(trace), quit_after_tour=tour)
    try:
        game.run(source)
        if screenshot:
            write_whole({screenshot: [window.screenshot()]}, force=True)
    finally:
        game.close()
    return 1 if tour and not game.toured else 0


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


def _check_outputs(source: Source, screenshot: Path | None, trace: Path | None) -> None:
    """Refuse now what would otherwise fail, or do harm, only after the game has been played."""
    if screenshot and screenshot.suffix.lower() != ".png":
        raise ThinwallError(f"The screenshot is a PNG, so {screenshot} should end in .png.")
    if screenshot:
        with writing(screenshot):
            screenshot.parent.stat()
    inputs = filter(None, (source.recipe_file, source.stored and source.stored[0]))
    if trace and trace.exists() and any(map(trace.samefile, inputs)):
        raise ThinwallError(f"The trace would replace {trace}. Choose another name for it.")


def _advice(error: Exception) -> str:
    if type(error).__name__ == "NoSuchDisplayException":
        return f"Cannot connect to the display {os.environ.get('DISPLAY')}. Check DISPLAY."
    return (
        f"Cannot open an OpenGL 3.3 window ({error}). Update the graphics driver; "
        "on Debian or Ubuntu, install libgl1, libgl1-mesa-dri, libglu1-mesa and fontconfig."
    )
