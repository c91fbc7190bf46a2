"""Bringing a level file of any earlier release to today's form."""

from typing import Any, NamedTuple

import msgspec

from thinwall.common.errors import NewerFile, ThinwallError
from thinwall.formats.json_fields import JsonObject, converted, fault_in, split, validation_error
from thinwall.formats.level_file.schema import FORMAT, LATER_FIELDS, LISTS, LevelFile
from thinwall.version import LEVEL_FILE_VERSION

WHAT_OPENS = "Thinwall opens its own .json level files, and the JSON of a One Page Dungeon."


class SplitFile(NamedTuple):
    """A level file, with our fields parted from the user's."""

    level: JsonObject
    lists: dict[str, list[JsonObject]]
    """The rooms, the passages and, if it has any, the things."""


class _Versions(msgspec.Struct):
    version: float


def migrated(value: object) -> SplitFile:
    """Bring a parsed level file to today's form."""
    level = _check_format_and_version(value)
    from_release_1 = level.ours.get("generator") == 1
    if from_release_1:
        level = level.leaving_to_user(_clashing_user_fields(level, LevelFile))
    lists = {key: _split_entries(level, key) for key in LISTS if key in level.ours}
    if from_release_1:
        for key, entries in lists.items():
            entries[:] = [
                it.leaving_to_user(_clashing_user_fields(it, LISTS[key], "things" in lists))
                for it in entries
            ]
    return SplitFile(level, lists)


def _check_format_and_version(value: object) -> JsonObject:
    """Return the file's fields, split into ours and the user's; refuse a foreign or newer file."""
    level = split(value if isinstance(value, dict) else {}, LevelFile)
    if FORMAT not in str(level.ours.get("format")).lower():
        raise ThinwallError(
            f'is not a Thinwall level: it has no "format": "{FORMAT}". {WHAT_OPENS}'
        )
    if (version := converted(level.ours, _Versions).version) > LEVEL_FILE_VERSION:
        raise NewerFile(
            f"is a version {version:g} level file, newer than the version {LEVEL_FILE_VERSION} "
            "that this Thinwall reads. Upgrade Thinwall to open it."
        )
    return level


def _split_entries(level: JsonObject, key: str) -> list[JsonObject]:
    try:
        entries = msgspec.convert(level.ours[key], list[dict[str, Any]])
        return [split(fields, LISTS[key]) for fields in entries]
    except msgspec.ValidationError as error:
        raise validation_error(key, error) from None


def _clashing_user_fields(
    entry: JsonObject, model: type[msgspec.Struct], has_things: bool = True
) -> list[str]:
    """Return the names of fields that a user added in release 1, and that we have since taken.

    Those are the ones of another type than ours, and a `lock` in a file that can have no key.
    """
    return [
        key
        for key, value in entry.ours.items()
        if key in LATER_FIELDS
        and (fault_in(value, model, key) or (key == "lock" and not has_things))
    ]
