"""Text that is being typed: a caret, a selection, and its own undo."""

import re

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import as_text, one_line

MOST_LETTERS = 20_000


class TextBuffer:
    def __init__(self, text: str, one_line: bool) -> None:
        self.text, self.one_line = text, one_line
        self.caret = self.anchor = len(text)
        """The selection lies between the two."""
        self._before: list[tuple[str, int]] = []
        self._after: list[tuple[str, int]] = []
        self._typing = False

    @property
    def selection(self) -> slice:
        return slice(*sorted((self.caret, self.anchor)))

    def move_to(self, place: int, selecting: bool = False) -> None:
        """Move the caret, within the text. Drop the selection, or if `selecting` extend it."""
        self.caret = min(max(place, 0), len(self.text))
        self._typing = False
        if not selecting:
            self.anchor = self.caret

    def step(self, letters: int, selecting: bool = False) -> None:
        """Move the caret by `letters`. With a selection, a plain step goes to that end of it."""
        if self.caret != self.anchor and not selecting:
            self.move_to(self.selection.start if letters < 0 else self.selection.stop)
        else:
            self.move_to(self.caret + letters, selecting)

    def word_edge(self, forwards: bool) -> int:
        """Return the end of the word after the caret, or the start of the one before it."""
        if forwards:
            return self.caret + len(_matching_prefix(r"\W*\w*", self.text[self.caret :]))
        return self.caret - len(_matching_prefix(r"\W*\w*", self.text[: self.caret][::-1]))

    def select_all(self) -> None:
        self.anchor = 0
        self.move_to(len(self.text), selecting=True)

    def insert(self, text: str) -> None:
        """Put text in the place of the selection. A word that is typed undoes as one."""
        text = as_text(text).replace("\r\n", "\n").replace("\r", "\n")
        text = one_line(text) if self.one_line else text
        part = self.selection
        new = self.text[: part.start] + text + self.text[part.stop :]
        if len(new) > max(MOST_LETTERS, len(self.text)):
            raise ThinwallError(f"That is over the limit of {MOST_LETTERS} letters.")
        if new == self.text:
            self.move_to(part.stop)
            return
        a_letter = len(text) == 1 and not text.isspace()
        if not (self._typing and a_letter):
            self._before.append((self.text, self.caret))
        self._after.clear()
        self.text = new
        self.move_to(part.start + len(text))
        self._typing = a_letter

    def erase(self, up_to: int) -> None:
        """Take away the selection, or else all from the caret to a place."""
        if self.caret == self.anchor:
            self.move_to(up_to, selecting=True)
        self.insert("")

    def undo(self, again: bool = False) -> None:
        """Take back the last change, or with `again` make it again."""
        source, other = (self._after, self._before) if again else (self._before, self._after)
        if source:
            other.append((self.text, self.caret))
            self.text, caret = source.pop()
            self.move_to(caret)


def _matching_prefix(pattern: str, text: str) -> str:
    match = re.match(pattern, text)
    return match[0] if match else ""
