"""Bringing a level file of any earlier release to today's form."""

import re
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Raw

from thinwall.common.errors import NewerFile, ThinwallError
from thinwall.formats.json_fields import Entry, Fields, decode, decoded, fault_in, split, wrong
from thinwall.formats.level_file.schema import FORMAT, LATER_FIELDS, LISTS, LevelFile
from thinwall.version import LEVEL_FILE_VERSION

WHAT_OPENS = "Thinwall opens its own .json level files, and the JSON of a One Page Dungeon."

# Every entry needs two fields or more. Asking for two stops a flood of empty ones at the first.
_Listed = list[Annotated[Fields, Meta(min_length=2)]]


class Document(NamedTuple):
    """A level file, with our fields parted from the user's."""

    level: Entry
    lists: dict[str, list[Entry]]
    """The rooms, the passages and, if it has any, the things."""


class _Versions(msgspec.Struct):
    version: float


def current(text: str) -> Document:
    level = _checked_top(text)
    from_release_1 = bytes(level.ours.get("generator", b"")) == b"1"
    if from_release_1:
        level = level.leaving_to_user(_users_of_release_1(level, LevelFile))
    lists = {key: _entries(level, key) for key in LISTS if key in level.ours}
    if from_release_1:
        for key, entries in lists.items():
            entries[:] = [
                it.leaving_to_user(_users_of_release_1(it, LISTS[key], "things" in lists))
                for it in entries
            ]
    return Document(level, lists)


def _checked_top(text: str) -> Entry:
    decode(text, Raw)  # checks the syntax, and builds nothing
    could_be = re.match(r"\s*\{", text) and re.search(FORMAT, text, re.IGNORECASE)
    level = split(decode(text, Fields) if could_be else {}, LevelFile)
    if FORMAT not in bytes(level.ours.get("format", b"")).decode().lower():
        raise ThinwallError(
            f'is not a Thinwall level: it has no "format": "{FORMAT}". {WHAT_OPENS}'
        )
    if (version := decoded(level.ours, _Versions).version) > LEVEL_FILE_VERSION:
        raise NewerFile(
            f"is a version {version:g} level file, newer than the version {LEVEL_FILE_VERSION} "
            "that this Thinwall reads. Upgrade Thinwall to open it."
        )
    return level


def _entries(level: Entry, key: str) -> list[Entry]:
    try:
        return [split(fields, LISTS[key]) for fields in decode(level.ours[key], _Listed)]
    except msgspec.ValidationError as error:
        raise wrong(key, error) from None


def _users_of_release_1(
    entry: Entry, model: type[msgspec.Struct], has_things: bool = True
) -> list[str]:
    """The fields that a user added under one of our names, before we gave it a meaning.

    Those are the ones of another type than ours, and a `lock` in a file that can have no key.
    """
    return [
        key
        for key, value in entry.ours.items()
        if key in LATER_FIELDS
        and (fault_in(value, model, key) or (key == "lock" and not has_things))
    ]
