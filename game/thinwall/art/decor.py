"""Each room's floor, and what lies about on it.

Decoration is a pure function of the seed and the place, so any part of a level can be drawn
without the rest, and it never draws on the generator's chance.
"""

from collections.abc import Iterator
from typing import NamedTuple

from thinwall.art.scene import Scene
from thinwall.art.tiles import (
    CIRCLE,
    HALLWAY_FLOOR,
    LAIR_FLOOR,
    ROOM_FLOORS,
    SECRET_FLOOR,
    Swatch,
    Tile,
    circle_tile,
)
from thinwall.cavern.room import Room
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards

_FLOORS = {"hallway": HALLWAY_FLOOR, "secret": SECRET_FLOOR, "lair": LAIR_FLOOR}


class Decor(NamedTuple):
    tile: int
    light: Swatch | None = None
    stands_alone: bool = True
    """False for one tile of a larger picture."""


class _Sort(NamedTuple):
    variants: tuple[Decor, Decor]
    spreads: bool
    """Whether it fills its clumps."""


def _sort(tile: Tile, light: Swatch | None = None, spreads: bool = False) -> _Sort:
    return _Sort((Decor(tile, light), Decor(tile + 1, light)), spreads)


_MOSS, _GRASS = _sort(Tile.MOSS, spreads=True), _sort(Tile.GRASS, spreads=True)
_GLOW, _OTHER_GLOW = _sort(Tile.GLOW, Swatch.GLOW), _sort(Tile.OTHER_GLOW, Swatch.OTHER_GLOW)
_PEBBLES, _CRACK, _RUBBLE = _sort(Tile.PEBBLES), _sort(Tile.CRACK), _sort(Tile.RUBBLE)
_PUDDLE, _BONES = _sort(Tile.PUDDLE), _sort(Tile.BONES)
_COINS, _RELIC = _sort(Tile.COINS), _sort(Tile.RELIC)

# What marks a room out: (what grows in clumps, what stands along its walls).
# Seven motifs over five floors, so rooms made one after another differ in both.
_MOTIFS = (
    (_MOSS, _OTHER_GLOW),
    (_RUBBLE, _GLOW),
    (_PUDDLE, _GRASS),
    (_BONES, _RELIC),
    (_GRASS, _OTHER_GLOW),
    (_PUDDLE, _GLOW),
    (_MOSS, _RELIC),
)
_SPECIAL_MOTIFS = {
    "hallway": (_PEBBLES, _CRACK),
    "secret": (_COINS, _COINS),
    "lair": (_BONES, _COINS),
}


def floor_of(scene: Scene, room: Room) -> int:
    return _FLOORS.get(room.role, (room.id + scene.salt) % ROOM_FLOORS)


def decor_at(scene: Scene, room: Room, cell: Cell) -> Decor | None:
    x, y = cell
    level = scene.level
    if room.lair and scene.layout.exit and level.owner(level.exit) == room.id:
        dx, dy, half = x - level.exit[0], y - level.exit[1], CIRCLE // 2
        if max(abs(dx), abs(dy)) <= half:
            return Decor(circle_tile(dx + half, dy + half), stands_alone=False)
        if (abs(dx), abs(dy)) in ((3, 2), (2, 4), (6, 0)):
            return Decor(Tile.BRAZIER, Swatch.TORCH)
    chance = _scramble(x, y, scene.salt)
    roll, variant = chance % 100, chance >> 12 & 1
    if roll >= 70 or cell in (level.start, level.exit):
        return None
    clump, by_walls = _SPECIAL_MOTIFS.get(room.role, _MOTIFS[(room.id + scene.salt) % len(_MOTIFS)])
    if roll < 9:
        return (_PEBBLES if roll < 6 else _CRACK).variants[variant]
    if any(not way.traits.secret for way in scene.layout.passages_at(cell)):
        return None
    if roll < 29 and any(scene.owner(towards(cell, way)) != room.id for way in DIRECTIONS):
        in_the_open = scene.owner((x, y - 1)) == room.id  # else a wall's face would cover it
        return by_walls.variants[variant] if in_the_open else None
    in_clump = _scramble((x + y // 2 % 2) // 3, y // 2, scene.salt + 1) % 100 < 24
    return clump.variants[variant] if in_clump and (roll < 34 or clump.spreads) else None


def lights(scene: Scene, box: Box) -> Iterator[tuple[Cell, Swatch]]:
    """Each cell of `box` that gives light, and its colour."""
    glowing = (mark for mark in scene.marks(box) if mark.kind.light and not mark.used)
    marked = {mark.cells[0]: Swatch[mark.kind.light.upper()] for mark in glowing}
    for cell in box.cells():
        if cell in marked:
            yield cell, marked[cell]
        elif owner := scene.owner(cell):
            decor = decor_at(scene, scene.layout.room(owner), cell)
            if decor and decor.light:
                yield cell, decor.light


def _scramble(x: int, y: int, salt: int) -> int:
    mixed = (x * 0x9E3779B1 + y * 0x85EBCA77 + salt) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 12) * 0x297A2D39 & 0xFFFFFFFF
    return mixed ^ mixed >> 15
