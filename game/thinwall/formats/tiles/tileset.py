"""A theme's one tileset. Every map of every theme has the same tile at each id."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from PIL import Image

from thinwall.art.marks import Mark
from thinwall.art.painted.placement import tile_of
from thinwall.art.painted.terrain import PERIOD, piece
from thinwall.art.theme.atlas import Atlas
from thinwall.art.theme.sheet import (
    CIRCLE,
    FLOOR_PATCH,
    LAIR_FLOOR,
    RUNES,
    TILE,
    AnyTile,
    Placement,
    Tile,
    circle_tile,
    floor_tile,
)
from thinwall.formats.tiles import blobs
from thinwall.formats.tiles.blobs import SHAPES, Stack
from thinwall.geometry.grid import DIRECTIONS, Box, Cell
from thinwall.level.model.kinds import ENDS, FITTINGS, PASSAGES, RUNE, TERRAIN, THINGS, Kind
from thinwall.level.model.locks import LEVER_COLOURS, LOCK_COLOURS, look_of

COLUMNS = 16

TileName = tuple[object, ...]
"""The key by which a tile is looked up."""


class TileEntry(NamedTuple):
    name: TileName
    stack: Stack
    kind: str
    collides: bool = False
    walls: str = ""
    """The sides of its cell that have a wall, of n, e, s and w."""


class Tileset:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        slots: list[TileEntry | None] = []
        for section in (
            _floor_entries(),
            _wall_entries(),
            *map(_terrain_entries, TERRAIN.values()),
            _litter_entries(),
            _mark_entries(atlas),
        ):
            slots += section
            slots += [None] * (-len(slots) % COLUMNS)  # each begins a row
        self.entries = {id: entry for id, entry in enumerate(slots, 1) if entry}
        self.rows = len(slots) // COLUMNS
        self._ids = {entry.name: id for id, entry in self.entries.items()}

    def id(self, *name: object) -> int:
        """Return the id that a map gives the tile called `name`, counting from 1."""
        return self._ids[name]

    def id_of(self, mark: Mark) -> int:
        return self._ids[_name_of(mark)]

    def picture(self) -> Image.Image:
        sheet = Image.new("RGBA", (COLUMNS * TILE, self.rows * TILE))
        for id, entry in self.entries.items():
            row, column = divmod(id - 1, COLUMNS)
            for tile, x, y in entry.stack:
                part = self._atlas.tile(tile).crop((-x, -y, TILE - x, TILE - y))
                sheet.alpha_composite(part, (column * TILE, row * TILE))
        return sheet


@cache
def tileset_of(atlas: Atlas) -> Tileset:
    return Tileset(atlas)


def _stack(*tiles: AnyTile) -> Stack:
    return tuple(Placement(tile, 0, 0) for tile in tiles)


def _floor_entries() -> Iterator[TileEntry]:
    patch = Box(0, 0, FLOOR_PATCH, FLOOR_PATCH)
    for tile in sorted(
        floor_tile(n, cell) for n in range(LAIR_FLOOR + 1) for cell in patch.cells()
    ):
        yield TileEntry((tile,), _stack(tile), "floor")


def _wall_entries() -> Iterator[TileEntry]:
    yield TileEntry((Tile.ROCK,), _stack(Tile.ROCK), "rock", collides=True)
    for shape in SHAPES[1:]:
        yield TileEntry(
            ("wall", shape), blobs.floor_walls(shape), "wall", walls=blobs.sides_of(shape)
        )
    for shape in SHAPES[1:]:
        yield TileEntry(("rock", shape), blobs.rock_walls(shape), "rock", collides=True)
    # For the thick form. A barrier lies unseen round a piece of furniture.
    yield from (
        TileEntry((it,), _stack(it), "wall", collides=True) for it in (Tile.BLOCK, Tile.BLOCK_FACE)
    )
    yield from (
        TileEntry(("cracked", it), _stack(Tile.BLOCK, it), "secret")
        for it in (Tile.TELL_H, Tile.TELL_V)
    )
    yield TileEntry(("barrier",), (), "barrier", collides=True)


def _terrain_entries(kind: Kind) -> Iterator[TileEntry]:
    """Yield a terrain's tiles: its middle, in a pattern that repeats, and then its edges."""
    name = kind.name
    if kind.spans:
        yield from (TileEntry((name, n), _stack(piece(name, n, (0, 0))), name) for n in range(16))
        return
    for place in Box(0, 0, PERIOD, PERIOD).cells():
        yield TileEntry((name, place), blobs.patch(name, 0, place), name, kind.open)
    for shape in SHAPES[1:]:
        yield TileEntry((name, shape), blobs.patch(name, shape), name, kind.open)


def terrain_name(kind: Kind, shape: int, cell: Cell) -> TileName:
    """Return the name of a terrain tile: by its shape, or, away from any shore, by its place."""
    return kind.name, shape if shape or kind.spans else (cell[0] % PERIOD, cell[1] % PERIOD)


def _litter_entries() -> Iterator[TileEntry]:
    circle = (circle_tile(*cell) for cell in Box(0, 0, CIRCLE, CIRCLE).cells())
    for tile in (*range(Tile.PEBBLES, Tile.BLOCK), *circle):
        yield TileEntry((tile,), _stack(tile), "decor")


def _mark_entries(atlas: Atlas) -> Iterator[TileEntry]:
    """Return the tiles of all kinds of mark. New kinds come last, so that they move no tile."""
    entries: dict[TileName, TileEntry] = {}
    kinds = *ENDS.values(), *PASSAGES.values(), *FITTINGS.values(), *THINGS.values()
    for kind in sorted(kinds, key=lambda kind: kind.release):
        locked = kind.seal or kind.name in {it.seal for it in THINGS.values()}
        for mark in (
            Mark(kind, ((0, 0), way), used=used, lock=lock, twin=twin)
            for used in ((False, True) if kind.used_tile else (False,))
            for way in DIRECTIONS[1:] + DIRECTIONS[:1]
            for lock in ((*LOCK_COLOURS, *LEVER_COLOURS) if locked else [None])
            for twin in (range(1, RUNES + 1) if kind is RUNE else [0])
        ):
            name = _name_of(mark)
            entries.setdefault(
                name, TileEntry(name, _stack(tile_of(atlas, mark)), kind.name, kind.solid)
            )
    return iter(entries.values())


def _name_of(mark: Mark) -> TileName:
    """Return the tileset's key for a mark. A lock of any name maps to one of the game's looks."""
    ax, ay = mark.cells[0]
    bx, by = mark.cells[-1]
    tile = mark.kind.tile
    way = (bx - ax, by - ay) if "{way}" in tile else ay != by if "{turn}" in tile else None
    material, emblem, _ = look_of(mark.lock or "")
    lock = mark.lock and (
        material if material in LEVER_COLOURS and "{lock}" not in tile else emblem
    )
    return "mark", mark.kind.name, mark.used, way, lock, mark.twin % RUNES
