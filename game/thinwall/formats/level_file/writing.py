"""Writing a level file."""

from collections.abc import Iterator

import msgspec

from thinwall.formats.json_fields import encode, with_extras
from thinwall.formats.level_file.schema import (
    FORMAT,
    LATER_FIELDS,
    PLAIN,
    PassageEntry,
    RoomEntry,
    ThingEntry,
)
from thinwall.formats.level_file.story import story_field
from thinwall.geometry.grid import Box
from thinwall.level.level import Level
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing, treasure_in
from thinwall.version import LEVEL_FILE_VERSION

_PLAIN_FIELDS = (
    "generator", "seed", "style", "theme", "title", "width", "height", "start", "exit",
    "recipe", "shortfalls",
)  # fmt: skip


def lines(level: Level) -> Iterator[bytes]:
    """A row, a room, a passage or a thing to a line, so that the file can be read and compared."""
    fields = _in_use(
        format=FORMAT,
        version=LEVEL_FILE_VERSION,
        **{key: getattr(level, key) for key in _PLAIN_FIELDS},
        cells=(level.owners_in(y) for y in range(level.height)),
        legend={TERRAIN[name].glyph: name for name in level.terrain},
        terrain=level.terrain and _terrain(level),
        rooms=(_entry(room, RoomEntry) for room in level.rooms),
        passages=(_entry(passage, PassageEntry) for passage in level.passages),
    )
    if level.generator > 1 or list(level.things) != treasure_in(level.rooms):
        fields["things"] = (_entry(thing, ThingEntry) for thing in level.things)
    for number, (key, value) in enumerate(with_extras(fields, level.extras).items()):
        yield b"%b\n  %b: " % (b"," if number else b"{", encode(key))
        if isinstance(value, Iterator):
            yield b"["
            for place, item in enumerate(value):
                yield b"%b\n    %b" % (b"," if place else b"", encode(item))
            yield b"\n  ]"
        else:
            yield encode(value)
    yield from story_field(level)
    yield b"\n}\n"


def _terrain(level: Level) -> Iterator[str]:
    for y in range(level.height):
        (row,) = level.terrain_kinds(Box(0, y, level.width, y + 1))
        yield "".join([kind.glyph if kind else PLAIN for kind in row])


def _entry(part: Room | Passage | Thing, model: type[msgspec.Struct]) -> dict[str, object]:
    fields = {key: getattr(part, key) for key in model.__struct_fields__}
    return with_extras(_in_use(**fields), part.extras)


def _in_use(**fields: object) -> dict[str, object]:
    """Without the optional fields that have nothing to say."""
    return {key: value for key, value in fields.items() if value or key not in _OPTIONAL}


_OPTIONAL = LATER_FIELDS | {"opens"}
