from collections.abc import Iterator

import msgspec

from thinwall.formats.json_fields import encode, with_extras
from thinwall.formats.level_file.ours import our_field
from thinwall.formats.level_file.schema import (
    FORMAT,
    LATER_FIELDS,
    PLAIN,
    PassageEntry,
    RoomEntry,
    ThingEntry,
)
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


def lines(level: Level, with_story: bool = True) -> Iterator[bytes]:
    """Yield a level's file in pieces, with each row, room, passage or thing on its own line."""
    fields = _without_empty_optionals(
        format=FORMAT,
        version=LEVEL_FILE_VERSION,
        **{key: getattr(level, key) for key in _PLAIN_FIELDS},
        cells=iter(level.rows()),
        legend={TERRAIN[name].glyph: name for name in level.terrain},
        terrain=level.terrain and _terrain_rows(level),
        rooms=(_json_entry(room, RoomEntry) for room in level.rooms),
        passages=(_json_entry(passage, PassageEntry) for passage in level.passages),
    )
    if level.generator > 1 or list(level.things) != treasure_in(level.rooms):
        fields["things"] = (_json_entry(thing, ThingEntry) for thing in level.things)
    for number, (key, value) in enumerate(with_extras(fields, level.extras).items()):
        yield b"%b\n  %b: " % (b"," if number else b"{", encode(key))
        if isinstance(value, Iterator):
            yield b"["
            for place, item in enumerate(value):
                yield b"%b\n    %b" % (b"," if place else b"", encode(item))
            yield b"\n  ]"
        else:
            yield encode(value)
    yield from our_field(level, level.kept_story if with_story else None)
    yield b"\n}\n"


def _terrain_rows(level: Level) -> Iterator[str]:
    for row in level.terrain_kinds(level.box):
        yield "".join([kind.glyph if kind else PLAIN for kind in row])


def _json_entry(part: Room | Passage | Thing, model: type[msgspec.Struct]) -> dict[str, object]:
    fields = {key: getattr(part, key) for key in model.__struct_fields__}
    return with_extras(_without_empty_optionals(**fields), part.extras)


def _without_empty_optionals(**fields: object) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value or key not in _OPTIONAL}


_OPTIONAL = LATER_FIELDS | {"opens"}
