"""Which tile goes where. Positions are in pixels, y down, of a tile's top left corner.

Floors sit on cells, walls on grid corners, and doors on the middle of edges.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import compress, count, pairwise
from operator import ne

from PIL import Image

from thinwall.art.marks import Mark
from thinwall.art.painted.corners import WallLook, corners
from thinwall.art.painted.decor import decor_at, floor_of, light_of
from thinwall.art.painted.patches import patches
from thinwall.art.painted.terrain import terrain
from thinwall.art.scene import Scene
from thinwall.art.theme.atlas import Atlas
from thinwall.art.theme.sheet import (
    CIRCLE,
    HALLWAY_FLOOR,
    RUNES,
    TILE,
    WALL_VARIANTS,
    AnyTile,
    Piece,
    Placement,
    Signed,
    Sliver,
    Widened,
    along_floor,
    floor_tile,
    skirt_tile,
    slope_tile,
    tile_named,
    wall_tile,
)
from thinwall.geometry.grid import DIRECTIONS, Box, Cell
from thinwall.level.model.kinds import PASSAGES, Kind
from thinwall.level.model.locks import look_of
from thinwall.level.model.room import ROCK
from thinwall.level.model.scenery import OPEN
from thinwall.level.rules.slopes import quarters

Looks = list[WallLook] | None
"""The result of `corners` for the box, if the caller has it."""

_HALF = TILE // 2
_LONGEST_RUN = 16  # cells


def floor_runs(scene: Scene, box: Box) -> Iterator[tuple[int, int, int, int]]:
    """Yield each stretch of one floor along a row, as (first tile, length, x, y)."""

    @cache
    def floor(owner: int) -> int:
        return floor_of(scene, scene.layout.room(owner)) if owner > ROCK else HALLWAY_FLOOR

    box = box.within(scene.layout.box)
    rows = scene.owners(box.grown(1))
    for y, above, row, below in zip(count(box.top), rows, rows[1:], rows[2:], strict=False):
        cuts = [1, *compress(count(2), map(ne, row[1:-2], row[2:-1])), len(row) - 1]
        for first, end in pairwise(cuts):
            owner = row[first]
            x = box.left + first - 1
            if owner > ROCK:
                for at in range(0, end - first, _LONGEST_RUN):
                    length = min(_LONGEST_RUN, end - first - at)
                    yield floor_tile(floor(owner), (x + at, y)), length, x + at, y
            elif owner == OPEN:  # a little floor shows round open terrain, as its shore
                for at in range(first, end):
                    beside = max(row[at - 1], row[at + 1], above[at], below[at])
                    x = box.left + at - 1
                    yield floor_tile(floor(beside), (x, y)), 1, x, y


def floors(scene: Scene, box: Box) -> Iterator[Placement]:
    for first, length, x, y in floor_runs(scene, box):
        yield from (
            Placement(along_floor(first, n), (x + n) * TILE, y * TILE) for n in range(length)
        )


def decorations(scene: Scene, box: Box, lone_only: bool = False) -> Iterator[Placement]:
    """Yield the decor's tiles in `box`; if `lone_only`, none that is part of a larger picture."""
    for x, y in _cells_not_rock(scene, box) if scene.atlas.has_decor else ():
        decor = decor_at(scene, (x, y))
        if decor and (decor.stands_alone or not lone_only):
            yield Placement(decor.tile, x * TILE, y * TILE)


def circles(scene: Scene) -> Iterator[Placement]:
    """Yield only the decorations round the exit, where a lair has its circle."""
    return decorations(scene, Box.at(scene.level.exit).grown(CIRCLE // 2))


def thresholds(scene: Scene, box: Box) -> Iterator[Placement]:
    """Yield a threshold tile for each passage in `box` on an edge, unless walled up or broken."""
    return _thresholds(scene, scene.marks(box))


def _thresholds(scene: Scene, marks: list[Mark]) -> Iterator[Placement]:
    for mark in marks:
        if mark.kind.name in PASSAGES and mark.edge and not (mark.walled or mark.kind.broken):
            yield place_mark(scene, mark, "threshold_{turn}")


def covers(scene: Scene, box: Box, looks: Looks = None) -> Iterator[Placement]:
    """Yield the tiles between floor and walls: slivers, moss, carpets and terrain."""
    yield from slivers(scene, corners(scene, box) if looks is None else looks)
    yield from patches(scene, box) if scene.atlas.has_decor else ()
    yield from terrain(scene, box)


def slivers(scene: Scene, looks: Iterable[WallLook]) -> Iterator[Placement]:
    """Yield the floor that lies in each corner that a slope cuts off."""
    for at, _, slope, seats in looks:
        if slope and (beyond := seats[3 - (cut := slope.cut)]) != ROCK:
            number = floor_of(scene, scene.layout.room(beyond)) if beyond > ROCK else HALLWAY_FLOOR
            x, y = cell = quarters(at)[cut]
            yield Placement(Sliver(floor_tile(number, cell), cut), x * TILE, y * TILE)


def walls(scene: Scene, box: Box, looks: Looks = None) -> Iterator[Placement]:
    """Yield the wall tiles for the top left corners of the cells in `box`."""
    for (x, y), corner, slope, _ in corners(scene, box) if looks is None else looks:
        variant, left, top = (x + 2 * y) % WALL_VARIANTS, x * TILE - _HALF, y * TILE - _HALF
        if slope is None:
            yield Placement(wall_tile(corner, variant), left, top)
        else:
            yield Placement(slope_tile(corner, slope, variant), left, top)
            if slope.cut >= 2 and corner[slope.cut]:
                yield Placement(skirt_tile(slope), left, top + TILE)


def place_mark(scene: Scene, mark: Mark, name: str = "") -> Placement:
    """Return the placement of a mark's own tile, or of the tile `name` in the mark's place."""
    ax, ay = mark.cells[0]
    bx, by = mark.cells[-1]
    tile = tile_of(scene.atlas, mark, name)
    if mark.width > 1 and mark.lock:
        x, y = mark.middle
        return Placement(tile, int(x * TILE) - _HALF, int(y * TILE) - _HALF)
    if mark.width > 1 and mark.kind.widens and not name and isinstance(tile, int | Piece):
        tile = Widened(tile, mark.leaf, mark.width, upright=ay == by)
    return Placement(tile, (ax + bx) * _HALF, (ay + by) * _HALF)


def tile_of(atlas: Atlas, mark: Mark, name: str = "") -> AnyTile:
    """Return a mark's tile, or the tile `name` in its stead, with a plate if it bears a sign."""
    ax, ay = mark.cells[0]
    bx, by = mark.cells[-1]
    tile = _tile_of(atlas, mark.kind, mark.used, mark.lock, mark.twin, (bx - ax, by - ay), name)
    sign = str(mark.twin) if mark.twin > RUNES else mark.sign  # the runes have run out
    return Signed(tile, sign, mark.colour) if sign else tile


@lru_cache(maxsize=4096)
def _tile_of(
    atlas: Atlas, kind: Kind, used: bool, lock: str | None, twin: int, step: Cell, name: str
) -> int | Piece:
    mark = Mark(kind, ((0, 0), step), "", used, lock=lock, twin=twin)
    name = name or (mark.used and mark.kind.used_tile) or mark.kind.tile
    way = dict(zip(DIRECTIONS, "nesw", strict=True)).get(step)
    turn = "h" if step[1] else "v"
    name = name.format(turn=turn, way=way, lock=look_of(lock or "").emblem, twin=twin % RUNES)
    glow = None if mark.lock else light_of(mark.kind)
    colour = "#" + bytes(atlas.swatch[glow]).hex() if glow else mark.colour
    return tile_named(name, colour)


def overlays(scene: Scene, box: Box, looks: Looks = None) -> Iterator[Placement]:
    """Yield the thresholds, walls and marks in `box`, in the order that they are painted."""
    marks = scene.marks(box)
    yield from _thresholds(scene, marks)
    yield from walls(scene, box, looks)
    yield from (place_mark(scene, mark) for mark in marks)


def _cells_not_rock(scene: Scene, box: Box) -> Iterator[Cell]:
    box = box.within(scene.layout.box)
    for y, row in enumerate(scene.owners(box), box.top):
        yield from ((x, y) for x, owner in enumerate(row, box.left) if owner != ROCK)


def picture_of(scene: Scene, mark: Mark) -> Image.Image:
    return scene.atlas.tile(tile_of(scene.atlas, mark))
