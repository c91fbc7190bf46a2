"""Making the names of files from a user's text."""

import re
import unicodedata
from itertools import groupby
from pathlib import Path

from thinwall.common.wording import one_line
from thinwall.system.files import user_path

_DEVICES = r"con|prn|aux|nul|(com|lpt)\d"  # names that Windows keeps for itself
_FORBIDDEN = re.compile(r'[\\/:*?"<>|]')  # on some system


def plain_name(text: str) -> str:
    """Return a file name of the text's words joined by hyphens. Foundry cuts a name at a dot."""
    runs = groupby(unicodedata.normalize("NFC", text), _is_word_character)
    return _avoid_device_name("-".join("".join(run) for is_word, run in runs if is_word))


def safe_file_name(text: str) -> str:
    """Return the text as a file name, with a hyphen for each character that is forbidden."""
    return _avoid_device_name(_FORBIDDEN.sub("-", one_line(text)).strip(" .-"))


def typed_path(text: str, folder: Path, ending: str) -> Path:
    """Return the file that a user means by a name, or by a path that may begin in `folder`."""
    typed = user_path(text.strip().strip('"'))
    stem = typed.stem if typed.suffix.lower() == ending else typed.name
    return folder / typed.parent / f"{safe_file_name(stem) or 'untitled'}{ending}"


def _is_word_character(letter: str) -> bool:
    return letter == "_" or unicodedata.category(letter)[0] in "LMN"  # M for vowels, as in Thai


def _avoid_device_name(name: str) -> str:
    return f"{name}-1" if re.fullmatch(_DEVICES, name, re.IGNORECASE) else name
