"""Which font sets each letter of a user's text, and in which order.

The pages and the window each try their own fonts first. A font is read only when a letter needs it.
"""

import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import bidi
import uharfbuzz
from PIL import ImageFont

from thinwall.common.wording import one_line, shows_as_nothing
from thinwall.common.wrapping import letters_of
from thinwall.system.resources import ASSETS

Fonts = tuple[str, ...]
"""Files in assets/fonts, the most wanted first."""

# Symbols and accents; Chinese, Japanese and Korean; emoji.
FALLBACKS: Fonts = "DejaVuSans.ttf", "WenQuanYiMicroHei.ttc", "NotoEmoji.ttf"
# In these scripts a letter's shape and place depend on its neighbours. Each has a Noto Sans font.
_SHAPED_SCRIPTS = (
    "Arabic", "Bengali", "Devanagari", "Ethiopic", "Gujarati", "Gurmukhi", "Hebrew", "Kannada",
    "Khmer", "Lao", "Malayalam", "Myanmar", "Sinhala", "Tamil", "Telugu", "Thai",
)  # fmt: skip
_SHAPED_FONTS = {script.upper(): f"NotoSans{script}.ttf" for script in _SHAPED_SCRIPTS}
_JOINERS = "\u200c\u200d"  # They say whether two such letters join.
LACKING = "□"
_FROM_THE_LEFT, _FROM_THE_RIGHT = "\u200e\u200f"  # Unseen, each gives a line its direction.


class FontRun(NamedTuple):
    """A stretch of text in one font and one direction, with its letters in the order of reading."""

    font: str
    text: str
    is_right_to_left: bool = False

    @property
    def is_shaped(self) -> bool:
        """Tell whether the run must be set by `art.shaping`, and not letter by letter."""
        return self.is_right_to_left or self.font in _SHAPED_FONTS.values()


def font_file(name: str) -> Path:
    return ASSETS / "fonts" / name


@cache
def font(name: str, size: int) -> ImageFont.FreeTypeFont:
    with font_file(name).open("rb") as file:
        return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def shaping_font(name: str) -> uharfbuzz.Font:
    return uharfbuzz.Font(uharfbuzz.Face(font_file(name).read_bytes()))


def as_shown(text: str) -> str:
    """Return the text on one line, with accents joined and needless invisible characters gone."""
    line = one_line(text)
    if line.isascii():
        return line
    kept = (
        letter
        for before, letter in zip(f" {line}", line, strict=False)
        if not shows_as_nothing(letter) or (letter in _JOINERS and _shaped_font_of(before))
    )
    return unicodedata.normalize("NFC", "".join(kept))


def runs_from_the_right(text: str) -> bool:
    """Tell whether a line or paragraph is read from the right, as most of its letters are."""
    if text.isascii() or text[0] in (_FROM_THE_LEFT, _FROM_THE_RIGHT):
        return text.startswith(_FROM_THE_RIGHT)
    kinds = Counter(map(unicodedata.bidirectional, text))
    return kinds["R"] + kinds["AL"] > kinds["L"]


def direction_mark(paragraph: str) -> str:
    """Return the invisible prefix that gives each line of a paragraph its direction, or ""."""
    if not has_right_to_left(paragraph):
        return ""
    return _FROM_THE_RIGHT if runs_from_the_right(paragraph) else _FROM_THE_LEFT


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(map(_is_right_to_left, text))


def runs(text: str, fonts: Fonts) -> list[FontRun]:
    """Split a line into runs of one font, left to right. A letter in no font becomes a box."""
    if (shown := as_shown(text)).isascii():
        return [FontRun(fonts[0], shown)]
    if has_right_to_left(text):
        shown = str(bidi.get_display(shown, base_dir="R" if runs_from_the_right(text) else "L"))
    letters: list[FontRun] = []
    for letter in shown:
        if letter in _JOINERS and letters:
            letters.append(letters[-1]._replace(text=letter))
        else:
            letters.append(_letter_run(letter, fonts))
    stretches = groupby(letters, lambda it: (it.font, it.is_right_to_left))
    return [_joined(list(stretch)) for _, stretch in stretches]


def _joined(letters: list[FontRun]) -> FontRun:
    """Join one-letter runs, given from left to right, into one run in reading order."""
    text = "".join(letter.text for letter in letters)
    return letters[0]._replace(text=backwards(text) if letters[0].is_right_to_left else text)


def backwards(text: str) -> str:
    """Reverse the order of a text's letters. Each keeps its accents after it."""
    return "".join(reversed(letters_of(text)))


@lru_cache(maxsize=16_384)
def _letter_run(letter: str, fonts: Fonts) -> FontRun:
    """Return a letter in the first font that has it, or the `LACKING` sign if none does."""
    if letter.isascii():
        return FontRun(fonts[0], letter)
    wanted = filter(None, (_shaped_font_of(letter), *fonts, *FALLBACKS))
    name = next((it for it in wanted if shaping_font(it).get_nominal_glyph(ord(letter))), None)
    return FontRun(name, letter, _is_right_to_left(letter)) if name else _letter_run(LACKING, fonts)


def _shaped_font_of(letter: str) -> str | None:
    """Return the Noto font for a letter's script if that script needs shaping, or else None."""
    script = re.split("[ -]", unicodedata.name(letter, ""))[0]
    return _SHAPED_FONTS.get(script)


def _is_right_to_left(letter: str) -> bool:
    kind = unicodedata.bidirectional(letter)
    is_vowel_mark = kind == "NSM" and unicodedata.name(letter, "").startswith(("ARABIC", "HEBREW"))
    return kind in ("R", "AL") or is_vowel_mark


def stretch_against(line: str, place: int) -> range:
    """Return the indices of the letters round a caret that run against their line's direction."""
    own, other = ("R", "L") if runs_from_the_right(line) else ("L", "R")
    kinds = {"L": "L", "R": "R", "AL": "R", **({"EN": "L", "AN": "L"} if own == "R" else {})}
    directions = "".join(kinds.get(unicodedata.bidirectional(letter), " ") for letter in line)
    for match in re.finditer(f"{other}(?:[^{own}]*{other})?", directions):
        if match.start() < place <= match.end():
            return range(*match.span())
    return range(place, place)
