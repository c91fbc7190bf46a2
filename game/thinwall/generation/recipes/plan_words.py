"""Synonyms that a plan may use, where they can mean only one thing."""

import re

from thinwall.common.wording import normalised
from thinwall.level.model.kinds import TERRAIN, THINGS, TREASURE

_OTHER_WORDS = {
    "at": {
        "start": "beginning, begin, entrance, entry, first",
        "exit": "end, finish, goal, last",
    },
    "size": {
        "small": "tiny, little",
        "medium": "normal, average",
        "large": "big",
        "huge": "very large, very big, vast, giant, enormous",
    },
    "side": {
        **{side: side[0] for side in ("north", "east", "south", "west")},
        **{f"{a}-{b}": a[0] + b[0] for a in ("north", "south") for b in ("east", "west")},
    },
    "shape": {
        "round": "circle, circular, oval",
        "rectangle": "square, rectangular, box",
        "cave": "cavern, natural",
    },
    "terrain": {
        "water": "lake, pool",
        "chasm": "pit, abyss",
        "lava": "magma",
        "shallows": "shallow water",
        "rug": "carpet",
    },
    "kind": {
        "secret": "secret door, hidden door, hidden, secret passage",
        "arch": "archway, opening",
        "gate": "portal",
    },
}
_KINDS = {
    **{kind.title: kind.name for kind in (*TERRAIN.values(), *THINGS.values())},
    **dict.fromkeys(("chest", "treasure chest"), TREASURE.name),
    "pillar": "column",
}
_COUNTS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SEVERAL = 3  # for a plural with no count


def meaning_of(field: str, typed: str) -> str:
    """Return the manual's word for a synonym typed in `field`, or else `typed` normalised."""
    word = normalised(typed)
    meanings = _OTHER_WORDS.get(field, {}).items()
    return next((meaning for meaning, others in meanings if word in others.split(", ")), word)


def kind_named(typed: str) -> str:
    """Return the name of a kind of terrain or thing, given that name or a synonym."""
    return _KINDS.get(normalised(typed), normalised(typed))


def counted_kind(typed: str) -> tuple[int, str] | None:
    """Read "4 beds" as (4, "bed"). Return None for anything but furniture and treasure."""
    first, _, rest = normalised(typed).partition(" ")
    count, words = _number_in_word(first), rest
    if count is None:
        words = normalised(typed)
    for singular in words, words.removesuffix("s"), re.sub("ves$", "f", words), words[:-2]:
        kind = THINGS.get(kind_named(singular))
        is_plural = singular != words and words.endswith("s")
        if kind and (kind.solid or kind is TREASURE) and (singular == words or is_plural):
            return (count if count is not None else _SEVERAL if is_plural else 1), kind.name
    return None


def _number_in_word(word: str) -> int | None:
    """Return the count that a word such as "3", "3x", "three" or "a" gives, or None."""
    if re.fullmatch(r"[0-9]{1,6}x?", word):
        return int(word.removesuffix("x"))
    return 1 if word in ("a", "an") else _COUNTS.index(word) + 1 if word in _COUNTS else None


def bare_lock(name: str) -> str:
    """Return a lock's name without the word for what opens it: "iron" for "the iron key"."""
    return re.sub("^(the|an?) | (key|lever)$", "", normalised(name))
