"""Each room's floor, and what lies about on it.

Decoration is a pure function of the seed and the place, so any part of a level can be drawn
without the rest, and it never draws on the generator's chance.
"""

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
from thinwall.geometry.grid import DIRECTIONS, Cell, towards

_FLOORS = {"hallway": HALLWAY_FLOOR, "secret": SECRET_FLOOR, "lair": LAIR_FLOOR}

# What marks a room out: (what grows in clumps, what stands along its walls).
# Seven motifs over five floors, so rooms made one after another differ in both.
_MOTIFS = (
    (Tile.MOSS, Tile.OTHER_GLOW),
    (Tile.RUBBLE, Tile.GLOW),
    (Tile.PUDDLE, Tile.GRASS),
    (Tile.BONES, Tile.RELIC),
    (Tile.GRASS, Tile.OTHER_GLOW),
    (Tile.PUDDLE, Tile.GLOW),
    (Tile.MOSS, Tile.RELIC),
)
_SPECIAL_MOTIFS = {
    "hallway": (Tile.PEBBLES, Tile.CRACK),
    "secret": (Tile.COINS, Tile.COINS),
    "lair": (Tile.BONES, Tile.COINS),
}

_GLOWS: dict[int, Swatch] = {
    Tile.GLOW: Swatch.GLOW,
    Tile.GLOW_2: Swatch.GLOW,
    Tile.OTHER_GLOW: Swatch.OTHER_GLOW,
    Tile.OTHER_GLOW_2: Swatch.OTHER_GLOW,
    Tile.BRAZIER: Swatch.TORCH,
}


def floor_of(scene: Scene, room: Room) -> int:
    return _FLOORS.get(room.role, (room.id + scene.salt) % ROOM_FLOORS)


def decor_at(scene: Scene, room: Room, cell: Cell) -> int | None:
    x, y = cell
    level = scene.level
    if room.role == "lair" and scene.finished and level.owner(level.exit) == room.id:
        dx, dy, half = x - level.exit[0], y - level.exit[1], CIRCLE // 2
        if max(abs(dx), abs(dy)) <= half:
            return circle_tile(dx + half, dy + half)
        if (abs(dx), abs(dy)) in ((3, 2), (2, 4), (6, 0)):
            return Tile.BRAZIER
    chance = _scramble(x, y, scene.salt)
    roll, variant = chance % 100, chance >> 12 & 1
    if roll >= 70 or cell in (level.start, level.exit):
        return None
    clump, by_walls = _SPECIAL_MOTIFS.get(room.role, _MOTIFS[(room.id + scene.salt) % len(_MOTIFS)])
    if roll < 9:
        return (Tile.PEBBLES if roll < 6 else Tile.CRACK) + variant
    if any(way.kind != "secret" for way in scene.layout.passages_at(cell)):
        return None
    if roll < 29 and any(scene.owner(towards(cell, way)) != room.id for way in DIRECTIONS):
        in_the_open = scene.owner((x, y - 1)) == room.id  # else a wall's face would cover it
        return by_walls + variant if in_the_open else None
    in_clump = _scramble((x + y // 2 % 2) // 3, y // 2, scene.salt + 1) % 100 < 24
    return clump + variant if in_clump and (roll < 34 or clump in (Tile.MOSS, Tile.GRASS)) else None


def glow_at(scene: Scene, cell: Cell) -> Swatch | None:
    """The colour of the light that something on `cell` gives, if anything does."""
    if not (owner := scene.owner(cell)):
        return None
    if scene.layout.gate_at(cell):
        return Swatch.GATE
    if cell == scene.level.exit:
        return Swatch.TORCH
    decor = decor_at(scene, scene.layout.room(owner), cell)
    return _GLOWS.get(decor) if decor else None


def _scramble(x: int, y: int, salt: int) -> int:
    mixed = (x * 0x9E3779B1 + y * 0x85EBCA77 + salt) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 12) * 0x297A2D39 & 0xFFFFFFFF
    return mixed ^ mixed >> 15
