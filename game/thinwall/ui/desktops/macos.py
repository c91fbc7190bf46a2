"""macOS. It scales a window by a whole number, so arcade's stretching is left on."""

from importlib import import_module
from typing import Any

import arcade
import pyglet

from thinwall.ui.input.keys import KeyLayout

# Key codes, by the letter that a US keyboard has in that place.
_PLACES = {
    **dict(enumerate("asdfhgzxcv")),
    **dict(enumerate("bqweryt", 11)),
    **dict(zip((31, 32, 34, 35, 37, 38, 40, 45, 46), "ouipljknm", strict=True)),
}


class Desktop(arcade.Window):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.key_layout = KeyLayout()
        read_keys_by_place(import_module("pyglet.window.cocoa.pyglet_view"), self.key_layout)
        notice_quitting(pyglet.app.platform_event_loop, self)


def read_keys_by_place(view: Any, keyboard: KeyLayout) -> None:
    """pyglet has no symbol for a Cyrillic or a Greek letter."""
    symbol_of = view.getSymbol
    view.getSymbol = lambda event: keyboard.read(symbol_of(event), _PLACES.get(event.keyCode()))


def notice_quitting(loop: Any, window: Any) -> None:
    """Cmd+Q and the Dock end the process from inside the event loop, which never returns.

    All that pyglet does first is to set `has_exit` on the platform's loop.
    """
    type(loop).has_exit = property(None, lambda _, __: window.wind_up())
