"""The level file: JSON, documented in docs/exports.md."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Raw, UnsetType
from msgspec.structs import asdict

from thinwall.cavern.edits import SetEnds, SetPassage, SetRoom, SetThing, Slate, Transfer
from thinwall.cavern.level import Level
from thinwall.cavern.passage import Passage, PassageKind
from thinwall.cavern.room import ROCK, Extras, Role, Room
from thinwall.cavern.things import Thing, treasure_in
from thinwall.cavern.verify import listed_again, verify
from thinwall.common.errors import ThinwallError
from thinwall.common.frozen import frozen
from thinwall.common.wording import plain
from thinwall.formats.job import Files, Job
from thinwall.formats.json_fields import Model, decode, decoded, encode, located, split, with_extras
from thinwall.geometry.grid import MAX_SIDE, MIN_SIDE, Cell
from thinwall.geometry.region import Region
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
    kind: PassageKind


class ThingEntry(msgspec.Struct):
    kind: str
    at: Cell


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
    things: list[ThingEntry] | UnsetType = UNSET
    recipe: dict[str, Any] | UnsetType = UNSET


class BrokenLevel(ThinwallError):
    """A level file that can be read, but breaks the rules."""

    def __init__(self, name: object, problems: list[str]) -> None:
        super().__init__(name, problems)
        self.problems = problems

    def __str__(self) -> str:
        count = len(self.problems)
        more = f" `thinwall check` lists all {count}." if count > 1 else ""
        return f"{self.args[0]} breaks the rules. {self.problems[0]}{more}"


def files(job: Job) -> Files:
    return {job.path: _checked_text(job)}


def load(path: AnyPath) -> Level:
    """Read a level file. One that breaks the rules is refused."""
    return _parsed(read_text(path, "level file", MAX_LEVEL_BYTES), path)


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
    try:
        _parsed(data.decode(), name)
    except BrokenLevel as error:
        raise ThinwallError(f"{name} breaks the rules. {error.problems[0]}") from None
    yield data


def _lines(level: Level) -> Iterator[bytes]:
    """A row, a room or a passage to a line, so that the file can be read and compared."""
    fields = {
        "format": FORMAT,
        "version": LEVEL_FILE_VERSION,
        **{key: getattr(level, key) for key in _PLAIN_FIELDS},
        **({"recipe": level.recipe} if level.recipe else {}),
        "cells": level.rows(),
        "rooms": [_entry(room, RoomEntry) for room in level.rooms],
        "passages": [_entry(passage, PassageEntry) for passage in level.passages],
    }
    if list(level.things) != treasure_in(level.rooms):
        fields["things"] = [_entry(thing, ThingEntry) for thing in level.things]
    for number, (key, value) in enumerate(with_extras(fields, level.extras).items()):
        yield b"%b\n  %b: " % (b"," if number else b"{", encode(key))
        if isinstance(value, list):
            yield b"[%b\n  ]" % b",".join(b"\n    " + encode(item) for item in value)
        else:
            yield encode(value)
    yield b"\n}\n"


_PLAIN_FIELDS = ("generator", "seed", "style", "theme", "width", "height", "start", "exit")


def _entry(part: Room | Passage | Thing, model: type[msgspec.Struct]) -> dict[str, object]:
    return with_extras({key: getattr(part, key) for key in model.__struct_fields__}, part.extras)


# Reading


def _parsed(text: str, name: object) -> Level:
    try:
        level, problems = _level(*_current(text))
    except msgspec.ValidationError as error:
        raise ThinwallError(f"{name} has a missing or wrong value: {error}.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise ThinwallError(f"{name} is cut short or is not JSON: {error}.") from None
    except ThinwallError as error:
        raise ThinwallError(f"{name} {error}") from None
    if problems := problems or verify(level):
        raise BrokenLevel(name, problems)
    return level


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


def _level(fields: dict[str, Raw], extras: Extras) -> tuple[Level, list[str]]:
    """The level, and what was wrong with the list of its rooms."""
    lists = dict.fromkeys(fields.keys() & {"rooms", "passages", "things"}, Raw(b"[]"))
    file = decoded(fields | lists, LevelFile, "$")  # those lists are read one entry at a time
    if len(file.cells) != file.height:
        raise ThinwallError(f"has {len(file.cells)} rows of cells, but a height of {file.height}.")
    for y, row in enumerate(file.cells):
        if len(row) != file.width:
            raise ThinwallError(f"has {len(row)} cells in row {y}, but a width of {file.width}.")
    slate = Slate(file.width, file.height)
    rooms = _entries(fields, "rooms", RoomEntry)
    problems = _lay_out(
        slate, file.cells, [Room(**asdict(room), extras=more) for room, more in rooms]
    )
    for number, (way, more) in enumerate(_entries(fields, "passages", PassageEntry)):
        slate.apply(SetPassage(number, None, Passage(**asdict(way), extras=more)))
    if "things" in fields:
        entries = _entries(fields, "things", ThingEntry)
        things = [Thing(plain(thing.kind), thing.at, extras=more) for thing, more in entries]
    else:
        things = treasure_in(room for _, room in sorted(slate.rooms.items()) if room.ground)
    for number, thing in enumerate(things):
        slate.apply(SetThing(number, None, thing))
    slate.apply(SetEnds(None, (file.start, file.exit)))
    level = slate.level(
        seed=str(file.seed),
        style=file.style,
        theme=plain(file.theme) or resources.theme_for(plain(file.style)),
        generator=file.generator,
        recipe=frozen(file.recipe or None),
        extras=extras,
    )
    return level, problems


def _lay_out(slate: Slate, cells: list[list[int]], rooms: list[Room]) -> list[str]:
    """List the rooms and give them their cells. Returns what cannot be put on a slate."""
    runs: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for y, row in enumerate(cells):
        x = 0
        for owner, run in groupby(row):
            runs[owner].append((y, x, x := x + len(list(run))))
    for room in rooms:
        slate.apply(SetRoom(None, room))
        slate.apply(Transfer(Region.of_runs(runs[room.id]), ROCK, room.id))
    listed = Counter(room.id for room in rooms)
    return [
        *(
            f"Rule 1: cells belong to room {id}, which is not in the list of rooms."
            for id in sorted(runs.keys() - listed.keys() - {ROCK})
        ),
        *(listed_again(id, times) for id, times in listed.items() if times > 1),
    ]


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
