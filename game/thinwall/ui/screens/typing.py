"""Typing or pasting a line."""

from collections.abc import Callable
from functools import partial

from pyglet.window import key

from thinwall.common.wording import as_text, one_line
from thinwall.ui.input.keys import COMMAND, is_paste
from thinwall.ui.screens.rows import Row, RowScreen, before_discarding
from thinwall.ui.screens.screen import Message, PopScreen, Services

_MOST_LETTERS, _SHOWN = 10_000, 44
_MENU_KEYS = key.ENTER, key.NUM_ENTER, key.ESCAPE, key.UP, key.DOWN


class TypingScreen(RowScreen):
    width = 320
    footer = f"Type it, or paste it with {COMMAND}+V"

    def __init__(
        self,
        services: Services,
        title: str,
        then: Callable[[str], Message],
        text: str = "",
        is_work: bool = False,
    ) -> None:
        """Ask for a line to give to `then`. If it `is_work`, leaving asks whether to keep it."""
        super().__init__(services)
        self._is_work = is_work
        self.title, self._then, self.text = title, then, text

    def rows(self) -> list[Row]:
        tail = one_line(self.text[-_SHOWN:])
        return [
            Row(f"...{tail}_" if len(self.text) > _SHOWN else f"{tail}_", self._submit),
            Row("Paste", self._paste),
            Row("Go", self._submit),
        ]

    def key(self, symbol: int, modifiers: int) -> Message:
        """Paste, or handle a menu key. Ignore other keys, whose letters come through `typed`."""
        if is_paste(symbol, modifiers):
            return self._paste()
        return super().key(symbol, modifiers) if symbol in _MENU_KEYS else None

    def leave(self) -> Message:
        """Close the screen, asking first whether to keep typed text that counts as work."""
        if self._is_work and self.text.strip():
            return before_discarding(self.services, partial(self._then, self.text), lambda: None)
        return PopScreen()

    def typed(self, text: str) -> Message:
        """Add typed text to the end, or remove the last letter for a backspace."""
        if text == "\b":
            self.text = self.text[:-1]
        elif text == one_line(text):
            self._append(text if self.text else text.lstrip())  # Space may have opened this screen
        return None

    def _paste(self) -> Message:
        self._append(self.services.window.get_clipboard_text().strip())
        return None

    def _append(self, text: str) -> None:
        """Add text and choose its row. If the whole would be too long, add none and say so."""
        self.chosen = 0
        if len(self.text + text) > _MOST_LETTERS:
            self.services.hud.say(f"That is over the limit of {_MOST_LETTERS} letters.")
        else:
            self.text += as_text(text)

    def _submit(self) -> Message:
        """Close the screen and hand the text on, unless it is blank."""
        return PopScreen(self._then(self.text)) if self.text.strip() else None
