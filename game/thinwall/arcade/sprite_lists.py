"""A whole map as arcade's own sprites, in named lists, kept up with its edits."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from arcade import Sprite, SpriteList

from thinwall.arcade.sprites import textures_of
from thinwall.art.marks import Mark
from thinwall.art.painted import placement
from thinwall.art.painted.corners import corners
from thinwall.art.painted.patches import patches
from thinwall.art.painted.terrain import terrain
from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import TILE, AnyTile, Placement, is_skirt
from thinwall.geometry.grid import Box, Cell

NAMES = (
    "floors", "decor", "floor edges", "terrain", "bridges", "thresholds", "wall faces", "walls",
    "doors", "things", "markers",
)  # fmt: skip
_BLOCK = 8  # cells

_Spot = tuple[str, int, int]
"""A list's name, and a place in the level's pixels. Only sprites at one place overlap in a list."""
_Part = tuple[AnyTile, dict[str, Any]]
"""A sprite's tile and its properties."""


class SpriteLists:
    def __init__(self, scene: Scene, cell_size: float) -> None:
        self._scene, self._cell_size = scene, cell_size
        self._textures = textures_of(scene.atlas, scene.atlas.size)
        self.by_name: dict[str, SpriteList[Sprite]] = {name: SpriteList() for name in NAMES}
        self.by_name["markers"].visible = False
        self._blocks: dict[Cell, dict[_Spot, tuple[list[_Part], list[Sprite]]]] = defaultdict(dict)
        self.changed(scene.layout.box.grown(1))

    def changed(self, box: Box) -> None:
        """Replace the sprites in and near `box` that no longer match the map."""
        whole = self._scene.layout.box
        with_far_edges = Box(0, 0, whole.right + 1, whole.bottom + 2)
        for block in box.within(with_far_edges).in_blocks(_BLOCK).cells():
            wanted: dict[_Spot, list[_Part]] = defaultdict(list)
            for name, (tile, x, y), properties in self._tiles_in(Box.at(block).times(_BLOCK)):
                wanted[name, x, y].append((tile, properties))
            held = self._blocks[block]
            for spot in [spot for spot, (parts, _) in held.items() if wanted.get(spot) != parts]:
                for sprite in held.pop(spot)[1]:
                    sprite.remove_from_sprite_lists()
            for spot, parts in wanted.items():
                if spot not in held:
                    held[spot] = parts, [self._add_sprite(spot, *part) for part in parts]

    def _add_sprite(self, spot: _Spot, tile: AnyTile, properties: dict[str, Any]) -> Sprite:
        name, x, y = spot
        size, height = self._cell_size, self._scene.layout.height
        middle = (x / TILE + 0.5) * size, (height - y / TILE - 0.5) * size
        sprite = Sprite(self._textures[tile], size / self._scene.atlas.size, *middle)
        if properties:
            sprite.properties.update(properties)
        self.by_name[name].append(sprite)
        return sprite

    def _tiles_in(self, box: Box) -> Iterator[tuple[str, Placement, dict[str, Any]]]:
        """Yield (list's name, placement, sprite's properties) for each tile in `box`."""
        scene = self._scene
        on_map = box.within(Box(0, 0, scene.layout.width + 1, scene.layout.height + 1))
        looks = list(corners(scene, on_map))
        for name, placements in (
            ("floors", placement.floors(scene, box)),
            ("decor", placement.decorations(scene, box)),
            ("floor edges", placement.slivers(scene, looks)),
            ("terrain", patches(scene, box) if scene.atlas.has_decor else ()),
            ("thresholds", placement.thresholds(scene, box)),
        ):
            yield from ((name, it, {}) for it in placements)
        for it in terrain(scene, box):  # it lies on corners, and a bridge on a cell
            yield "terrain" if it.x % TILE else "bridges", it, {}
        for it in placement.walls(scene, box, looks):
            yield "wall faces" if is_skirt(it.tile) else "walls", it, {}
        for mark in scene.marks(box):
            name = "doors" if mark.edge else "markers" if mark.kind.private else "things"
            yield name, placement.place_mark(scene, mark), self._properties_of(mark)

    def _properties_of(self, mark: Mark) -> dict[str, Any]:
        """Return a mark's sprite properties: its kind, its cell, and any thing or passage."""
        layout = self._scene.layout
        cell = mark.cells[0]
        common: dict[str, Any] = {"kind": mark.kind.name, "cell": cell}
        things = (
            it
            for it in layout.things_at(cell)
            if not mark.edge and self._scene.mark_of(it)[:3] == mark[:3]
        )
        if thing := next(things, None):
            return common | {"kind": thing.kind, "thing": thing}
        passage = layout.passage_between(*mark.edge) if mark.edge else layout.gate_at(cell)
        return common | {"passage": passage} if passage else common
