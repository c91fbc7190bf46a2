"""Breaking text into lines, for the pages, the window and the editor."""

import re
import unicodedata
from collections.abc import Callable, Iterator

# A line may break after a space, and after any character of Chinese or Japanese with its stops.
_WORD = re.compile(r"\n|(?:[\u3040-\u9fff][\u3001\u3002\uff01-\uff1f]*|[^ \n\u3040-\u9fff]+) *| +")
# Besides a space, these are Thai vowels, which belong to the letter beside them.
_AFTER_A_LETTER, _BEFORE_A_LETTER = set(" ะาำ"), set("เแโใไ")


def line_spans(
    text: str, width: float, width_of: Callable[[str], float], indent: float = 0
) -> list[range]:
    """Wrap `text` to `width`, and return each line's range of indices. There is always a line.

    `indent` is the width that is taken already on the first line. Spaces hang at a line's end.
    """
    lines = []
    start = 0
    used = indent
    for place, word in _words(text, width, width_of):
        if word == "\n":
            lines.append(range(start, place))
            start, used = place + 1, 0
            continue
        if used and used + width_of(word.rstrip(" ")) > width:
            lines.append(range(start, place))
            start, used = place, 0
        used += width_of(word)
    return [*lines, range(start, len(text))]


def _words(text: str, width: float, width_of: Callable[[str], float]) -> Iterator[tuple[int, str]]:
    """Yield each word as (index, word). A word wider than a line comes letter by letter."""
    for match in _WORD.finditer(text):
        if width_of(match[0].rstrip(" \n")) <= width:
            yield match.start(), match[0]
        else:
            place = match.start()
            for letter in letters_of(match[0]):
                yield place, letter
                place += len(letter)


def letters_of(text: str) -> list[str]:
    """Split text into letters, each with its accents and any spaces that follow it."""
    letters: list[str] = []
    for sign in text:
        clings = sign in _AFTER_A_LETTER or unicodedata.category(sign).startswith("M")
        if letters and (clings or letters[-1] in _BEFORE_A_LETTER):
            letters[-1] += sign
        else:
            letters.append(sign)
    return letters
