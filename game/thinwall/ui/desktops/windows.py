"""Windows."""

import ctypes
import sys
from functools import wraps
from typing import Any

import arcade
import pyglet

from thinwall.ui.input.keys import PC_PLACES, SIGNS, KeyLayout, TypedLetters

assert sys.platform == "win32"

_EXTENDED_KEY = 1 << 24
_LEAVE_DEAD_KEYS_ALONE = 4
_SCAN_TO_VIRTUAL, _VIRTUAL_TO_LETTER = 1, 2


class Desktop(arcade.Window):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._key: tuple[int, int] | None = None
        """The virtual key and the scan code of the event in hand. Shift comes by another way."""
        self._letters = TypedLetters()
        self.key_layout = KeyLayout()
        translate = ctypes.WinDLL("user32").MapVirtualKeyW
        for code, place in PC_PLACES.items():
            label = translate(translate(code, _SCAN_TO_VIRTUAL), _VIRTUAL_TO_LETTER) & 0xFFFF
            self.key_layout.read(ord(chr(label).lower()[0]), place)
        pyglet.options.dpi_scaling = "real"
        super().__init__(*arguments, **options)

    @wraps(arcade.Window._event_key)
    def _event_key(self, message: int, virtual_key: int, details: int) -> int | None:
        """Handle a key message, noting its virtual key and scan code for `dispatch_event`."""
        self._key = virtual_key, 0 if details & _EXTENDED_KEY else details >> 16 & 0xFF
        try:
            return super()._event_key(message, virtual_key, details)
        finally:
            self._key = None

    def dispatch_event(self, event: str, *arguments: Any) -> None:
        """Dispatch an event, correcting keys for the layout and joining an emoji's halves."""
        if self._key and event in ("on_key_press", "on_key_release"):
            symbol, modifiers = arguments
            symbol = SIGNS.get(self._typed_character(), symbol)
            arguments = self.key_layout.read(symbol, PC_PLACES.get(self._key[1])), modifiers
        elif event == "on_text":
            arguments = (self._letters.completed_by(arguments[0]),)
            if not arguments[0]:
                return
        super().dispatch_event(event, *arguments)

    def _typed_character(self) -> str:
        """Return the character that the current key types. pyglet ignores Shift, giving / for ?."""
        state = ctypes.create_string_buffer(256)
        text = ctypes.create_unicode_buffer(8)
        user32 = ctypes.WinDLL("user32")
        user32.GetKeyboardState(state)
        user32.ToUnicode(*self._key, state, text, len(text), _LEAVE_DEAD_KEYS_ALONE)
        return text.value

    def set_clipboard_text(self, text: str) -> None:
        # pyglet hands over a UTF-16 unit for each letter, and an emoji is two. So count those.
        units = memoryview(text.encode("utf-16-le")).cast("H")
        super().set_clipboard_text("".join(map(chr, units)))
