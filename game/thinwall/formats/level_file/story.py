"""A level file's story. It lies in the one field that is kept for all that we add: `thinwall`."""

from collections.abc import Iterator
from itertools import count
from zlib import crc32

import msgspec
from msgspec.structs import asdict

from thinwall.formats.json_fields import convert, encode, parse, validation_error
from thinwall.level.level import Level
from thinwall.level.model.extras import Extras
from thinwall.level.model.story import KeptStory, Line, Story
from thinwall.level.rules.true_story import true_story
from thinwall.level.words.recognising import OURS


class _LineEntry(Line, frozen=True, forbid_unknown_fields=True):
    check: int = 0
    """A checksum of the words that we wrote. A line changed by hand counts as the user's."""


class _StoryEntry(msgspec.Struct, forbid_unknown_fields=True):
    seed: str = ""
    lines: list[_LineEntry] = []
    rooms: dict[int, list[_LineEntry]] = {}


def story_field(level: Level) -> Iterator[bytes]:
    """Yield a level's story as a JSON field after a comma, named so that it hides no user's."""
    if not level.kept_story:
        return
    story = true_story(level.kept_story.story, level)
    taken = dict(level.extras)
    name = next(name for more in count() if (name := OURS + "_" * more) not in taken)
    yield b',\n  "%b": {"story": {\n    "seed": %b,' % (name.encode(), encode(story.seed))
    yield b'\n    "lines": %b,\n    "rooms": {' % _lines_json(story.lines, b"    ")
    for place, (id, lines) in enumerate(story.rooms.items()):
        yield b'%b\n      "%d": %b' % (b"," if place else b"", id, _lines_json(lines, b"      "))
    yield b"\n    }\n  }}"


def _lines_json(lines: tuple[Line, ...], indent: bytes) -> bytes:
    entries = (
        encode(line)[:-1] + (b"}" if line.users else b',"check":%d}' % _checksum(line))
        for line in lines
    )
    return b"[%b\n%b]" % (b",".join(b"\n  " + indent + entry for entry in entries), indent)


def _checksum(line: Line) -> int:
    return crc32(f"{line.label}:{line.text}:{line.caption}".encode())


def story_among(extras: Extras) -> tuple[KeptStory | None, Extras]:
    """Split a level's extra fields into its story, if any, and the user's own fields."""
    for place, (name, value) in enumerate(extras):
        fields = parse(value.decode()) if name.rstrip("_") == OURS else None
        if (
            isinstance(fields, dict)
            and isinstance(told := fields.get("story"), dict)
            and "lines" in told
        ):
            story = _read_story(fields.pop("story"), name)
            rest = [(name, encode(fields))] if fields else []
            return KeptStory(story), (*extras[:place], *rest, *extras[place + 1 :])
    return None, extras


def _read_story(value: object, name: str) -> Story:
    def lines(entries: list[_LineEntry]) -> tuple[Line, ...]:
        return tuple(map(_read_line, entries))

    try:
        entry: _StoryEntry = convert(value, _StoryEntry)
    except msgspec.ValidationError as error:
        raise validation_error(f"{name}.story", error) from None
    rooms = {id: lines(own) for id, own in entry.rooms.items()}
    return Story(entry.seed, lines(entry.lines), rooms)


def _read_line(entry: _LineEntry) -> Line:
    fields = asdict(entry)
    fields["users"] = fields.pop("check") != _checksum(entry) or entry.users
    return Line(**fields)
