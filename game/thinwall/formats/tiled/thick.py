"""Tile layers in which a wall is a whole tile: cell (x, y) becomes tile (2x + 1, 2y + 1).

A tile can be walked on exactly where the `solid` layer is empty.
"""

from thinwall.art import placement
from thinwall.art.decor import floor_of
from thinwall.art.scene import Scene
from thinwall.art.tiles import TILE, Tile, floor_tile
from thinwall.formats.tiled.tileset import Tileset
from thinwall.geometry.grid import Box


def thick_layers(scene: Scene, tileset: Tileset) -> dict[str, list[int]]:
    level = scene.level
    width, height = 2 * level.width + 1, 2 * level.height + 1
    floor, decor, things = ([0] * (width * height) for _ in range(3))
    solid = [tileset.plain(Tile.ROCK)] * (width * height)

    for room in level.rooms:
        kind = floor_of(scene, room)
        for row, left, right in room.ground.runs():
            for x, y in Box(2 * left, 2 * row, 2 * right + 1, 2 * row + 3).cells():
                floor[y * width + x] = tileset.plain(floor_tile(kind, (x, y)))
                solid[y * width + x] = 0
    blocks = set()
    for wall in level.walls():
        (x0, y0), (x1, y1) = wall.ends
        blocks |= {2 * (y0 * width + x0), (y0 + y1) * width + x0 + x1, 2 * (y1 * width + x1)}
    for at in sorted(blocks):
        below = at + width
        exposed = below < len(floor) and floor[below] and below not in blocks
        solid[at] = tileset.plain(Tile.BLOCK_FACE if exposed else Tile.BLOCK)

    def place(x: int, y: int) -> int:
        return (2 * y // TILE + 1) * width + 2 * x // TILE + 1

    for tile, x, y in placement.decorations(scene, level.box, lone_only=True):
        decor[place(x, y)] = tileset.plain(tile)
    for mark in scene.marks():
        tile, x, y = placement.of_mark(mark)
        things[place(x, y)] = tileset.plain(*[Tile.BLOCK] * mark.walled, tile)
    return {"floor": floor, "decor": decor, "solid": solid, "features": things}
