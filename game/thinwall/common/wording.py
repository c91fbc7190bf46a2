"""Small pieces of text handling."""

import re
import unicodedata
from functools import lru_cache

# Marks and fillers that show as nothing, though Unicode does not class them as formatting.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_ALIKE = {
    **dict.fromkeys("\u2018\u2019\u201a\u201b\u2032\u02bc", "'"),
    **dict.fromkeys("\u201c\u201d\u201e\u201f", '"'),
    **dict.fromkeys("\u2212\u2043\u02d7", "-"),
}


@lru_cache(maxsize=256)
def normalised(text: str) -> str:
    """The one spelling of a seed, a name or a key.

    Letter case, spacing, invisible characters and the kind of dash or quote don't count.
    """
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", " ".join("".join(map(_as_read, folded)).split()))


def _as_read(letter: str) -> str:
    if shows_as_nothing(letter):
        return ""
    return "-" if unicodedata.category(letter) == "Pd" else _ALIKE.get(letter, letter)


def shows_as_nothing(letter: str) -> bool:
    """Whether it is a soft hyphen, a joiner or the like."""
    unseen = unicodedata.category(letter) in ("Cf", "Cc") and not letter.isspace()
    return unseen or _UNSEEN.match(letter) is not None


def as_text(name: str) -> str:
    """A file's name with a hyphen for each byte that is not UTF-8, so that a file can hold it."""
    return re.sub("[\ud800-\udfff]", "-", name)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def lettered(number: int) -> str:
    """A to Z for 0 to 25, then AA, AB and so on."""
    rounds, letter = divmod(number, 26)
    return (lettered(rounds - 1) if rounds else "") + chr(ord("A") + letter)


def one_line(text: str) -> str:
    """A user's text with a space for each line break or control character, and all else kept."""
    return _CONTROLS.sub(" ", text)


def shortened(text: str, most: int) -> str:
    """A user's text on one line of at most `most` characters."""
    line = one_line(text[: most + 1])
    return line if len(line) <= most else line[: most - 1] + "…"


def capitalised(words: str) -> str:
    """With a capital first, and the rest as it is."""
    return words[:1].upper() + words[1:]
