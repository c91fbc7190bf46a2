"""A story in a level file. Each line has its text, its facts, and a checksum of the text."""

from collections.abc import Iterator
from zlib import crc32

import msgspec
from msgspec.structs import asdict

from thinwall.common.errors import ThinwallError
from thinwall.formats.json_fields import convert, encode, validation_error
from thinwall.formats.level_file.old_story import with_facts
from thinwall.level.level import Level
from thinwall.level.model.story import Line, Role, Story
from thinwall.level.rules.numbers import Party
from thinwall.level.rules.true_story import true_story


class _LineEntry(Line, frozen=True):
    check: int = 0
    """A checksum of the words that we wrote. A line changed by hand counts as the user's."""


class _StoryEntry(msgspec.Struct, forbid_unknown_fields=True):
    seed: str = ""
    variant: str = ""
    foes: str = ""
    party: str = ""
    cast: dict[Role, str] | None = None
    """A story from release 3.0 has none."""
    lines: list[_LineEntry] = []
    rooms: dict[int, list[_LineEntry]] = {}


def story_json(level: Level, story: Story) -> Iterator[bytes]:
    """Yield the field `story`, with all of a story that is still true of the level."""
    story = true_story(story, level)
    yield b'"story": {'
    for name in "seed", "variant", "foes", "party", "cast":
        if (value := getattr(story, name)) or name in ("seed", "cast"):
            yield b'\n    "%b": %b,' % (name.encode(), encode(value))
    yield b'\n    "lines": %b,\n    "rooms": {' % _lines_json(story.lines, b"    ")
    for place, (id, lines) in enumerate(story.rooms.items()):
        yield b'%b\n      "%d": %b' % (b"," if place else b"", id, _lines_json(lines, b"      "))
    yield b"\n    }\n  }"


def _lines_json(lines: tuple[Line, ...], indent: bytes) -> bytes:
    """Return the lines as a JSON array, with a checksum on each that is not the user's."""
    entries = (
        encode(line)[:-1] + (b"}" if line.users else b',"check":%d}' % _checksum(line))
        for line in lines
    )
    return b"[%b\n%b]" % (b",".join(b"\n  " + indent + entry for entry in entries), indent)


def _checksum(line: Line) -> int:
    return crc32(f"{line.label}:{line.text}:{line.caption}".encode())


def read_story(value: object, name: str) -> Story:
    """Return the story in parsed JSON. `name` is that of the field which holds it."""

    def lines(entries: list[_LineEntry]) -> tuple[Line, ...]:
        return tuple(map(_read_line, entries))

    try:
        entry: _StoryEntry = convert(value, _StoryEntry)
        party = entry.party and str(Party.named(entry.party))
    except (msgspec.ValidationError, ThinwallError) as error:
        raise validation_error(f"{name}.story", str(error).removesuffix(".")) from None
    rooms = {id: lines(own) for id, own in entry.rooms.items()}
    story = Story(
        entry.seed, lines(entry.lines), rooms, entry.cast or {}, entry.variant, entry.foes, party
    )
    return with_facts(story) if entry.cast is None else story


def _read_line(entry: _LineEntry) -> Line:
    """Return a stored line, marked as the user's if its text no longer matches its checksum."""
    fields = asdict(entry)
    fields["users"] = fields.pop("check") != _checksum(entry) or entry.users
    return Line(**fields)
