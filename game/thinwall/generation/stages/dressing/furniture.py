"""Furnish rooms with what suits them. assets/furnishings.toml says what does.

A piece stands only where it has its room on all eight sides, and no other piece there. So every
room stays in one piece.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from random import Random

import msgspec

from thinwall.generation.build import Build
from thinwall.generation.notes import RoomNames, UsersRooms
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.kinds import THINGS
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.level.rules.slopes import NATURAL
from thinwall.system.resources import table

_BRAZIERS = [(x * dx, y * dy) for x, y in ((3, 1), (1, 3)) for dx in (-1, 1) for dy in (-1, 1)]
_MOST = 12  # pieces in a room


class Furnishing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    things: tuple[str, ...]
    pattern: str
    shapes: tuple[str, ...] = ()
    themes: tuple[str, ...] = ()
    words: str = ""
    """The words of rooms' names that call for it."""


def furnish_rooms(build: Build, rng: Random) -> Iterator[Step]:
    """Furnish a random share of the grown rooms, and the lair, but none that the user furnished."""
    for room in build.grown_rooms():
        if room.id in build.note(UsersRooms).furnished:
            continue
        if not room.lair and rng.random() >= build.recipe.furniture:
            continue
        own = build.area(room.ground.box) & room.ground
        free = own.inner() - own.near(own & build.claims.used) - build.widths.lanes
        if room.lair:
            things = _braziers_round_exit(build, own)
        else:
            name = room.name or build.note(RoomNames)[room.id][0]
            things = arranged(build.recipe.theme, room, free, rng, name)
        if things:
            build.place(things, room)
            yield build.step(f"Furnished a room: {THINGS[things[0].kind].title}")


def _braziers_round_exit(build: Build, own: Region) -> list[Thing]:
    """Return a brazier for each of the set places round the exit that is free."""
    x, y = build.targets.exit
    free = own.inner() - build.claims.used - build.widths.lanes
    return [Thing("brazier", cell) for cell in free.among((x + dx, y + dy) for dx, dy in _BRAZIERS)]


def arranged(theme: str, room: Room, free: Region, rng: Random, name: str = "") -> list[Thing]:
    """Return furniture for a room: in a pattern that suits it if most fits, or else scattered.

    If its `name` says what it was built for, the furniture shows that.
    """
    suitable = _suitable(room.shape, theme)
    if not free or not suitable:
        return []
    purpose = next(filter(None, map(_purposes().get, name.split())), None)
    chosen = purpose if purpose and room.shape not in NATURAL else rng.choice(suitable)
    if chosen.pattern in _PATTERNS:
        wanted = _PATTERNS[chosen.pattern](room.ground.box)
        cells = list(free.among(wanted))
        if len(cells) >= max(2, len(wanted) * 3 // 5):
            return [Thing(chosen.things[0], cell) for cell in cells[:_MOST]]
        chosen = rng.choice([one for one in suitable if one.pattern not in _PATTERNS] or [chosen])
    kinds = list(purpose.things if purpose else ())
    count = min(_MOST // 2, 1 + room.size // 40 + rng.getrandbits(1))
    kinds += [rng.choice(chosen.things) for _ in range(count - len(kinds) // 2)]
    things = []
    free = free - free.inner() or free  # near the walls, and out of the way
    for kind in kinds:
        if free:
            things.append(Thing(kind, cell := free.pick(rng)))
            free -= free.within(Box.at(cell).grown(1))
    return things


def in_a_pattern(box: Box, free: Region, count: int) -> list[Cell]:
    """Return `count` free cells in a tidy pattern for a room with this box; none if none fits."""
    for pattern in sorted((it(box) for it in _PATTERNS.values()), key=len):
        cells = [cell for cell in pattern if cell in free]
        if len(cells) >= count:
            first = (len(cells) - count) // 4 * 2
            return cells[first : first + count]
    return []


def _spaced(first: int, past: int, pitch: int, most: int) -> range:
    """Return up to `most` coordinates between two walls, `pitch` apart and centred."""
    count = max(1, min(most, (past - first - 3) // pitch + 1))
    start = (first + past - 1 - (count - 1) * pitch) // 2
    return range(start, start + count * pitch, pitch)


def _aisle(box: Box) -> list[Cell]:
    """Return the cells of two rows down the length of a room's box."""
    left, top, right, bottom = box if box.width >= box.height else (box[1], box[0], box[3], box[2])
    inset = 2 if bottom - top > 6 else 1
    along = _spaced(
        left + 1, right - 1, 2 + (right - left) % 2 if right - left < 12 else 3, _MOST // 2
    )
    rows = (top + inset, bottom - 1 - inset) if bottom - top > 4 else ()
    return [(u, v) if box.width >= box.height else (v, u) for u in along for v in rows]


def _grid(box: Box) -> list[Cell]:
    """Return evenly spaced cells in rows and columns inside the box, clear of its edge."""
    return list(
        product(
            _spaced(box.left + 1, box.right - 1, 2, 3), _spaced(box.top + 1, box.bottom - 1, 3, 3)
        )
    )


def _ring(box: Box) -> list[Cell]:
    """Return four cells set in a rectangle round the box's middle; none if it is too small."""
    across, down = ((side + 5) // 4 if side > 12 else max(1, (side + 1) // 4) for side in box.size)
    columns = (box.left + box.right) // 2 - across, (box.left + box.right - 1) // 2 + across
    rows = (box.top + box.bottom) // 2 - down, (box.top + box.bottom - 1) // 2 + down
    return (
        list(product(columns, rows)) if min(columns[1] - columns[0], rows[1] - rows[0]) > 1 else []
    )


_PATTERNS: dict[str, Callable[[Box], list[Cell]]] = {"aisle": _aisle, "rows": _grid, "ring": _ring}


@cache
def _suitable(shape: str, theme: str) -> list[Furnishing]:
    """Return the furnishings for a shape and a theme. A user's own shape counts as a rectangle."""
    rows = table("furnishings")["furnishings"]
    every = msgspec.convert(rows, list[Furnishing])
    shape = shape if any(shape in one.shapes for one in every) else "rectangle"
    return [one for one in every if shape in one.shapes and (theme in one.themes or not one.themes)]


@cache
def _purposes() -> dict[str, Furnishing]:
    """Return the furnishing that each word of a room's name calls for."""
    every = msgspec.convert(table("furnishings")["purposes"], list[Furnishing])
    return {word: one for one in every for word in one.words.split()}
