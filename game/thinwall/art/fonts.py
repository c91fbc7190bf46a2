"""Which font sets each letter of a user's text. The pages and the window both ask here.

Each has fonts of its own first. A font is read only when a letter needs it.
"""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from PIL import ImageFont

from thinwall.common.wording import one_line, shows_as_nothing
from thinwall.system.resources import ASSETS

Fonts = tuple[str, ...]
"""Files in assets/fonts, the most wanted first."""

# Symbols and accents; Chinese, Japanese and Korean; emoji.
FALLBACKS: Fonts = "DejaVuSans.ttf", "WenQuanYiMicroHei.ttc", "NotoEmoji.ttf"
LACKING = "□"
_RIGHT_TO_LEFT = "R", "AL"  # Set from left to right and unjoined, they would say something else.


def font_file(name: str) -> Path:
    return ASSETS / "fonts" / name


@cache
def font(name: str, size: int) -> ImageFont.FreeTypeFont:
    with font_file(name).open("rb") as file:
        return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


def as_shown(text: str) -> str:
    """The text on one line, with accents joined to letters and invisible characters dropped."""
    line = one_line(text)
    if line.isascii():
        return line
    return unicodedata.normalize("NFC", "".join(it for it in line if not shows_as_nothing(it)))


def runs(text: str, fonts: Fonts) -> list[tuple[str, str]]:
    """The text in stretches, each after the font that sets it. A box stands for what none has."""
    if (shown := as_shown(text)).isascii():
        return [(fonts[0], shown)]
    letters = (it if font_for(it, fonts) else LACKING for it in shown)
    stretches = groupby(letters, lambda letter: font_for(letter, fonts))
    return [(name or fonts[0], "".join(stretch)) for name, stretch in stretches]


@lru_cache(maxsize=16_384)
def font_for(letter: str, fonts: Fonts) -> str | None:
    if letter.isascii():
        return fonts[0]
    if unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT:
        return None
    return next((name for name in (*fonts, *FALLBACKS) if has(name, letter)), None)


def has(name: str, letter: str) -> bool:
    """Pillow cannot be asked, but draws all that a font lacks in one way."""
    return _look(name, letter) != _look(name, "\U0010ffff")


@lru_cache(maxsize=256)
def _look(name: str, letter: str) -> tuple[bytes, float]:
    sample = font(name, 24)
    return bytes(sample.getmask(letter)), sample.getlength(letter)
