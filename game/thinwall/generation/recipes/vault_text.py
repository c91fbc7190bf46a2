"""Telling a vault's settings from the rows of its drawing.

`=` is also the sign for a bridge, so `o=ogre` is a setting and `~=~` is a row. What could be
either is a setting if it stands in a paragraph of settings, and otherwise a row.
"""

import re
from itertools import groupby
from textwrap import dedent

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.wording import normalised
from thinwall.level.model.kinds import TERRAIN, THINGS

FLOOR, DOORWAY, ROCK, STAIRS = ".", "+", "#", "<>"
FIXED_SIGNS = FLOOR, DOORWAY, ROCK, *STAIRS
# The signs that docs/recipes.md lists. The other things' are only for drawing a level in text.
_THINGS = [it for it in THINGS.values() if it.glyph.isalnum() or it.glyph in "&$/"]
GLYPHS = {kind.glyph: kind.name for kind in (*TERRAIN.values(), *_THINGS)}
SETTINGS = "name", "title", "description", "themes", "at"
_LIKE_A_SETTING = re.compile(r"\s*(?P<key>\w{2,}|\S)\s*=\s*(?P<value>.*)")
_SPACED_LEGEND = re.compile(r"\s*(\S)\s+=\s+(\w.*|(?!\1)\S)")


def settings_and_rows(text: str, legend: set[str]) -> tuple[dict[str, str], tuple[str, ...]]:
    """Split a vault's text into settings and rows. `legend` has the signs explained elsewhere."""
    text = text.removeprefix("\ufeff").replace("\xa0", " ").expandtabs()
    lines = [line.rstrip() for line in text.splitlines()]
    reader = _Reader(lines, legend)
    for _, paragraph in groupby(lines, bool):
        reader.read(list(paragraph))
    settings: dict[str, str] = {}
    for key, value in reader.settings:
        if settings.setdefault(key, value) != value:
            raise ThinwallError(f"The vault sets {quoted(key)} twice. Keep one of the two lines.")
    return settings, tuple(dedent("\n".join(reader.rows)).strip("\n").splitlines())


class _Reader:
    def __init__(self, lines: list[str], legend: set[str]) -> None:
        self.settings: list[tuple[str, str]] = []
        self.rows: list[str] = []
        explained = (line.strip()[0] for line in lines if _SPACED_LEGEND.fullmatch(line))
        self._signs = {" ", *FIXED_SIGNS, *GLYPHS, *legend, *explained}
        self._has_paragraphs = "" in "\n".join(lines).strip().splitlines()

    def read(self, paragraph: list[str]) -> None:
        """Add each line of a paragraph to `settings` or to `rows`."""
        only_words = self._is_words(paragraph)
        may_run_on = False
        for line in paragraph:
            if match := self._match_setting(line, only_words):
                key = match["key"] if len(match["key"]) == 1 else normalised(match["key"])
                self.settings.append((key, match["value"]))
                self._signs.add(key)
                may_run_on = key in SETTINGS
            elif may_run_on and self._is_prose(line, only_words):
                key, value = self.settings.pop()
                self.settings.append((key, f"{value} {line.strip()}".strip()))
            else:
                self.rows.append(line)
                may_run_on = False

    def _is_words(self, paragraph: list[str]) -> bool:
        """Tell whether a paragraph begins with a setting, and the drawing is in another."""
        rows = (line for line in paragraph if not self._match_setting(line, only_words=False))
        return (
            self._has_paragraphs
            and self._match_setting(paragraph[0], only_words=True) is not None
            and not any(DOORWAY in row and self._could_be_drawn(row) for row in rows)
        )

    def _match_setting(self, line: str, only_words: bool) -> re.Match[str] | None:
        """Match a line as a setting or a legend entry; None if it reads as anything else."""
        if not (match := _LIKE_A_SETTING.fullmatch(line)):
            return None
        key, value = match["key"], match["value"]
        is_spaced = _SPACED_LEGEND.fullmatch(line) and not {key, value} <= {FLOOR, ROCK}
        if normalised(key) in SETTINGS or is_spaced:
            return match
        if key in FIXED_SIGNS or (self._could_be_drawn(line) and not only_words):
            return None
        return match if len(value) == 1 or re.search(r"[^\W_]{2}", value) else None

    def _is_prose(self, line: str, only_words: bool) -> bool:
        if only_words:
            return any(map(str.isalnum, line)) or not self._could_be_drawn(line)
        return sum(map(str.isalpha, set(line) - self._signs)) > 1

    def _could_be_drawn(self, line: str) -> bool:
        return self._signs.issuperset(line)
