"""macOS. It scales a window by a whole number, so arcade's stretching is left on."""

from importlib import import_module
from typing import Any

import arcade
import pyglet
from pyglet.window import key, mouse

from thinwall.ui.input.keys import KeyLayout

# Key codes, by the letter that a US keyboard has in that place.
_PLACES = {
    **dict(enumerate("asdfhgzxcv")),
    **dict(enumerate("bqweryt", 11)),
    **dict(zip((31, 32, 34, 35, 37, 38, 40, 45, 46), "ouipljknm", strict=True)),
}
_TICKS_A_FRAME = 8


class Desktop(arcade.Window):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.key_layout = KeyLayout()
        read_keys_by_place(import_module("pyglet.window.cocoa.pyglet_view"), self.key_layout)
        notice_quitting(pyglet.app.platform_event_loop, self)

    def dispatch_event(self, event: str, *arguments: Any) -> None:
        """Dispatch an event, turning a left click with Control into a right click."""
        if event == "on_mouse_press":
            arguments = with_control_click(*arguments)
        super().dispatch_event(event, *arguments)

    def set_update_rate(self, rate: float) -> None:
        """Set the update rate, and pace the timer of pyglet's loop to match."""
        super().set_update_rate(rate)
        pace_the_loop(pyglet.app.platform_event_loop, import_module("pyglet.app.cocoa"), rate)


def with_control_click(x: int, y: int, button: int, modifiers: int) -> tuple[int, int, int, int]:
    """Return a click's arguments, with Control and the left button turned into the right button."""
    if button == mouse.LEFT and modifiers & key.MOD_CTRL:
        return x, y, mouse.RIGHT, modifiers & ~key.MOD_CTRL
    return x, y, button, modifiers


def pace_the_loop(loop: Any, cocoa: Any, frame: float) -> None:
    """Slow the timer that drives pyglet's loop on Apple silicon, which would fire every 0.1 ms."""
    interval = frame / _TICKS_A_FRAME
    if loop._timer and loop._timer.timeInterval() != interval:
        loop._timer.invalidate()
        start = cocoa.NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_
        step = cocoa.get_selector("updatePyglet:")
        loop._timer = start(interval, loop.appdelegate, step, False, True)


def read_keys_by_place(view: Any, keyboard: KeyLayout) -> None:
    """Patch pyglet to read keys through `keyboard`: it has no Cyrillic or Greek symbols."""
    symbol_of = view.getSymbol
    view.getSymbol = lambda event: keyboard.read(symbol_of(event), _PLACES.get(event.keyCode()))


def notice_quitting(loop: Any, window: Any) -> None:
    """Patch pyglet to call the window's last acts when Cmd+Q or the Dock quits.

    Those end the process inside the event loop. pyglet only sets the loop's `has_exit` first.
    """
    type(loop).has_exit = property(None, lambda _, __: window.run_last_acts_once())
