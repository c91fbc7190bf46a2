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
"""What a tile is asked for by."""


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
        self._entries: list[TileEntry | None] = []
        for section in (
            _floors(),
            _walls(),
            *map(_terrain, TERRAIN.values()),
            _litter(),
            _marks(atlas),
        ):
            self._entries += section
            self._entries += [None] * (-len(self._entries) % COLUMNS)  # each begins a row
        self.entries = {id: entry for id, entry in enumerate(self._entries, 1) if entry}
        self.rows = len(self._entries) // COLUMNS
        self._ids = {entry.name: id for id, entry in self.entries.items()}

    def id(self, *name: object) -> int:
        """The tile's id as a map gives it, counting from 1."""
        return self._ids[name]

    def id_of(self, mark: Mark) -> int:
        return self._ids[_name_of(mark)]

    def picture(self) -> Image.Image:
        sheet = Image.new("RGBA", (COLUMNS * TILE, self.rows * TILE))
        for number, entry in enumerate(self._entries):
            corner = number % COLUMNS * TILE, number // COLUMNS * TILE
            if entry:
                for tile, x, y in entry.stack:
                    sheet.alpha_composite(
                        self._atlas.tile(tile).crop((-x, -y, TILE - x, TILE - y)), corner
                    )
        return sheet


@cache
def tileset_of(atlas: Atlas) -> Tileset:
    return Tileset(atlas)


def _plain(*tiles: AnyTile) -> Stack:
    return tuple(Placement(tile, 0, 0) for tile in tiles)


def _floors() -> Iterator[TileEntry]:
    patch = Box(0, 0, FLOOR_PATCH, FLOOR_PATCH)
    for tile in sorted(
        floor_tile(n, cell) for n in range(LAIR_FLOOR + 1) for cell in patch.cells()
    ):
        yield TileEntry((tile,), _plain(tile), "floor")


def _walls() -> Iterator[TileEntry]:
    yield TileEntry((Tile.ROCK,), _plain(Tile.ROCK), "rock", collides=True)
    for shape in SHAPES[1:]:
        yield TileEntry(
            ("wall", shape), blobs.floor_walls(shape), "wall", walls=blobs.sides_of(shape)
        )
    for shape in SHAPES[1:]:
        yield TileEntry(("rock", shape), blobs.rock_walls(shape), "rock", collides=True)
    # For the thick form. A barrier lies unseen round a piece of furniture.
    yield from (
        TileEntry((it,), _plain(it), "wall", collides=True) for it in (Tile.BLOCK, Tile.BLOCK_FACE)
    )
    yield from (
        TileEntry(("cracked", it), _plain(Tile.BLOCK, it), "secret")
        for it in (Tile.TELL_H, Tile.TELL_V)
    )
    yield TileEntry(("barrier",), (), "barrier", collides=True)


def _terrain(kind: Kind) -> Iterator[TileEntry]:
    """A terrain's tiles: its middle, in a pattern that repeats, and then its edges."""
    name = kind.name
    if kind.spans:
        yield from (TileEntry((name, n), _plain(piece(name, n, (0, 0))), name) for n in range(16))
        return
    for place in Box(0, 0, PERIOD, PERIOD).cells():
        yield TileEntry((name, place), blobs.patch(name, 0, place), name, kind.open)
    for shape in SHAPES[1:]:
        yield TileEntry((name, shape), blobs.patch(name, shape), name, kind.open)


def terrain_name(kind: Kind, shape: int, cell: Cell) -> TileName:
    return kind.name, shape if shape or kind.spans else (cell[0] % PERIOD, cell[1] % PERIOD)


def _litter() -> Iterator[TileEntry]:
    circle = (circle_tile(*cell) for cell in Box(0, 0, CIRCLE, CIRCLE).cells())
    for tile in (*range(Tile.PEBBLES, Tile.BLOCK), *circle):
        yield TileEntry((tile,), _plain(tile), "decor")


def _marks(atlas: Atlas) -> Iterator[TileEntry]:
    """New kinds come last, so that they move no other tile."""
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
                name, TileEntry(name, _plain(tile_of(atlas, mark)), kind.name, kind.solid)
            )
    return iter(entries.values())


def _name_of(mark: Mark) -> TileName:
    """Any lock's name is drawn as one of those that the game gives."""
    ax, ay = mark.cells[0]
    bx, by = mark.cells[-1]
    tile = mark.kind.tile
    way = (bx - ax, by - ay) if "{way}" in tile else ay != by if "{turn}" in tile else None
    material, emblem, _ = look_of(mark.lock or "")
    lock = mark.lock and (
        material if material in LEVER_COLOURS and "{lock}" not in tile else emblem
    )
    return "mark", mark.kind.name, mark.used, way, lock, mark.twin % RUNES
