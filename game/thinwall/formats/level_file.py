"""The level file: JSON, documented in docs/exports.md."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw

from thinwall.cavern.level import Level, from_rows
from thinwall.cavern.room import Extras, Kind, Passage, Role, Room
from thinwall.cavern.verify import verify
from thinwall.common.errors import ThinwallError
from thinwall.common.wording import plain
from thinwall.formats.job import Files, Job
from thinwall.formats.json_fields import Model, decode, decoded, located, split, with_extras
from thinwall.geometry.grid import MAX_SIDE, MIN_SIDE, Cell
from thinwall.geometry.patch import Patch
from thinwall.system import resources
from thinwall.system.files import AnyPath, read_text
from thinwall.version import LEVEL_FILE_VERSION

FORMAT = "thinwall-level"
MAX_LEVEL_BYTES = 128 * 1024 * 1024

Side = Annotated[int, Meta(ge=MIN_SIDE, le=MAX_SIDE)]
Owner = Annotated[int, Meta(ge=0, le=2**31)]
RoomId = Annotated[int, Meta(ge=1, le=2**31)]


class RoomEntry(msgspec.Struct):
    id: RoomId
    shape: str
    role: Role
    host: RoomId | None = None


class PassageEntry(msgspec.Struct):
    a: Cell
    b: Cell
    kind: Kind


class LevelFile(msgspec.Struct, kw_only=True):
    format: Literal["thinwall-level"]
    version: Annotated[int, Meta(ge=1, le=LEVEL_FILE_VERSION)]
    generator: int
    seed: str | int
    style: str
    theme: str = ""
    width: Side
    height: Side
    start: Cell
    exit: Cell
    cells: list[Annotated[list[Owner], Meta(min_length=MIN_SIDE)]]
    rooms: list[RoomEntry]
    passages: list[PassageEntry]


def files(job: Job) -> Files:
    return {job.path: _checked_text(job)}


def load(path: AnyPath) -> Level:
    """Read a level file. One that breaks the rules is refused."""
    return _sound(read_unchecked(path), path)


def read_unchecked(path: AnyPath) -> Level:
    return _parsed(read_text(path, "level file", MAX_LEVEL_BYTES), path)


def _sound(level: Level, name: object) -> Level:
    if problems := verify(level):
        more = f" `thinwall check` lists all {len(problems)}." if len(problems) > 1 else ""
        raise ThinwallError(f"{name} breaks the rules. {problems[0]}{more}")
    return level


# Writing


def _checked_text(job: Job) -> Iterator[bytes]:
    """The file is read back before it is written, so that none is saved that would not open."""
    name = f"Cannot write {job.path}: the level"
    try:
        data = b"".join(_lines(job.level))
    except (TypeError, ValueError) as error:
        raise ThinwallError(f"{name} holds a value that a file cannot: {error}.") from None
    if len(data) > MAX_LEVEL_BYTES:
        raise ThinwallError(f"{name} is over the limit of {MAX_LEVEL_BYTES >> 20} MB.")
    if problems := verify(_parsed(data.decode(), name)):
        raise ThinwallError(f"{name} breaks the rules. {problems[0]}")
    yield data


def _lines(level: Level) -> Iterator[bytes]:
    """A row, a room or a passage to a line, so that the file can be read and compared."""
    fields = {
        "format": FORMAT,
        "version": LEVEL_FILE_VERSION,
        **{key: getattr(level, key) for key in _PLAIN_FIELDS},
        "cells": level.rows(),
        "rooms": [_entry(room, RoomEntry) for room in level.rooms],
        "passages": [_entry(passage, PassageEntry) for passage in level.passages],
    }
    encode = msgspec.json.encode
    for number, (key, value) in enumerate(with_extras(fields, level.extras).items()):
        yield b"%b\n  %b: " % (b"," if number else b"{", encode(key))
        if isinstance(value, list):
            yield b"[%b\n  ]" % b",".join(b"\n    " + encode(item) for item in value)
        else:
            yield encode(value)
    yield b"\n}\n"


_PLAIN_FIELDS = ("generator", "seed", "style", "theme", "width", "height", "start", "exit")


def _entry(part: Room | Passage, model: type[msgspec.Struct]) -> dict[str, object]:
    return with_extras({key: getattr(part, key) for key in model.__struct_fields__}, part.extras)


# Reading


def _parsed(text: str, name: object) -> Level:
    try:
        return _level(*_current(text))
    except msgspec.ValidationError as error:
        raise ThinwallError(f"{name} has a missing or wrong value: {error}.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise ThinwallError(f"{name} is cut short or is not JSON: {error}.") from None
    except ThinwallError as error:
        raise ThinwallError(f"{name} {error}") from None


def _current(text: str) -> tuple[dict[str, Raw], Extras]:
    """The file's fields in today's form. A migration from an older version belongs here."""
    decode(text, Raw)  # checks the syntax, and builds nothing
    could_be = re.match(r"\s*\{", text) and re.search(FORMAT, text, re.IGNORECASE)
    fields, extras = split(decode(text, dict[str, Raw]) if could_be else {}, LevelFile)
    if FORMAT not in bytes(fields.get("format", b"")).decode().lower():
        raise ThinwallError(f'is not a Thinwall level: it has no "format": "{FORMAT}".')
    version = decoded(fields, _Versioned, "$").version
    if version > LEVEL_FILE_VERSION:
        raise ThinwallError(
            f"is a version {version:g} level file, newer than the version {LEVEL_FILE_VERSION} "
            "that this Thinwall reads. Upgrade Thinwall to open it."
        )
    return fields, extras


class _Versioned(msgspec.Struct):
    version: float


def _level(fields: dict[str, Raw], extras: Extras) -> Level:
    lists = dict.fromkeys(fields.keys() & {"rooms", "passages"}, Raw(b"[]"))  # read one by one
    file = decoded(fields | lists, LevelFile, "$")
    if len(file.cells) != file.height:
        raise ThinwallError(f"has {len(file.cells)} rows of cells, but a height of {file.height}.")
    for y, row in enumerate(file.cells):
        if len(row) != file.width:
            raise ThinwallError(f"has {len(row)} cells in row {y}, but a width of {file.width}.")
    rooms = (
        Room(room.id, room.shape, room.role, Patch(), room.host, extras=more)
        for room, more in _entries(fields, "rooms", RoomEntry)
    )
    passages = _entries(fields, "passages", PassageEntry)
    return Level(
        file.width,
        file.height,
        *from_rows(file.cells, rooms),
        tuple(Passage(way.a, way.b, way.kind, more) for way, more in passages),
        start=file.start,
        exit=file.exit,
        seed=str(file.seed),
        style=file.style,
        theme=plain(file.theme) or resources.theme_for(plain(file.style)),
        generator=file.generator,
        extras=extras,
    )


def _entries(
    fields: dict[str, Raw], key: str, model: type[Model]
) -> Iterator[tuple[Model, Extras]]:
    try:
        listed = decode(fields[key], list[_Entry])
    except msgspec.ValidationError as error:
        raise located(error, f"$.{key}") from None
    for number, entry in enumerate(listed):
        ours, extras = split(entry, model)
        yield decoded(ours, model, f"$.{key}[{number}]"), extras


# Every entry needs three fields. Asking for two stops a flood of empty ones at the first, and
# still lets a single missing field be named.
_Entry = Annotated[dict[str, Raw], Meta(min_length=2)]
