"""Tile layers that look like the game: one tile a cell.

The game's walls and terrain sit on corners. Not every reader honours a layer's offset, so each cell
has one tile for the parts of them that fall on it.
"""

from collections import defaultdict

from thinwall.art.painted import placement
from thinwall.art.painted.terrain import bridge_shape
from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import TILE, Tile
from thinwall.formats.tiles.blobs import shape_of
from thinwall.formats.tiles.tileset import Tileset, terrain_name
from thinwall.geometry.grid import DIRECTIONS, Cell, towards
from thinwall.level.model.kinds import TERRAIN, Kind


def thin_layers(scene: Scene, tileset: Tileset) -> dict[str, list[int]]:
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
    for (x, y), own in _wall_tiles_by_cell(scene).items():
        stonework[y * width + x] = tileset.id(*own)
    return {
        "floor": floor,
        "decor": decor,
        "terrain": terrain,
        "bridges": bridges,
        "stonework": stonework,
    }


def _terrain_under_bridge(scene: Scene, cell: Cell) -> Kind | None:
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


def _wall_tiles_by_cell(scene: Scene) -> dict[Cell, tuple[str, int]]:
    level = scene.level
    sides: dict[Cell, set[Cell]] = defaultdict(set)
    posts: set[Cell] = set()
    for (ax, ay), (bx, by) in scene.all_walls():
        sides[ax, ay].add((bx - ax, by - ay))
        sides[bx, by].add((ax - bx, ay - by))
        posts.update([(bx, by), (ax + 1, ay + 1)])
    touched = {(x - dx, y - dy) for x, y in posts for dx in (0, 1) for dy in (0, 1)}

    def shape(x: int, y: int) -> int:
        return shape_of(
            sides.get((x, y), ()).__contains__,
            lambda way: (x + (way[0] > 0), y + (way[1] > 0)) in posts,
        )

    return {
        cell: ("wall" if scene.owner(cell) else "rock", shape(*cell))
        for cell in touched
        if level.box.holds(cell)
    }
