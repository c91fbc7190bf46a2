"""Each room's floor, and what lies about on it.

Decoration is a pure function of the seed and the place, so any part of a level can be drawn
without the rest, and it never draws on the generator's chance.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import (
    CIRCLE,
    HALLWAY_FLOOR,
    LAIR_FLOOR,
    ROOM_FLOORS,
    SECRET_FLOOR,
    Swatch,
    Tile,
    circle_tile,
)
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards
from thinwall.level.model.kinds import TERRAIN, Kind
from thinwall.level.model.room import Room

_FLOORS = {"hallway": HALLWAY_FLOOR, "secret": SECRET_FLOOR, "lair": LAIR_FLOOR}


class Decor(NamedTuple):
    tile: int
    light: Swatch | None = None
    stands_alone: bool = True
    """False for one tile of a larger picture."""


def _pair(tile: Tile, light: Swatch | None = None) -> tuple[Decor, Decor]:
    """Return a decoration's two variants: `tile`, and the tile after it."""
    return Decor(tile, light), Decor(tile + 1, light)


_MOSS, _GRASS = _pair(Tile.MOSS), _pair(Tile.GRASS)
_GLOW, _OTHER_GLOW = _pair(Tile.GLOW, Swatch.GLOW), _pair(Tile.OTHER_GLOW, Swatch.OTHER_GLOW)
_PEBBLES, _CRACK, _RUBBLE = _pair(Tile.PEBBLES), _pair(Tile.CRACK), _pair(Tile.RUBBLE)
_BONES, _COINS = _pair(Tile.BONES), _pair(Tile.COINS)

# What marks a room out: (what grows in clumps, what stands along its walls).
# Seven motifs over five floors, so rooms made one after another differ in both.
_MOTIFS = (
    (_MOSS, _OTHER_GLOW),
    (_RUBBLE, _GLOW),
    (_PEBBLES, _GRASS),
    (_BONES, _RUBBLE),
    (_GRASS, _OTHER_GLOW),
    (_CRACK, _GLOW),
    (_MOSS, _RUBBLE),
)
_SPECIAL_MOTIFS = {
    "hallway": (_PEBBLES, _CRACK),
    "secret": (_COINS, _COINS),
    "lair": (_BONES, _COINS),
}


def floor_of(scene: Scene, room: Room) -> int:
    """Return the number of the floor pattern that a room is painted with."""
    return _FLOORS.get(room.role, (room.id + scene.salt) % ROOM_FLOORS)


def is_mossy(scene: Scene, room: Room) -> bool:
    return not room.vault and not {_MOSS, _GRASS}.isdisjoint(motif_of(scene, room))


def motif_of(scene: Scene, room: Room) -> tuple[tuple[Decor, Decor], ...]:
    """Return a room's two decorations: the one in clumps, and the one along its walls."""
    return _SPECIAL_MOTIFS.get(room.role, _MOTIFS[(room.id + scene.salt) % len(_MOTIFS)])


def decor_at(scene: Scene, cell: Cell) -> Decor | None:
    """Return the litter or the piece of a lair's circle on a cell, fixed by its place, or None."""
    x, y = cell
    level, layout = scene.level, scene.layout
    if not scene.owner(cell) or not layout.owner(cell) or layout.terrain_kind(cell):
        return None
    room = layout.room(layout.owner(cell))
    half = CIRCLE // 2
    if room.lair and layout.exit and (circle := Box.at(layout.exit).grown(half)).holds(cell):
        if any(layout.owner(part) != room.id for part in circle.cells()):
            return None
        return Decor(circle_tile(x - circle.left, y - circle.top), stands_alone=False)
    chance = hash_place(x, y, scene.salt)
    roll, variant = chance % 100, chance >> 12 & 1
    if (
        roll >= 70
        or cell in (level.start, level.exit)
        or any(map(scene.shows, layout.things_at(cell)))
    ):
        return None
    if room.vault and roll >= 6:  # it has been furnished already
        return None
    clump, by_walls = motif_of(scene, room)
    if roll < 9:
        return (_PEBBLES if roll < 6 else _CRACK)[variant]
    if any(not way.traits.secret for way in scene.layout.passages_at(cell)):
        return None
    if roll < 29 and any(scene.owner(towards(cell, way)) != room.id for way in DIRECTIONS):
        in_the_open = scene.owner((x, y - 1)) == room.id  # else a wall's face would cover it
        return by_walls[variant] if in_the_open else None
    in_clump = hash_place((x + y // 2 % 2) // 3, y // 2, scene.salt + 1) % 100 < 24
    return clump[variant] if in_clump and roll < 34 and clump is not _MOSS else None


def light_of(kind: Kind) -> Swatch | None:
    return Swatch[kind.light.upper()] if kind.light else None


def lights(scene: Scene, box: Box, littered: bool = True) -> Iterator[tuple[Cell, Swatch]]:
    """Yield each cell of `box` that gives light, with its colour. Litter counts if `littered`."""
    marked = (mark.cells[0] for mark in scene.marks(box) if mark.kind.light)
    layout = scene.layout
    cells = set(marked)
    for name, ground in layout.terrain.items():
        cells.update(ground.within(box) if TERRAIN[name].light else ())
    if littered:
        for room in layout.rooms_by_id.values():
            if any(pair[0].light for pair in motif_of(scene, room)):  # it stands along the walls
                cells.update((room.ground - room.ground.inner()).within(box))
    return _lights_at(scene, box, sorted(cells, key=lambda cell: cell[::-1]))


def lights_among(scene: Scene, cells: Collection[Cell]) -> Iterable[tuple[Cell, Swatch]]:
    return _lights_at(scene, Box.around(cells), sorted(cells)) if cells else ()


def _lights_at(scene: Scene, box: Box, cells: Iterable[Cell]) -> Iterator[tuple[Cell, Swatch]]:
    """Yield the visible cells that give light, with its colour. Of glowing terrain, 1 in 5 does."""
    marked = {mark.cells[0]: light_of(mark.kind) for mark in scene.marks(box) if mark.kind.light}
    for x, y in cells:
        if not scene.owner((x, y)):
            continue
        if (kind := scene.layout.terrain_kind((x, y))) and kind.light:
            light = None if (x + 2 * y) % 5 else light_of(kind)  # a few cells light them all
        else:
            decor = decor_at(scene, (x, y)) if scene.atlas.has_decor else None
            light = marked.get((x, y)) or (decor and decor.light)
        if light:
            yield (x, y), light


def hash_place(x: int, y: int, salt: int) -> int:
    mixed = (x * 0x9E3779B1 + y * 0x85EBCA77 + salt) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 12) * 0x297A2D39 & 0xFFFFFFFF
    return mixed ^ mixed >> 15
