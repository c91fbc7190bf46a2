"""Small pieces of text handling."""

import re
import unicodedata
from functools import lru_cache

# Marks and fillers that show as nothing, though Unicode does not class them as formatting.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_PLAIN_PUNCTUATION = {
    **dict.fromkeys("\u2018\u2019\u201a\u201b\u2032\u02bc", "'"),
    **dict.fromkeys("\u201c\u201d\u201e\u201f", '"'),
    **dict.fromkeys("\u2212\u2043\u02d7", "-"),
}


@lru_cache(maxsize=256)
def normalised(text: str) -> str:
    """Return the canonical spelling of a seed, a name or a key.

    Letter case, spacing, invisible characters and the kind of dash or quote don't count.
    """
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", " ".join("".join(map(_canonical_letter, folded)).split()))


def _canonical_letter(letter: str) -> str:
    """Return a letter with dashes and punctuation made plain, or "" if it is invisible."""
    if shows_as_nothing(letter):
        return ""
    return "-" if unicodedata.category(letter) == "Pd" else _PLAIN_PUNCTUATION.get(letter, letter)


def shows_as_nothing(letter: str) -> bool:
    """Tell whether a character is invisible, as a soft hyphen or a joiner is."""
    unseen = unicodedata.category(letter) in ("Cf", "Cc") and not letter.isspace()
    return unseen or _UNSEEN.match(letter) is not None


def as_text(name: str) -> str:
    """Replace each byte of a file name that is not UTF-8 with a hyphen, so it can be stored."""
    return re.sub("[\ud800-\udfff]", "-", name)


def counted(number: int, thing: str) -> str:
    """Return the number and the noun, with an s unless the number is 1."""
    return f"{number} {thing}{'' if number == 1 else 's'}"


def lettered(number: int) -> str:
    """Return the letters that stand for a number: A to Z for 0 to 25, then AA, AB and so on."""
    rounds, letter = divmod(number, 26)
    return (lettered(rounds - 1) if rounds else "") + chr(ord("A") + letter)


def one_line(text: str) -> str:
    """Return `text` with a space in place of each line break or control character."""
    return _CONTROLS.sub(" ", text)


def shortened(text: str, most: int) -> str:
    """Return `text` on one line, cut with an ellipsis to at most `most` characters."""
    line = one_line(text[: most + 1])
    return line if len(line) <= most else line[: most - 1] + "…"


def capitalised(words: str) -> str:
    """Return `words` with the first letter a capital, and the rest unchanged."""
    return words[:1].upper() + words[1:]


def spelt(number: int) -> str:
    """Return a number as a word up to twelve, and in digits above that."""
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)
