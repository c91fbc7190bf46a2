"""Which tile goes where. Positions are in pixels, y down, of a tile's top left corner.

Floors sit on cells, walls on grid corners, and doors on the middle of edges.
"""

from collections.abc import Iterator
from typing import NamedTuple

from thinwall.art.decor import decor_at, floor_of
from thinwall.art.scene import Scene
from thinwall.art.tiles import TILE, WALL_VARIANTS, Tile, floor_tile, wall_tile
from thinwall.cavern.room import ROCK, Passage
from thinwall.geometry.grid import Box, Cell

_HALF = TILE // 2


class Placement(NamedTuple):
    tile: int
    x: int
    y: int


class Feature(NamedTuple):
    """Something that matters to a player, and the one or two cells that it is seen from."""

    placement: Placement
    cells: tuple[Cell, ...]


def floors(scene: Scene, box: Box) -> Iterator[Placement]:
    kinds: dict[int, int] = {}
    for x, y, owner in _floor_cells(scene, box):
        if owner not in kinds:
            kinds[owner] = floor_of(scene, scene.layout.room(owner))
        yield Placement(floor_tile(kinds[owner], (x, y)), x * TILE, y * TILE)


def decorations(scene: Scene, box: Box) -> Iterator[Placement]:
    for x, y, owner in _floor_cells(scene, box):
        if tile := decor_at(scene, scene.layout.room(owner), (x, y)):
            yield Placement(tile, x * TILE, y * TILE)


def thresholds(scene: Scene, box: Box) -> Iterator[Placement]:
    for passage in _on_edges(scene, box):
        if not scene.looks_like_wall(passage):
            yield _on_edge(Tile.THRESHOLD_H, passage)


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


def features(scene: Scene, box: Box) -> Iterator[Feature]:
    """Doors, arches, gates, stairs and treasure."""
    for passage in _on_edges(scene, box):
        if scene.marks(passage):
            yield Feature(_on_edge(_doorway(scene, passage), passage), (passage.a, passage.b))
    for tile, cell in landmarks(scene, box):
        yield Feature(Placement(tile, cell[0] * TILE, cell[1] * TILE), (cell,))


def landmarks(scene: Scene, box: Box) -> list[tuple[Tile, Cell]]:
    """The things that stand on a cell of `box`."""
    level = scene.level
    found = [(Tile.START, level.start), (Tile.STAIRS, level.exit)] if scene.finished else []
    for passage in scene.passages(box):
        if passage.kind == "gate":
            found += [(Tile.GATE, passage.a), (Tile.GATE, passage.b)]
    for id, cell in level.treasures.items() if scene.finished else ():
        if box.holds(cell) and id not in scene.disguises:
            found.append((Tile.EMPTY_CHEST if id in scene.taken else Tile.CHEST, cell))
    return [(tile, cell) for tile, cell in found if box.holds(cell)]


def overlays(scene: Scene, box: Box) -> Iterator[Placement]:
    """Everything above the floor and its decoration, in the order that it is painted."""
    yield from thresholds(scene, box)
    yield from walls(scene, box)
    yield from (feature.placement for feature in features(scene, box))


def _floor_cells(scene: Scene, box: Box) -> Iterator[tuple[int, int, int]]:
    for y, row in enumerate(scene.owners(box), box.top):
        yield from ((x, y, owner) for x, owner in enumerate(row, box.left) if owner != ROCK)


def _on_edges(scene: Scene, box: Box) -> Iterator[Passage]:
    """The passages on the top and left edges of the cells in `box`."""
    for passage in scene.passages(box):
        if passage.kind != "gate" and box.holds(max(passage.a, passage.b)):
            yield passage


def _doorway(scene: Scene, passage: Passage) -> Tile:
    is_open = passage in scene.opened
    if passage.kind == "door":
        return Tile.OPEN_DOOR_H if is_open else Tile.DOOR_H
    if passage.kind == "secret":
        return Tile.BREACH_H if is_open else Tile.TELL_H
    return Tile.ARCH_H


def _on_edge(horizontal: Tile, passage: Passage) -> Placement:
    (ax, ay), (bx, by) = passage.a, passage.b
    return Placement(horizontal + (ay == by), (ax + bx) * _HALF, (ay + by) * _HALF)
