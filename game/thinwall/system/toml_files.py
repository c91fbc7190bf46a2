"""Reading TOML as people type it, and finding the line of a key in it."""

import re
from collections.abc import Sequence
from typing import Any

import tomli  # Unlike Python's own before 3.15, it lets a table in braces run over several lines.

from thinwall.common.errors import ThinwallError
from thinwall.common.faults import Fault, Faults
from thinwall.common.wording import normalised

_MOST_SLIPS = 30
_CURLY_QUOTES = "\u201c\u201d\u201e\u2018\u2019"
_BARE_WORDS = re.compile(r"[^=,\[\]{}#\n]*")
_KEY = re.compile(r"""(?P<key>"(?:[^"\\]|\\.)*+"|'[^']*+'|[\w-]++)\s*(?P<after>[=.\]])?""")


def parsed_toml(text: str) -> dict[str, Any]:
    """Parse TOML text. The error has a line for each syntax mistake, with what to write."""
    lines = text.split("\n")
    slips: list[Fault] = []
    while len(slips) < _MOST_SLIPS:
        try:
            table = tomli.loads("\n".join(lines))
        except tomli.TOMLDecodeError as error:
            line = lines[error.lineno - 1]
            advice, mended = _advice(error.msg, line, error.colno - 1)
            slips.append(Fault(f"Line {error.lineno} is not TOML. {advice}"))
            if mended is None:
                break
            lines[error.lineno - 1] = mended
        except (ValueError, RecursionError):
            raise ThinwallError("It has a number too long, or tables too deep, to read.") from None
        else:
            if not slips:
                return table
            break
    raise Faults(*slips)


def _advice(complaint: str, line: str, column: int) -> tuple[str, str | None]:
    """Return advice for a TOML syntax error, and the mended line if the fix is obvious."""
    if complaint.startswith("Expected '=' after a key") and "=" in line[column:]:
        column = max(line.rfind(sign, 0, column) for sign in "{,") + 1
    elif not complaint.startswith(("Invalid value", "Invalid statement")):
        return next(
            (it for start, it in _ADVICE if complaint.startswith(start)), f"{complaint}."
        ), None
    match = _BARE_WORDS.match(line, column)
    if not match or not (words := match[0].strip().strip(_CURLY_QUOTES)):
        return "A value is missing.", None
    if '"' in words or "\\" in words:
        return "Put text between straight quotes.", None
    written = words.lower() if words.lower() in ("true", "false") else f'"{words}"'
    advice = f"Write {written}" + (", in straight quotes." if '"' in written else ".")
    return advice, line[:column] + written + line[match.end() :]


_ADVICE = (
    ("Illegal character '\\n'", 'Text runs past its end. Close its quotes, or put it between """.'),
    ("Illegal character '\\r'", 'Text runs past its end. Close its quotes, or put it between """.'),
    ("Unclosed array", "A comma or a ] is missing there, or just before."),
    ("Unclosed inline table", "A comma or a } is missing there, or just before."),
    ("Expected '=' after a key", "Write a setting as name = value."),
    ("Cannot overwrite", "That name has been given a value already. Keep one of the two."),
    ("Cannot declare", "That table has been begun already. Make the two into one."),
    (("Invalid hex", "Unescaped"), "Write / or \\\\ for a backslash."),
)


def line_of(place: Sequence[str], text: str) -> int | None:
    """Return the number of the line that sets the nested key `place` in a TOML text, or None.

    If only the outer keys are there, return the line of the innermost of those.
    """
    wanted = [normalised(key) for key in place]
    found = None
    for number, line in enumerate(text.split("\n"), 1):
        for match in _KEY.finditer("" if line.lstrip().startswith("#") else line):
            is_key = match["after"] == "=" or (match["after"] and line.lstrip().startswith("["))
            if wanted and is_key and normalised(match["key"].strip("\"'")) == wanted[0]:
                found, wanted = number, wanted[1:]
    return found
