"""Seeds and sizes, as people type them."""

import re
from functools import cache
from random import SystemRandom
from typing import SupportsFloat

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.values import as_int, whole_pair
from thinwall.common.wording import as_text, normalised
from thinwall.geometry.grid import MAX_SIDE, MIN_SIDE, AnyCell
from thinwall.system.resources import ASSETS

Seed = str | SupportsFloat
Size = tuple[int, int]
AnySize = AnyCell | str

DEFAULT_SIZE = (64, 56)

WORDS_A_SEED = 4


def clean_seed(seed: Seed) -> str:
    """Return a seed's standard spelling. Letter case and spacing don't count, and 42 is "42"."""
    if not isinstance(seed, str):
        if (number := as_int(seed)) is None or number.bit_length() > 10_000:
            raise ThinwallError(f"A seed is text or a whole number, not {quoted(seed)}.")
        return str(number)
    if as_text(seed) != seed:
        raise ThinwallError("The seed holds bytes that are not text.")
    return normalised(seed)


def fresh_seed() -> str:
    """Return a random seed that is easy to read aloud, such as "moss-heron-kiln-opal"."""
    return "-".join(SystemRandom().sample(seed_words(), WORDS_A_SEED))


@cache
def seed_words() -> list[str]:
    """Return the words that fresh seeds are made of. No run of them offends."""
    return (ASSETS / "words/seeds.txt").read_text("utf-8").split()


def clean_size(size: AnySize) -> Size:
    """Return a checked width and height, from a pair or from text such as "64x56"."""
    if isinstance(size, str):
        # \u0445 is the Cyrillic letter that looks like x.
        match = re.fullmatch(r"(\d{1,9}) ?[x×\u0445*,] ?(\d{1,9})", normalised(size))
        sides = (int(match[1]), int(match[2])) if match else None
    else:
        sides = whole_pair(size)
    if sides is None:
        raise ThinwallError(f"A size is a width and a height, such as 64x56, not {quoted(size)}.")
    if min(sides) < MIN_SIDE or max(sides) > MAX_SIDE:
        raise ThinwallError(
            f"The size {'x'.join(map(quoted, sides))} is out of range: "
            f"sides run from {MIN_SIDE} to {MAX_SIDE}."
        )
    return sides
