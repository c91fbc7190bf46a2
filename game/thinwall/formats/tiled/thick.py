"""Tile layers in which a wall is a whole tile: cell (x, y) becomes tile (2x + 1, 2y + 1).

A tile can be walked on exactly where the `solid` layer is empty.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from thinwall.art.painted import placement
from thinwall.art.painted.decor import floor_of
from thinwall.art.painted.terrain import WHOLE
from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import TILE, Tile, floor_tile
from thinwall.formats.tiled.objects import is_feature
from thinwall.formats.tiles.tileset import Tileset, terrain_name
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.model.kinds import TERRAIN


def thick_layers(scene: Scene, tileset: Tileset) -> dict[str, list[int]]:
    """Return each layer's tile ids, on a doubled grid where walls have tiles of their own."""
    level = scene.level
    width, height = 2 * level.width + 1, 2 * level.height + 1
    floor, decor, things = ([0] * (width * height) for _ in range(3))
    solid = [tileset.id(Tile.ROCK)] * (width * height)

    def tiles_of(ground: Region) -> Iterator[tuple[int, Cell]]:
        """Yield (index, tile) for these cells, and for the edges and corners round them."""
        for row, left, right in ground.runs():
            for x, y in Box(2 * left, 2 * row, 2 * right + 1, 2 * row + 3).cells():
                yield y * width + x, (x, y)

    furniture: dict[int, list[Cell]] = defaultdict(list)
    for thing in level.things:
        if thing.traits.solid:
            furniture[level.seat(thing.at)].append(thing.at)
    for room in level.rooms:
        number = floor_of(scene, room)
        for at, tile in tiles_of(room.ground | Region(furniture[room.id])):
            floor[at], solid[at] = tileset.id(floor_tile(number, tile)), 0
    for at, _ in tiles_of(Region(chain.from_iterable(furniture.values()))):
        solid[at] = tileset.id("barrier") if floor[at] else solid[at]
    for name, ground in level.terrain.items():
        for at, tile in tiles_of(ground):
            layer = solid if (kind := TERRAIN[name]).open else decor
            layer[at] = tileset.id(*terrain_name(kind, WHOLE if kind.spans else 0, tile))
    blocks = set()
    for wall in scene.all_walls():
        if not level.passage_between(*wall):
            (x0, y0), (x1, y1) = wall.ends
            blocks |= {2 * (y0 * width + x0), (y0 + y1) * width + x0 + x1, 2 * (y1 * width + x1)}
    for at in sorted(blocks):
        below = at + width
        exposed = below < len(floor) and floor[below] and below not in blocks
        solid[at] = tileset.id(Tile.BLOCK_FACE if exposed else Tile.BLOCK)

    def place(x: int, y: int) -> int:
        return (2 * y // TILE + 1) * width + 2 * x // TILE + 1

    for own, x, y in placement.decorations(scene, level.box, lone_only=True):
        decor[place(x, y)] = tileset.id(own)
    for mark in reversed(scene.marks()):  # so that a gate is not lost under its sign
        if is_feature(mark):
            own, x, y = placement.place_mark(scene, mark._replace(width=1, leaf=0))
            things[place(x, y)] = tileset.id("cracked", own) if mark.walled else tileset.id_of(mark)
            if mark.leaf:  # the corner between two edges of a wide doorway
                upright = mark.cells[0][1] == mark.cells[1][1]
                things[place(x, y) - (width if upright else 1)] = things[place(x, y)]
    return {"floor": floor, "decor": decor, "solid": solid, "features": things}
