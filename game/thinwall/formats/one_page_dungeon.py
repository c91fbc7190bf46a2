"""Reading the JSON of Watabou's One Page Dungeon. docs/editor.md says what becomes what.

There, a door fills a cell of its own between two rectangles. Here, that cell joins the room on one
side, and the door stands on its edge to the other.
"""

from collections import defaultdict
from contextlib import suppress
from math import floor
from random import Random
from typing import Annotated

import msgspec
from msgspec import Meta

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import counted, normalised
from thinwall.formats.json_fields import convert
from thinwall.geometry.grid import MAX_SIDE, MIN_SIDE, Box, Cell, towards
from thinwall.geometry.region import Region
from thinwall.geometry.search import along, flood, reach
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.editing.edits import Renumber, SetEnds
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.level import Level
from thinwall.level.model.extras import Extras
from thinwall.level.model.locks import LEVER_COLOURS, unused_lock
from thinwall.level.model.notes import with_notes
from thinwall.level.model.passage import Passage, PassageKind
from thinwall.level.words.listing import plain_hallways
from thinwall.version import NO_GENERATOR

_MARGIN, _MOST = 2, 2000  # cells of rock round it; entries in a list
_OPEN, _WAY_IN, _PORTCULLIS, _SECRET, _STAIRS_DOWN = 0, 3, 4, 6, 8
_KINDS: dict[int, PassageKind] = {1: "door", 5: "door", _SECRET: "secret", 7: "door"}
_NOTES = {2: "A narrow opening.", 5: "A double door.", 7: "A steel door.", 9: "Steps."}

_Whole = Annotated[int, Meta(ge=-100_000, le=100_000)]
_Number = Annotated[float, Meta(ge=-100_000, le=100_000)]
_Length = Annotated[int, Meta(ge=1, le=MAX_SIDE)]


class _Point(msgspec.Struct):
    x: _Number
    y: _Number


class _Rect(msgspec.Struct):
    x: _Whole
    y: _Whole
    w: _Length
    h: _Length
    rotunda: bool = False
    ending: bool = False


class _Door(msgspec.Struct):
    x: _Whole
    y: _Whole
    dir: _Point
    type: int = _OPEN


class _Note(msgspec.Struct):
    text: str
    pos: _Point


class _Dungeon(msgspec.Struct):
    rects: Annotated[list[_Rect], Meta(min_length=1, max_length=_MOST)]
    doors: Annotated[list[_Door], Meta(max_length=_MOST)]
    title: str = ""
    story: str = ""
    notes: Annotated[list[_Note], Meta(max_length=_MOST)] = []
    columns: Annotated[list[_Point], Meta(max_length=_MOST)] = []
    water: Annotated[list[_Point], Meta(max_length=50 * _MOST)] = []


def is_one_page_dungeon(value: object) -> bool:
    return isinstance(value, dict) and "rects" in value and "format" not in value


def one_page_dungeon(value: object) -> Level:
    """Return the level that a One Page Dungeon's parsed JSON describes."""
    return _Reader(convert(value, _Dungeon)).level()


class _Reader:
    def __init__(self, dungeon: _Dungeon) -> None:
        self._dungeon = dungeon
        corners = [
            at for it in dungeon.rects for at in ((it.x, it.y), (it.x + it.w - 1, it.y + it.h - 1))
        ]
        self._box = box = Box.around(corners).grown(_MARGIN)
        if max(box.size) > MAX_SIDE:
            raise ThinwallError(
                f"is {box.width}x{box.height} cells, but sides run up to {MAX_SIDE}."
            )
        editable = EditableMap(max(MIN_SIDE, box.width), max(MIN_SIDE, box.height))
        editable.apply(SetEnds(None, ((0, 0), (0, 0))))
        origin = {
            "seed": normalised(dungeon.title) or "one page dungeon",
            "style": "halls",
            "theme": "halls",
            "generator": NO_GENERATOR,
            "title": dungeon.title,
            "shortfalls": (),
            "extras": _notes_as_extras([dungeon.story] if dungeon.story else []),
        }
        self._draft = Reshaper(editable, origin, Random(0))
        self._map = editable
        self._doors = {self._map_cell(door.x, door.y): door for door in dungeon.doors}

    def level(self) -> Level:
        self._add_rooms()
        steps = self._add_doors()
        self._place_stairs(steps)
        self._add_columns()
        water = Region(
            filter(self._map.box.holds, (self._map_cell(it.x, it.y) for it in self._dungeon.water))
        )
        self._draft.lay("shallows", water & self._map.floor)
        self._add_notes()
        return self._level_numbered_by_distance(steps)

    def _map_cell(self, x: float, y: float) -> Cell:
        return floor(x) - self._box.left, floor(y) - self._box.top

    def _add_rooms(self) -> None:
        """Add a room or hallway for each rect but a door's own cell; refuse rects that overlap."""
        for rect in self._dungeon.rects:
            x, y = self._map_cell(rect.x, rect.y)
            ground = Region.filling(Box(x, y, x + rect.w, y + rect.h))
            if rect.w == rect.h == 1 and (x, y) in self._doors:
                continue
            if ground & self._map.floor:
                raise ThinwallError(f"has a rect at ({rect.x}, {rect.y}) that lies over another.")
            if rect.rotunda:
                self._draft.add_room(self._rounded_to_ellipse(ground), "round")
            elif min(rect.w, rect.h) == 1:
                self._draft.add_room(ground, "hallway", "hallway")
            else:
                self._draft.add_room(ground, "rectangle")

    def _rounded_to_ellipse(self, ground: Region) -> Region:
        """Return the ellipse in `ground` plus the cells by doors; `ground` if that splits."""
        left, top, right, bottom = box = ground.box

        def inside(x: int, y: int) -> bool:
            across = (2 * x + 1 - left - right) / box.width
            down = (2 * y + 1 - top - bottom) / box.height
            return across * across + down * down <= 0.98

        at_doors = ground.near(Region(filter(self._map.box.holds, self._doors)))
        rounded = ground.among(cell for cell in ground if inside(*cell)) | at_doors
        return rounded if rounded.in_one_piece else ground

    def _add_doors(self) -> dict[int, int]:
        """Add the doors, and return each room's distance in doors from the start."""
        draft = self._draft
        owner = self._map.owner
        sides = {
            cell: [it for it in self._cells_either_side(cell, door) if owner(it)]
            for cell, door in self._doors.items()
            if self._map.box.holds(cell) and not owner(cell)
        }
        through = {cell: both for cell, both in sides.items() if len(both) == 2}
        for cell, (a, b) in list(through.items()):
            rooms = self._map.rooms[owner(a)], self._map.rooms[owner(b)]
            if self._doors[cell].type == _OPEN and all(room.hallway for room in rooms):
                draft.dig([cell], owner(a))
                if owner(a) != owner(b):
                    draft.merge(owner(a), owner(b))
                del through[cell]
        for cell, beside in sides.items():
            if len(beside) == 1:
                draft.dig([cell], owner(beside[0]))
        steps = self._rank_rooms(through)
        for cell, both in through.items():
            near, far = sorted(both, key=lambda it: steps[owner(it)])
            if owner(near) == owner(far):  # a hallway that meets itself; the door needs two rooms
                id = draft.add_room(Region([cell]), "hallway", self._map.room(owner(far)).role)
                steps[id] = steps[owner(far)]
                draft.breach(cell, far)
            self._add_door(cell, near, far)
        return steps

    @staticmethod
    def _cells_either_side(cell: Cell, door: _Door) -> list[Cell]:
        way = (1, 0) if door.dir.x else (0, 1)
        return [towards(cell, way), towards(cell, (-way[0], -way[1]))]

    def _start_cell(self) -> Cell:
        """Return an entrance's cell, the origin's for choice, or else the first cell of floor."""
        ways_in = [
            at for at, it in self._doors.items() if it.type == _WAY_IN and self._map.owner(at)
        ]
        if not self._map.floor:
            raise ThinwallError("has no rooms.")
        usual = self._map_cell(0, 0)
        return usual if usual in ways_in else next(iter(ways_in), self._map.floor.first)

    def _rank_rooms(self, through: dict[Cell, list[Cell]]) -> dict[int, int]:
        """Mark the secret rooms. Return each room's distance in doors, far for secret ones."""
        plain_links = defaultdict[int, list[int]](list)
        all_links = defaultdict[int, list[int]](list)
        for cell, both in through.items():
            a, b = map(self._map.owner, both)
            for links in (
                [all_links] if self._doors[cell].type == _SECRET else [all_links, plain_links]
            ):
                links[a].append(b)
                links[b].append(a)
        start = {self._map.owner(self._start_cell())}
        steps = dict.fromkeys(self._map.rooms, 2 * _MOST)
        for links, more in (all_links, _MOST), (plain_links, 0):
            steps |= {
                id: n + more for n, ring in enumerate(flood(start, along(links))) for id in ring
            }
        for id in reach(start, along(all_links)) - reach(start, along(plain_links)):
            self._draft.alter_room(id, role="secret")
        return steps

    def _add_door(self, cell: Cell, near: Cell, far: Cell) -> None:
        """Add a door, with a lever if it is a portcullis, and give its cell to one side."""
        draft = self._draft
        owner = self._map.owner
        sort = self._doors[cell].type
        rooms = self._map.rooms[owner(near)], self._map.rooms[owner(far)]
        # The cell goes to a hallway if it can, but a secret door's is hidden behind it.
        to_near = rooms[0].hallway and not rooms[1].hallway and sort != _SECRET
        draft.dig([cell], owner(near if to_near else far))
        a, b = (cell, far) if to_near else (near, cell)
        lock = unused_lock(LEVER_COLOURS, self._map.openers) if sort == _PORTCULLIS else None
        notes = _notes_as_extras([_NOTES[sort]] if sort in _NOTES else [])
        draft.set_passage(Passage(a, b, _KINDS.get(sort, "arch"), lock, extras=notes))
        if lock:
            draft.place("lever", a, lock)

    def _place_stairs(self, steps: dict[int, int]) -> None:
        """Place the start, and the exit at the stairs down or else in the last open room."""
        editable = self._map
        start = self._start_cell()
        in_the_open = {id for id, room in editable.rooms.items() if not room.secret}
        ends = {at: it for at, it in self._doors.items() if it.type in (_WAY_IN, _STAIRS_DOWN)}
        ends = {at: it for at, it in ends.items() if editable.owner(at) and at != start}
        endings = (
            self._map_cell(it.x + it.w // 2, it.y + it.h // 2)
            for it in self._dungeon.rects
            if it.ending
        )
        furthest = editable.rooms[max(sorted(in_the_open), key=lambda id: steps[id] % _MOST)]
        choices = [
            *(at for at, it in ends.items() if it.type == _STAIRS_DOWN),
            *endings,
            furthest.centre,
        ]
        exit = next(cell for cell in choices if editable.owner(cell) in in_the_open)
        self._draft.move_stairs(start, exit)
        for cell, door in ends.items():
            if cell != exit:
                self._draft.place("way out" if door.type == _WAY_IN else "stairs down", cell)

    def _add_columns(self) -> None:
        """Move each column from its grid corner to a cell there, away from the room's middle."""
        lost = 0
        for column in self._dungeon.columns:
            x, y = self._map_cell(column.x + 0.5, column.y + 0.5)
            around = filter(self._map.owner, Box(x - 1, y - 1, x + 1, y + 1).cells())
            lost += not any(map(self._try_column, sorted(around, key=self._nearness_to_middle)))
        if lost:
            self._draft.fall_short(f"There was no space for {counted(lost, 'column')}.")

    def _nearness_to_middle(self, cell: Cell) -> int:
        left, top, right, bottom = self._map.rooms[self._map.owner(cell)].ground.box
        return -abs(2 * cell[0] + 1 - left - right) - abs(2 * cell[1] + 1 - top - bottom)

    def _try_column(self, cell: Cell) -> bool:
        with suppress(ThinwallError):
            return bool(self._draft.place("column", cell))
        return False

    def _add_notes(self) -> None:
        """Give each note to the room that it lies in, or else the one whose centre is nearest."""
        notes: dict[int, list[str]] = defaultdict(list)
        for note in self._dungeon.notes:
            x, y = self._map_cell(note.pos.x, note.pos.y)
            on_the_spot = self._map.seat((x, y))
            away = {
                id: abs(it.centre[0] - x) + abs(it.centre[1] - y)
                for id, it in self._map.rooms.items()
            }
            notes[on_the_spot if on_the_spot > 0 else min(away, key=away.__getitem__)].append(
                note.text
            )
        for id, texts in notes.items():
            self._draft.alter_room(id, extras=_notes_as_extras(texts))

    def _level_numbered_by_distance(self, steps: dict[int, int]) -> Level:
        plain = plain_hallways(self._draft.level)  # a key gives those no number
        before = sorted(
            self._map.rooms.values(), key=lambda it: (it.id in plain, steps[it.id], it.id)
        )
        after = (room.but(id=number) for number, room in enumerate(before, 1))
        origin = self._draft.level.origin()
        self._map.apply(Renumber(tuple(before), tuple(after)))
        return self._map.level(**origin)


def _notes_as_extras(texts: list[str]) -> Extras:
    return with_notes((), "\n".join(texts))
