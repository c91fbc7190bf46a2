"""The operating system's window, and its event loop."""

import sys
import time
from collections.abc import Callable
from typing import Any

import arcade
import pyglet
from PIL import Image

from thinwall.system.garbage import collect_briefly
from thinwall.system.resources import ASSETS

if sys.platform == "win32":
    from thinwall.ui.desktops.windows import Desktop
elif sys.platform == "darwin":
    from thinwall.ui.desktops.macos import Desktop
else:
    from thinwall.ui.desktops.x11 import Desktop

_SIZE, _LEAST_SIZE = (1280, 720), (640, 480)

# Seconds between frames. Left alone, only the torch flickers, and later nothing is drawn at all.
_BUSY_FRAME, _IDLE_FRAME, _ASLEEP_FRAME = 1 / 60, 1 / 15, 1 / 2
_CALM_AFTER, _ASLEEP_AFTER = 1, 30  # seconds
_INPUT = {
    "on_mouse_press",
    "on_mouse_motion",
    "on_text",
    "on_mouse_drag",
    "on_mouse_scroll",
    "on_resize",
    "on_show",
    "on_expose",
    "on_activate",
}


class Window(Desktop):
    hidden = False
    _active_at, _frame_time = 0.0, _BUSY_FRAME
    _last_acts: Callable[[], None] | None = None
    _failures: list[Exception] | None = None

    def _create(self) -> None:
        self._file_drops = True  # pyglet's switch for dropped files, which arcade does not pass on
        super()._create()

    def play(self, last_acts: Callable[[], None]) -> None:
        """Run the event loop until told to exit. Call `last_acts` once, however the game ends."""
        self._last_acts = last_acts
        self._failures = []
        self.keep_awake()
        arcade.schedule_once(self._finish_starting_up, 0.5)
        try:
            arcade.run()
        finally:
            try:
                self.run_last_acts_once()
            finally:
                if self._failures:
                    raise self._failures[0]

    def _finish_starting_up(self, _: float) -> None:
        """Do the start-up work that can wait until the first frames have been shown."""
        collect_briefly()
        self.set_icon(window_icon())

    def run_last_acts_once(self) -> None:
        last_acts = self._last_acts
        self._last_acts = None
        if last_acts:
            last_acts()

    def dispatch_event(self, event: str, *arguments: Any) -> None:
        """Dispatch an event, waking on input. In play, keep any error and end the event loop."""
        if self.context and pyglet.gl.current_context is not self.context:
            self.switch_to()  # an event of the players' window has made its own context current
        if event in ("on_show", "on_hide"):
            self.hidden = event == "on_hide"
        if event in _INPUT:
            self.keep_awake()
        try:
            super().dispatch_event(event, *arguments)
        except Exception as error:
            # On Windows and macOS this can be a callback from C, where the error would be lost.
            if self._failures is None:
                raise
            self._failures.append(error)
            arcade.exit()

    def keep_awake(self) -> None:
        """Run at the full frame rate for a while."""
        self._active_at = time.monotonic()
        self._set_frame_time(_BUSY_FRAME)

    def draw(self, dt: float) -> None:
        """Draw a frame, unless hidden or long idle. Lower the frame rate when left alone."""
        alone = time.monotonic() - self._active_at
        is_asleep = self.hidden or alone > _ASLEEP_AFTER
        if alone > _CALM_AFTER:
            self._set_frame_time(_ASLEEP_FRAME if is_asleep else _IDLE_FRAME)
        if not is_asleep:
            super().draw(dt)

    def _set_frame_time(self, seconds: float) -> None:
        if seconds != self._frame_time:
            self._frame_time = seconds
            self.set_update_rate(seconds)

    def screenshot(self) -> Image.Image:
        """Draw the current view again, and return the picture."""
        self.switch_to()
        if self.current_view:
            self.current_view.on_draw()
        return arcade.get_image(components=3)


def open_window(wanted: tuple[int, int] | None = None) -> Window:
    """Open the window at the `wanted` size or a default one, as far as the screen allows."""
    screen = pyglet.display.get_display().get_default_screen()
    scale = 1 if sys.platform == "darwin" else screen.get_scale()
    size = fitting_size(screen.width, screen.height, scale)
    least = min(_LEAST_SIZE[0], size[0]), min(_LEAST_SIZE[1], size[1])
    if wanted:
        width, height = min(wanted[0], screen.width), min(wanted[1], screen.height)
        size = max(width, least[0]), max(height, least[1])
    # Pixel art gains nothing from antialiasing, which triples the cost of a frame without a GPU.
    # With no cap, arcade makes up for each update that it missed while the computer slept.
    window = Window(
        *size, "Thinwall", resizable=True, antialiasing=False, vsync=True, fixed_frame_cap=1
    )
    window.set_minimum_size(*least)
    return window


def fitting_size(width: int, height: int, scale: float) -> tuple[int, int]:
    """Return the default window size for a screen, leaving space for a title bar and task bar."""
    scale = max(scale, 1, min(width // 1600, height // 900))
    return int(min(_SIZE[0] * scale, width * 0.95)), int(min(_SIZE[1] * scale, height * 0.85))


def window_icon() -> pyglet.image.ImageData:
    with Image.open(ASSETS / "icon.png") as icon:
        pixels = icon.resize((64, 64), Image.Resampling.NEAREST).tobytes()
    return pyglet.image.ImageData(64, 64, "RGBA", pixels, pitch=-4 * 64)
