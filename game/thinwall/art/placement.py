"""Which tile goes where. Positions are in pixels, y down, of a tile's top left corner.

Floors sit on cells, walls on grid corners, and doors on the middle of edges.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count

from PIL import Image

from thinwall.art.corners import corners, quarters
from thinwall.art.decor import decor_at, floor_of, light_of
from thinwall.art.marks import Mark
from thinwall.art.patches import patches
from thinwall.art.scene import Scene
from thinwall.art.terrain import terrain
from thinwall.art.tiles import (
    HALLWAY_FLOOR,
    RUNES,
    TILE,
    WALL_VARIANTS,
    Placement,
    Sliver,
    floor_tile,
    skirt_tile,
    slope_tile,
    tile_named,
    wall_tile,
)
from thinwall.cavern.kinds import PASSAGES, look_of
from thinwall.cavern.room import ROCK
from thinwall.cavern.scenery import OPEN
from thinwall.geometry.grid import Box

_HALF = TILE // 2


def floors(scene: Scene, box: Box) -> Iterator[Placement]:
    @cache
    def floor(owner: int) -> int:
        return floor_of(scene, scene.layout.room(owner)) if owner > ROCK else HALLWAY_FLOOR

    box = box.within(scene.layout.box)
    rows = scene.owners(box.grown(1))
    for y, above, row, below in zip(count(box.top), rows, rows[1:], rows[2:], strict=False):
        cells = zip(count(box.left), row[1:-1], row, row[2:], above[1:], below[1:], strict=False)
        for x, owner, *beside in cells:
            if owner != ROCK:  # a little floor shows round open terrain, as its shore
                tile = floor_tile(floor(max(beside) if owner == OPEN else owner), (x, y))
                yield Placement(tile, x * TILE, y * TILE)


def decorations(scene: Scene, box: Box, lone_only: bool = False) -> Iterator[Placement]:
    for x, y, _ in _floor_cells(scene, box):
        decor = decor_at(scene, (x, y))
        if decor and (decor.stands_alone or not lone_only):
            yield Placement(decor.tile, x * TILE, y * TILE)


def thresholds(scene: Scene, box: Box) -> Iterator[Placement]:
    for mark in scene.marks(box):
        if mark.kind.name in PASSAGES and mark.edge and not mark.walled:
            yield of_mark(scene, mark, "threshold_{turn}")


def covers(scene: Scene, box: Box) -> Iterator[Placement]:
    """What lies over the floor and under the walls, on the top left corners of `box`'s cells."""
    for at, _, slope, seats in corners(scene, box):
        if slope and (beyond := seats[3 - (cut := slope.cut)]) != ROCK:
            number = floor_of(scene, scene.layout.room(beyond)) if beyond > ROCK else HALLWAY_FLOOR
            x, y = cell = quarters(at)[cut]
            yield Placement(Sliver(floor_tile(number, cell), cut), x * TILE, y * TILE)
    yield from patches(scene, box)
    yield from terrain(scene, box)


def walls(scene: Scene, box: Box) -> Iterator[Placement]:
    """One tile for each corner with a wall, at the top left of each cell in `box`."""
    for (x, y), corner, slope, _ in corners(scene, box):
        variant, left, top = (x + 2 * y) % WALL_VARIANTS, x * TILE - _HALF, y * TILE - _HALF
        if slope is None:
            yield Placement(wall_tile(corner, variant), left, top)
        else:
            yield Placement(slope_tile(corner, slope, variant), left, top)
            if slope.cut >= 2 and corner[slope.cut]:
                yield Placement(skirt_tile(slope), left, top + TILE)


def of_mark(scene: Scene, mark: Mark, name: str = "") -> Placement:
    """The mark's own tile, or the one named, in the mark's place."""
    name = name or (mark.used and mark.kind.used_tile) or mark.kind.tile
    (ax, ay), (bx, by) = mark.cells[0], mark.cells[-1]
    way = "s" if by > ay else "n" if by < ay else "e" if bx > ax else "w"
    turn, lock = "h" if ay != by else "v", look_of(mark.lock or "")
    name = name.format(turn=turn, way=way, lock=lock, twin=mark.twin % RUNES)
    glow = None if mark.lock else light_of(mark.kind)
    colour = "#" + bytes(scene.atlas.swatch[glow]).hex() if glow else mark.colour
    return Placement(tile_named(name, colour), (ax + bx) * _HALF, (ay + by) * _HALF)


def overlays(scene: Scene, box: Box) -> Iterator[Placement]:
    """Everything above the floor and the terrain, in the order that it is painted."""
    yield from thresholds(scene, box)
    yield from walls(scene, box)
    yield from (of_mark(scene, mark) for mark in scene.marks(box))


def _floor_cells(scene: Scene, box: Box) -> Iterator[tuple[int, int, int]]:
    box = box.within(scene.layout.box)
    for y, row in enumerate(scene.owners(box), box.top):
        yield from ((x, y, owner) for x, owner in enumerate(row, box.left) if owner != ROCK)


def picture_of(scene: Scene, mark: Mark) -> Image.Image:
    return scene.atlas.tile(of_mark(scene, mark).tile)
