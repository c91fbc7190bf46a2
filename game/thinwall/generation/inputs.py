"""Seeds and sizes, as people type them."""

import re
import unicodedata
from random import SystemRandom

from thinwall.cavern.grid import MAX_SIDE, MIN_SIDE
from thinwall.errors import ThinwallError

Seed = str | int
Size = tuple[int, int]

DEFAULT_SIZE = (64, 56)

_CONSONANTS, _VOWELS = "bdfgklmnprstvz", "aeiou"


def clean_seed(seed: Seed) -> str:
    """The one spelling of a seed: letter case and outer spaces don't count, and 42 is "42"."""
    if not isinstance(seed, str | int):
        raise ThinwallError(f"A seed is text or a whole number, not {type(seed).__name__}.")
    text = unicodedata.normalize("NFC", str(seed).strip().casefold())
    if re.search("[\ud800-\udfff]", text):
        raise ThinwallError("The seed holds bytes that are not text.")
    return text


def fresh_seed() -> str:
    """A short code that is easy to read aloud, such as "kova-timu"."""
    pick = SystemRandom().choice
    a, b, c, d = (pick(_CONSONANTS) + pick(_VOWELS) for _ in range(4))
    return f"{a}{b}-{c}{d}"


def clean_size(size: Size | str) -> Size:
    """A width and a height, from a pair or from text such as "64x56"."""
    sides: object = size
    if isinstance(size, str) and (
        match := re.fullmatch(r"\s*(\d{1,9})\s*[xX×*,]\s*(\d{1,9})\s*", size)
    ):
        sides = tuple(map(int, match.groups()))
    match sides:
        case (int(width), int(height)):
            if min(width, height) >= MIN_SIDE and max(width, height) <= MAX_SIDE:
                return width, height
            raise ThinwallError(
                f"The size {width}x{height} is out of range: "
                f"sides run from {MIN_SIDE} to {MAX_SIDE}."
            )
    raise ThinwallError(f"A size is a width and a height, such as 64x56, not {size!r:.60}.")
