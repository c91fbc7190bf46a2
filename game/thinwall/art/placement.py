"""Which tile goes where. Positions are in pixels, y down, of a tile's top left corner.

Floors sit on cells, walls on grid corners, and doors on the middle of edges.
"""

from collections.abc import Iterator
from typing import NamedTuple

from thinwall.art.decor import decor_at, floor_of
from thinwall.art.marks import Mark
from thinwall.art.scene import Scene
from thinwall.art.tiles import TILE, WALL_VARIANTS, AnyTile, floor_tile, tile_named, wall_tile
from thinwall.cavern.room import ROCK
from thinwall.geometry.grid import Box

_HALF = TILE // 2


class Placement(NamedTuple):
    tile: AnyTile
    x: int
    y: int


def floors(scene: Scene, box: Box) -> Iterator[Placement]:
    kinds: dict[int, int] = {}
    for x, y, owner in _floor_cells(scene, box):
        if owner not in kinds:
            kinds[owner] = floor_of(scene, scene.layout.room(owner))
        yield Placement(floor_tile(kinds[owner], (x, y)), x * TILE, y * TILE)


def decorations(scene: Scene, box: Box, lone_only: bool = False) -> Iterator[Placement]:
    for x, y, owner in _floor_cells(scene, box):
        decor = decor_at(scene, scene.layout.room(owner), (x, y))
        if decor and (decor.stands_alone or not lone_only):
            yield Placement(decor.tile, x * TILE, y * TILE)


def thresholds(scene: Scene, box: Box) -> Iterator[Placement]:
    for mark in scene.marks(box):
        if mark.edge and not mark.walled:
            yield of_mark(mark, "threshold")


def walls(scene: Scene, box: Box) -> Iterator[Placement]:
    """One tile for each corner with a wall, at the top left of each cell in `box`."""
    rows = scene.owners(Box(box.left - 1, box.top - 1, box.right, box.bottom))
    wall = scene.wall_between
    for y, above, row in zip(range(box.top, box.bottom), rows, rows[1:], strict=False):
        corners = zip(range(box.left, box.right), above, above[1:], row, row[1:], strict=False)
        for x, a, b, c, d in corners:
            if a == b == c == d:
                continue
            edges = (
                a != b and wall((x - 1, y - 1), (x, y - 1)),
                b != d and wall((x, y - 1), (x, y)),
                c != d and wall((x - 1, y), (x, y)),
                a != c and wall((x - 1, y - 1), (x - 1, y)),
            )
            if any(edges):
                corner = (a != ROCK, b != ROCK, c != ROCK, d != ROCK, *edges)
                tile = wall_tile(corner, (x + 2 * y) % WALL_VARIANTS)
                yield Placement(tile, x * TILE - _HALF, y * TILE - _HALF)


def of_mark(mark: Mark, name: str = "") -> Placement:
    """The mark's own tile, or the one named, in the mark's place."""
    name = name or (mark.used and mark.kind.used_tile) or mark.kind.tile
    (ax, ay), (bx, by) = mark.cells[0], mark.cells[-1]
    turned = "_h" if ay != by else "_v" if ax != bx else ""
    return Placement(tile_named(name + turned), (ax + bx) * _HALF, (ay + by) * _HALF)


def overlays(scene: Scene, box: Box) -> Iterator[Placement]:
    """Everything above the floor and its decoration, in the order that it is painted."""
    yield from thresholds(scene, box)
    yield from walls(scene, box)
    yield from map(of_mark, scene.marks(box))


def _floor_cells(scene: Scene, box: Box) -> Iterator[tuple[int, int, int]]:
    for y, row in enumerate(scene.owners(box), box.top):
        yield from ((x, y, owner) for x, owner in enumerate(row, box.left) if owner != ROCK)
