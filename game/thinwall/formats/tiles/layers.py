"""Tile layers that look like the game: one tile a cell.

The game's walls and terrain sit on corners. Not every reader honours a layer's offset, so each cell
has one tile for the parts of them that fall on it.
"""

from collections import defaultdict
from collections.abc import Iterator

from thinwall.art.painted import placement
from thinwall.art.painted.terrain import bridge_shape
from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import TILE, Tile
from thinwall.formats.tiles.blobs import shape_from, shape_of
from thinwall.formats.tiles.tileset import Tileset, terrain_name
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards
from thinwall.level.model.kinds import TERRAIN, Kind

_BAND = 64  # rows, so that a large map takes little memory


def thin_layers(scene: Scene, tileset: Tileset) -> dict[str, list[int]]:
    """Return each layer's tile ids, row by row, with one tile to a cell and 0 for none."""
    _, _, width, height = whole = scene.level.box
    floor = [tileset.id(Tile.ROCK)] * (width * height)
    decor, terrain, bridges, stonework = ([0] * len(floor) for _ in range(4))
    for layer, placements in ((floor, placement.floors), (decor, placement.decorations)):
        for tile, x, y in placements(scene, whole):
            layer[y // TILE * width + x // TILE] = tileset.id(tile)
    for name, ground in scene.level.terrain.items():
        for x, y in ground:
            kind = TERRAIN[name]
            at = y * width + x
            if kind.spans:
                bridges[at] = tileset.id(name, bridge_shape(scene, (x, y)))
                kind = _terrain_under_bridge(scene, (x, y)) or kind
            if not kind.spans:
                shore = _shore_shape(scene, kind, (x, y))
                terrain[at] = tileset.id(*terrain_name(kind, shore, (x, y)))
    for top in range(0, height, _BAND):
        for (x, y), own in _wall_tiles(scene, Box(0, top, width, min(height, top + _BAND))):
            stonework[y * width + x] = tileset.id(*own)
    return {
        "floor": floor,
        "decor": decor,
        "terrain": terrain,
        "bridges": bridges,
        "stonework": stonework,
    }


def _terrain_under_bridge(scene: Scene, cell: Cell) -> Kind | None:
    """Return the first open terrain beside a bridge's cell, taken to run under it, or None."""
    kinds = (scene.level.terrain_kind(towards(cell, way)) for way in DIRECTIONS)
    return next((kind for kind in kinds if kind and kind.open), None)


def _shore_shape(scene: Scene, kind: Kind, cell: Cell) -> int:
    """Return the shape of a cell's terrain edges. Water runs on to walls and under bridges."""

    def is_shore(way: Cell) -> bool:
        near = towards(cell, way)
        other = scene.level.terrain_kind(near)
        if other and other.name in (kind.name, kind.under):
            return False
        return not (kind.open or kind.under) or not (
            other.spans if other else not scene.owner(near)
        )

    return shape_of(is_shore, is_shore)


def _wall_tiles(scene: Scene, band: Box) -> Iterator[tuple[Cell, tuple[str, int]]]:
    """Yield each cell of a band of whole rows that a wall touches, and the name of its tile."""
    width, height = scene.level.box.size
    sides: dict[Cell, int] = defaultdict(int)
    corners: dict[Cell, int] = defaultdict(int)
    for (ax, ay), (bx, by) in scene.walls(
        Box(0, max(0, band.top - 1), width + 1, min(height, band.bottom + 1) + 1)
    ):
        if ax < width and ay < height:  # and so not along a sea that runs on beyond the map
            sides[ax, ay] |= 0b0010 if ay == by else 0b0100
            sides[bx, by] |= 0b1000 if ay == by else 0b0001
            for x, y in (bx, by), (ax + 1, ay + 1):
                for bit, cell in enumerate(((x - 1, y), (x - 1, y - 1), (x, y - 1), (x, y))):
                    corners[cell] |= 1 << bit
    for cell in filter(band.holds, corners):
        yield (
            cell,
            ("wall" if scene.owner(cell) else "rock", shape_from(sides[cell], corners[cell])),
        )
