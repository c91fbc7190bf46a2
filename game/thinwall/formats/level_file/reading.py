import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict

from thinwall.common.errors import ThinwallError, unknown
from thinwall.common.frozen import frozen
from thinwall.common.wording import normalised
from thinwall.formats.json_fields import converted, parse
from thinwall.formats.level_file.migration import WHAT_OPENS, SplitFile, migrated
from thinwall.formats.level_file.ours import with_our_field_read
from thinwall.formats.level_file.schema import FORMAT, LISTS, PLAIN, LevelFile
from thinwall.formats.one_page_dungeon import is_one_page_dungeon, one_page_dungeon
from thinwall.geometry.region import Region, Run
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.editing.edits import (
    SetEnds,
    SetPassage,
    SetRoom,
    SetTerrain,
    SetThing,
    Transfer,
)
from thinwall.level.level import Level
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import ROCK, Room
from thinwall.level.model.things import Thing, treasure_in
from thinwall.level.proof.playable import duplicate_room, unplayable
from thinwall.level.proof.problem import Problem
from thinwall.system import resources

T = TypeVar("T")


class BrokenLevel(ThinwallError):
    """A level file that can be read, but breaks the rules. Its arguments are a name and a list."""

    @property
    def problems(self) -> list[Problem]:
        return list(self.args[1])

    def __str__(self) -> str:
        count = len(self.problems)
        more = f" `thinwall check` lists all {count}." if count > 1 else ""
        return f"{self.args[0]} breaks the rules. {self.problems[0]}{more}"


def parsed(text: str, name: object) -> Level:
    """Return the level in a file's text, if it can be played. `name` begins any message."""
    level, problems = as_written(text, name)
    if problems := problems or unplayable(level):
        raise BrokenLevel(name, problems)
    return level


def as_written(text: str, name: object) -> tuple[Level, list[Problem]]:
    """Parse a level even if it cannot be played, and return it with its room list's faults."""
    try:
        if not re.search(f'{FORMAT}|"rects"', text, re.IGNORECASE):
            what = "is not a level that can be opened" if text.strip() else "is empty"
            raise ThinwallError(f"{what}. {WHAT_OPENS}")
        value = parse(text)
        if is_one_page_dungeon(value):
            return one_page_dungeon(value), []
        return _Reader(migrated(value)).level()
    except msgspec.ValidationError as error:
        raise ThinwallError(f"{name} has a missing or wrong value: {error}.") from None
    except ThinwallError as error:
        raise type(error)(f"{name} {error}") from None


class _Reader:
    def __init__(self, file: SplitFile) -> None:
        (fields, self._extras), self._lists = file
        emptied = dict.fromkeys(self._lists, ())  # they are read entry by entry
        self._file = converted(fields | emptied, LevelFile)
        self._map = EditableMap(self._file.width, self._file.height)

    def level(self) -> tuple[Level, list[Problem]]:
        """Build the level, and return it with the problems found in laying out its rooms."""
        file, editable = self._file, self._map
        problems = self._lay_out_rooms()
        self._lay_terrain()
        for number, way in enumerate(self._entries("passages")):
            editable.apply(SetPassage(number, None, Passage(**way)))
        if "things" in self._lists:
            things = [Thing(**thing) for thing in self._entries("things")]
        else:
            things = treasure_in(room for _, room in sorted(editable.rooms.items()) if room.ground)
        for number, thing in enumerate(things):
            editable.apply(SetThing(number, None, thing))
        editable.apply(SetEnds(None, (file.start, file.exit)))
        level = editable.level(
            seed=str(file.seed),
            style=file.style,
            theme=normalised(file.theme) or resources.theme_for(file.style),
            generator=file.generator,
            title=file.title,
            shortfalls=tuple(file.shortfalls),
            recipe=frozen(file.recipe or None),
            extras=self._extras,
        )
        return with_our_field_read(level), problems

    def _lay_out_rooms(self) -> list[Problem]:
        """Put the rooms on the map, and return the problems: rooms unlisted or listed twice."""
        ground = self._regions("cells", self._file.cells)
        listed: Counter[int] = Counter()
        for entry in self._entries("rooms"):
            listed[(room := Room(**entry)).id] += 1
            self._map.apply(SetRoom(None, room))
            self._map.apply(Transfer(ground.get(room.id, Region()), ROCK, room.id))
        unlisted = sorted(ground.keys() - listed.keys() - {ROCK})
        for id in unlisted:  # so that the editor can show them
            self._map.apply(SetRoom(None, Room(id, "cave", "room")))
            self._map.apply(Transfer(ground[id], ROCK, id))
        return [
            *(
                Problem.of(
                    1, f"cells belong to room {id}, which is not in the list of rooms.", ground[id]
                )
                for id in unlisted
            ),
            *(duplicate_room(id, times) for id, times in listed.items() if times > 1),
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
            if (name := normalised(legend[glyph])) not in TERRAIN:
                raise ThinwallError(f"has a wrong legend. {unknown('terrain', name, TERRAIN)}")
            self._map.apply(SetTerrain(ground, None, name))

    def _regions(self, key: str, rows: Sequence[Sequence[T]]) -> dict[T, Region]:
        """Return the region of cells that holds each value in a grid. `key` names the grid."""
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

    def _entries(self, key: str) -> Iterator[dict[str, Any]]:
        """Yield the keyword arguments for each room, passage or thing in the list `key`."""
        for number, (ours, extras) in enumerate(self._lists[key]):
            values = asdict(converted(ours, LISTS[key], f"{key}[{number}]"))
            names = {name: normalised(values[name]) for name in _CASELESS if values.get(name)}
            yield values | names | {"extras": extras}


_CASELESS = "kind", "lock", "opens"
