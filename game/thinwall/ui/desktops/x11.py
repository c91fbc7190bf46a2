"""Linux."""

import unicodedata
from ctypes import create_string_buffer
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import pyglet
from pyglet.libs.x11 import xlib

from thinwall.ui.desktops.x11_drops import TakesDrops
from thinwall.ui.input.keys import PC_PLACES, KeyLayout

_FIRST_KEYCODE = 8

# pyglet asks for the category of all that a key types, and one key of Arabic types two letters.
vars(import_module("pyglet.window.xlib"))["unicodedata"] = SimpleNamespace(
    category=lambda text: unicodedata.category(text[0])
)


class Desktop(TakesDrops):
    """An X11 window that misses no release, as pyglet ignores a press of a key it thinks down."""

    pressed_keys: set[int]
    _copied = "", ""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._down: dict[int, int] = {}
        """The symbol that each key went down as. Shift may have changed it since."""
        pyglet.options.dpi_scaling = "real"
        super().__init__(*arguments, **options)
        self.key_layout = KeyLayout()
        for code, place in PC_PLACES.items():
            symbol = xlib.XKeycodeToKeysym(self._x_display, code + _FIRST_KEYCODE, 0)
            self.key_layout.read(symbol, place)

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        """Return a key event's text and symbol. A release gives the symbol of its press."""
        # Under the pointer, keys go to an inner window, where dead keys would not compose.
        event.xany.window = self._window
        text, symbol = super()._event_text_symbol(event)
        if not (code := event.xkey.keycode):
            return text, symbol
        symbol = self.key_layout.read(symbol, PC_PLACES.get(code - _FIRST_KEYCODE))
        if event.type == xlib.KeyPress:
            return text, self._down.setdefault(code, symbol)
        return text, self._down.pop(code, symbol)

    def on_activate(self) -> None:
        self._forget_released_keys()

    def set_fullscreen(self, *arguments: Any, **options: Any) -> None:
        super().set_fullscreen(*arguments, **options)  # this makes a new window
        pyglet.clock.schedule_once(lambda _: self._forget_released_keys(), 0)

    def _forget_released_keys(self) -> None:
        """Drop the keys that the X server says are up: another window may have had the release."""
        bits = create_string_buffer(32)
        xlib.XQueryKeymap(self._x_display, bits)
        held = int.from_bytes(bits.raw, "little")
        self._down = {code: symbol for code, symbol in self._down.items() if held >> code & 1}
        self.pressed_keys = set(self._down.values())

    def set_clipboard_text(self, text: str) -> None:
        # pyglet hands over as many bytes as the text has letters. It is given spaces to cut off.
        self._copied = text, text + " " * (len(text.encode()) - len(text))
        super().set_clipboard_text(self._copied[1])

    def get_clipboard_text(self) -> str:
        """Return the clipboard's text, without any padding that `set_clipboard_text` added."""
        pasted = super().get_clipboard_text()
        text, padded = self._copied
        return text if pasted == padded else pasted
