"""Tile layers that look like the game: one tile a cell.

The game's walls sit on corners and its doors on edges. Not every reader honours a layer's offset,
so the parts of them that fall on each cell are baked into one tile.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from thinwall.art import placement
from thinwall.art.scene import Scene
from thinwall.art.tiles import TILE, AnyTile, Placement, Tile
from thinwall.formats.tiled.tileset import Tileset
from thinwall.geometry.grid import Box, Cell

_BAND = 32  # rows at a time, to bound memory


def thin_layers(scene: Scene, tileset: Tileset) -> dict[str, list[int]]:
    _, _, width, height = whole = scene.level.box
    floor = [tileset.plain(Tile.ROCK)] * (width * height)
    decor = [0] * len(floor)
    for layer, placements in ((floor, placement.floors), (decor, placement.decorations)):
        for tile, x, y in placements(scene, whole):
            layer[y // TILE * width + x // TILE] = tileset.plain(tile)
    return {
        "floor": floor,
        "decor": decor,
        "terrain": _baked(scene, placement.covers, tileset),
        "stonework": _baked(scene, placement.overlays, tileset),
    }


def _baked(
    scene: Scene, placements: Callable[[Scene, Box], Iterable[Placement]], tileset: Tileset
) -> list[int]:
    _, _, width, height = whole = scene.level.box
    layer = [0] * (width * height)
    for top in range(0, height, _BAND):
        band = Box(0, top, width, top + _BAND).within(whole)
        stacks: dict[Cell, list[tuple[AnyTile, int, int]]] = defaultdict(list)
        for tile, x, y in placements(scene, band.grown(1)):
            for cell in Box(x, y, x + TILE, y + TILE).in_blocks(TILE).cells():
                stacks[cell].append((tile, x - cell[0] * TILE, y - cell[1] * TILE))
        for (x, y), stack in stacks.items():
            if band.holds((x, y)):
                layer[y * width + x] = tileset.stacked(tuple(stack))
    return layer
