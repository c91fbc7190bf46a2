"""The level file: JSON, documented in docs/exports.md."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from thinwall import resources
from thinwall.cavern.grid import MAX_SIDE, MIN_SIDE, Cell
from thinwall.cavern.level import Level, from_rows
from thinwall.cavern.patch import Patch
from thinwall.cavern.room import Kind, Passage, Role, Room
from thinwall.cavern.verify import verify
from thinwall.errors import ThinwallError
from thinwall.files import AnyPath, read_text
from thinwall.formats.job import Files, Job
from thinwall.version import LEVEL_FILE_VERSION
from thinwall.wording import plain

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
    cells: list[list[Owner]]
    rooms: list[RoomEntry]
    passages: list[PassageEntry]


def files(job: Job) -> Files:
    return {job.path: _lines(job.level)}


def load(path: AnyPath) -> Level:
    """Read a level file. One that breaks the rules is refused."""
    level = read_unchecked(path)
    if problems := verify(level):
        more = f" `thinwall check` lists all {len(problems)}." if len(problems) > 1 else ""
        raise ThinwallError(f"{path} breaks the rules. {problems[0]}{more}")
    return level


def read_unchecked(path: AnyPath) -> Level:
    text = read_text(path, "level file", MAX_LEVEL_BYTES)
    try:
        return _level(msgspec.convert(_current(msgspec.json.decode(text)), LevelFile, strict=False))
    except msgspec.ValidationError as error:
        raise ThinwallError(f"{path} has a missing or wrong value: {error}.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise ThinwallError(f"{path} is cut short or is not JSON: {error}.") from None
    except ThinwallError as error:
        raise ThinwallError(f"{path} {error}") from None


def _lines(level: Level) -> Iterator[bytes]:
    """A row, a room or a passage to a line, so that the file can be read and compared."""
    fields = {
        "format": FORMAT,
        "version": LEVEL_FILE_VERSION,
        **{key: getattr(level, key) for key in _PLAIN_FIELDS},
        "cells": level.rows(),
        "rooms": [RoomEntry(room.id, room.shape, room.role, room.host) for room in level.rooms],
        "passages": list(level.passages),
    }
    encode = msgspec.json.encode
    for number, (key, value) in enumerate(fields.items()):
        yield b"%b\n  %b: " % (b"," if number else b"{", encode(key))
        if isinstance(value, list):
            yield b"[%b\n  ]" % b",".join(b"\n    " + encode(item) for item in value)
        else:
            yield encode(value)
    yield b"\n}\n"


_PLAIN_FIELDS = ("generator", "seed", "style", "theme", "width", "height", "start", "exit")


def _current(document: Any) -> dict[str, Any]:
    """The document in today's form. A migration from an older version belongs here."""
    document = _tidy(document)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ThinwallError(f'is not a Thinwall level: it has no "format": "{FORMAT}".')
    version = document.get("version")
    if isinstance(version, int | float) and version > LEVEL_FILE_VERSION:
        raise ThinwallError(
            f"is a version {version} level file, newer than the version {LEVEL_FILE_VERSION} "
            "that this Thinwall reads. Upgrade Thinwall to open it."
        )
    for key in ("rooms", "passages"):
        if isinstance(document.get(key), list):
            document[key] = [_tidy(entry) for entry in document[key]]
    return document


def _tidy(entry: Any) -> Any:
    """Letter case and outer spaces don't count in keys, or in values from a fixed list."""
    if not isinstance(entry, dict):
        return entry
    tidy = {plain(key): value for key, value in entry.items()}
    for key in tidy.keys() & {"format", "theme", "role", "kind"}:
        if isinstance(tidy[key], str):
            tidy[key] = plain(tidy[key])
    return tidy


def _level(file: LevelFile) -> Level:
    if len(file.cells) != file.height:
        raise ThinwallError(f"has {len(file.cells)} rows of cells, but a height of {file.height}.")
    for y, row in enumerate(file.cells):
        if len(row) != file.width:
            raise ThinwallError(f"has {len(row)} cells in row {y}, but a width of {file.width}.")
    rooms = (Room(room.id, room.shape, room.role, Patch(), room.host) for room in file.rooms)
    # A theme is only paint: a level whose theme this copy of the game lacks still opens.
    wanted = (file.theme, plain(file.style))
    theme = next((name for name in wanted if name in resources.themes()), resources.DEFAULT_STYLE)
    return Level(
        file.width,
        file.height,
        *from_rows(file.cells, rooms),
        tuple(Passage(way.a, way.b, way.kind) for way in file.passages),
        start=file.start,
        exit=file.exit,
        seed=str(file.seed),
        style=file.style,
        theme=theme,
        generator=file.generator,
    )
