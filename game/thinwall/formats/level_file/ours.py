"""The one field of a level file that is kept for all that we add: `thinwall`.

It holds the story, and the facts behind the rooms' generated words.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

import msgspec

from thinwall.formats.json_fields import convert, encode, parse, validation_error
from thinwall.formats.level_file.old_words import with_wordings
from thinwall.formats.level_file.story import read_story, story_json
from thinwall.level.level import Level
from thinwall.level.model.story import KeptStory
from thinwall.level.model.wording import Wording

_NAME = "thinwall"


def our_field(level: Level, story: KeptStory | None) -> Iterator[bytes]:
    """Yield our field as JSON after a comma, named so that it hides no field of a user's."""
    if not (story or any(room.description for room in level.rooms)):
        return
    taken = dict(level.extras)
    name = next(name for more in count() if (name := _NAME + "_" * more) not in taken)
    yield b',\n  "%b": {' % name.encode()
    if story:
        yield from story_json(level, story.story)
        yield b", "
    yield b'"generated_words": {'
    for place, room in enumerate(room for room in level.rooms if room.generated_parts):
        yield b'%b\n    "%d": %b' % (b"," if place else b"", room.id, encode(room.wording))
    yield b"\n  }}"


def with_our_field_read(level: Level) -> Level:
    """Return a level that has just been read, with our field taken out of its user's fields."""
    for place, (name, value) in enumerate(level.extras):
        fields = parse(value.decode()) if name.rstrip("_") == _NAME else None
        if not isinstance(fields, dict):
            continue
        has_story = isinstance(told := fields.get("story"), dict) and "lines" in told
        if has_story or "generated_words" in fields:
            story = KeptStory(read_story(fields.pop("story"), name)) if has_story else None
            level = _with_words(level, fields.pop("generated_words", None), name)
            rest = [(name, encode(fields))] if fields else []
            extras = *level.extras[:place], *rest, *level.extras[place + 1 :]
            return replace(level, extras=extras, kept_story=story)
    return with_wordings(level)


def _with_words(level: Level, value: Any, name: str) -> Level:
    """Return the level with the stored wordings or, if `value` is None, with inferred ones."""
    if value is None:
        return with_wordings(level)
    try:
        wordings = convert(value, dict[int, Wording])
    except msgspec.ValidationError as error:
        raise validation_error(f"{name}.generated_words", error) from None
    rooms = (room.but(wording=wordings.get(room.id, room.wording)) for room in level.rooms)
    return replace(level, rooms=tuple(rooms))
