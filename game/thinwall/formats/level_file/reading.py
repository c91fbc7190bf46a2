"""Reading a level file."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw
from msgspec.structs import asdict

from thinwall.cavern.edits import (
    SetEnds,
    SetPassage,
    SetRoom,
    SetTerrain,
    SetThing,
    Slate,
    Transfer,
)
from thinwall.cavern.kinds import TERRAIN
from thinwall.cavern.level import Level
from thinwall.cavern.passage import Passage
from thinwall.cavern.playable import listed_again, unplayable
from thinwall.cavern.room import ROCK, Room
from thinwall.cavern.things import Thing, treasure_in
from thinwall.common.errors import ThinwallError, unknown
from thinwall.common.frozen import frozen
from thinwall.common.wording import plain
from thinwall.formats.json_fields import Fields, Model, decode, decoded, fits, located, split
from thinwall.formats.level_file.schema import (
    FORMAT,
    LATER_FIELDS,
    PLAIN,
    LevelFile,
    PassageEntry,
    RoomEntry,
    ThingEntry,
)
from thinwall.geometry.region import Region, Run
from thinwall.system import resources
from thinwall.version import LEVEL_FILE_VERSION

T = TypeVar("T")

# Every entry needs two fields or more. Asking for two stops a flood of empty ones at the first.
_Entry = Annotated[dict[str, Raw], Meta(min_length=2)]


class BrokenLevel(ThinwallError):
    """A level file that can be read, but breaks the rules. Its arguments are a name and a list."""

    @property
    def problems(self) -> list[str]:
        return list(self.args[1])

    def __str__(self) -> str:
        count = len(self.problems)
        more = f" `thinwall check` lists all {count}." if count > 1 else ""
        return f"{self.args[0]} breaks the rules. {self.problems[0]}{more}"


def parsed(text: str, name: object) -> Level:
    """`name` begins any message."""
    try:
        level, problems = _Reader(_current(text)).level()
    except msgspec.ValidationError as error:
        raise ThinwallError(f"{name} has a missing or wrong value: {error}.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise ThinwallError(f"{name} is cut short or is not JSON: {error}.") from None
    except ThinwallError as error:
        raise ThinwallError(f"{name} {error}") from None
    if problems := problems or unplayable(level):
        raise BrokenLevel(name, problems)
    return level


class _Versions(msgspec.Struct):
    version: float


def _current(text: str) -> Fields:
    """The file's fields in today's form. A migration from an older version belongs here."""
    decode(text, Raw)  # checks the syntax, and builds nothing
    could_be = re.match(r"\s*\{", text) and re.search(FORMAT, text, re.IGNORECASE)
    document: Fields = decode(text, dict[str, Raw]) if could_be else {}
    fields, _ = split(document, LevelFile)
    if FORMAT not in bytes(fields.get("format", b"")).decode().lower():
        raise ThinwallError(f'is not a Thinwall level: it has no "format": "{FORMAT}".')
    if (version := decoded(fields, _Versions, "$").version) > LEVEL_FILE_VERSION:
        raise ThinwallError(
            f"is a version {version:g} level file, newer than the version {LEVEL_FILE_VERSION} "
            "that this Thinwall reads. Upgrade Thinwall to open it."
        )
    return document


class _Reader:
    def __init__(self, document: Fields) -> None:
        self._fields = split(document, LevelFile)[0]
        self._from_1_0 = bytes(self._fields.get("generator", b"")) == b"1"
        self._fields, self._extras = split(document, LevelFile, self._is_a_users)
        lists = dict.fromkeys(self._fields.keys() & {"rooms", "passages", "things"}, Raw(b"[]"))
        self._file = decoded(self._fields | lists, LevelFile, "$")  # those are read entry by entry
        self._slate = Slate(self._file.width, self._file.height)

    def level(self) -> tuple[Level, list[str]]:
        """The level, and what was wrong with the list of its rooms."""
        file, slate = self._file, self._slate
        problems = self._lay_out_rooms()
        self._lay_terrain()
        for number, way in enumerate(self._entries("passages", PassageEntry)):
            slate.apply(SetPassage(number, None, Passage(**way)))
        if "things" in self._fields:
            things = [Thing(**thing) for thing in self._entries("things", ThingEntry)]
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
            title=file.title,
            shortfalls=tuple(file.shortfalls),
            recipe=frozen(file.recipe or None),
            extras=self._extras,
        )
        return level, problems

    def _is_a_users(self, model: type[msgspec.Struct], key: str, value: Raw) -> bool:
        """Whether a user added a field with one of our names, before we gave it a meaning."""
        if not self._from_1_0 or key not in LATER_FIELDS:
            return False
        return not fits(value, model, key) or (key == "lock" and "things" not in self._fields)

    def _lay_out_rooms(self) -> list[str]:
        """Returns what cannot be put on a slate."""
        ground = self._regions("cells", self._file.cells)
        listed: Counter[int] = Counter()
        for entry in self._entries("rooms", RoomEntry):
            listed[(room := Room(**entry)).id] += 1
            self._slate.apply(SetRoom(None, room))
            self._slate.apply(Transfer(ground.get(room.id, Region()), ROCK, room.id))
        return [
            *(
                f"Rule 1: cells belong to room {id}, which is not in the list of rooms."
                for id in sorted(ground.keys() - listed.keys() - {ROCK})
            ),
            *(listed_again(id, times) for id, times in listed.items() if times > 1),
        ]

    def _lay_terrain(self) -> None:
        if not self._file.terrain:
            return
        legend = {kind.glyph: name for name, kind in TERRAIN.items()} | self._file.legend
        for glyph, ground in self._regions("terrain", self._file.terrain).items():
            if glyph == PLAIN:
                continue
            if glyph not in legend:
                raise ThinwallError(f"has {glyph!r} at {ground.first}, which is not in its legend.")
            if (name := plain(legend[glyph])) not in TERRAIN:
                raise ThinwallError(f"has a wrong legend. {unknown('terrain', name, TERRAIN)}")
            self._slate.apply(SetTerrain(ground, None, name))

    def _regions(self, key: str, rows: Sequence[Sequence[T]]) -> dict[T, Region]:
        """The cells that hold each value."""
        width, height = self._file.width, self._file.height
        if len(rows) != height:
            raise ThinwallError(f"has {len(rows)} rows of {key}, but a height of {height}.")
        runs: dict[T, list[Run]] = defaultdict(list)
        for y, row in enumerate(rows):
            if len(row) != width:
                raise ThinwallError(
                    f"has {len(row)} cells in row {y} of {key}, but a width of {width}."
                )
            x = 0
            for value, run in groupby(row):
                runs[value].append((y, x, x := x + len(list(run))))
        return {value: Region.of_runs(found) for value, found in runs.items()}

    def _entries(self, key: str, model: type[Model]) -> Iterator[dict[str, Any]]:
        """The arguments that make each room, passage or thing."""
        try:
            listed = decode(self._fields[key], list[_Entry])
        except msgspec.ValidationError as error:
            raise located(error, f"$.{key}") from None
        for number, entry in enumerate(listed):
            ours, extras = split(entry, model, self._is_a_users)
            values = asdict(decoded(ours, model, f"$.{key}[{number}]"))
            names = {name: plain(values[name]) for name in _NAMES if values.get(name)}
            yield values | names | {"extras": extras}


_NAMES = "kind", "lock", "opens"  # in which letter case doesn't count
