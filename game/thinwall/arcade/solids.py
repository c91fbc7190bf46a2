"""Hit boxes along a map's outlines and shut doors, for arcade's own engines and helpers."""

from collections import defaultdict
from math import ceil
from typing import Any

from arcade import Sprite, SpriteList, SpriteSolidColor
from arcade.hitbox import RotatableHitBox

from thinwall.arcade.barriers import BLOCK, Barriers, Segment
from thinwall.geometry.grid import Box, Cell

_THICKNESS = 0.2  # of a cell, about as a wall is painted


class Solids:
    def __init__(self, barriers: Barriers, box: Box) -> None:
        self._barriers = barriers
        self._all_blocks = Box(0, 0, box.right + 1, box.bottom + 1).in_blocks(BLOCK)
        self.sprites: SpriteList[Sprite] = SpriteList(
            use_spatial_hash=True, spatial_hash_cell_size=ceil(2 * barriers.cell_size)
        )
        self._held: dict[Cell, dict[Segment, Sprite]] = defaultdict(dict)
        self.changed(self._all_blocks)

    def changed(self, blocks: Box) -> None:
        """Update the hit boxes in `blocks`, also in any Pymunk engine that has the old ones."""
        model = self.sprites[0] if self.sprites else None
        engines = [(it, _settings_in(it, model)) for it in model.physics_engines] if model else []
        for block in blocks.within(self._all_blocks).cells():
            held = self._held[block]
            sides = [side for side in self._barriers.sides_of(block) if side.kind != "drop"]
            for side in held.keys() - sides:
                held.pop(side).remove_from_sprite_lists()
            for side in (side for side in sides if side not in held):
                held[side] = self._sprite_for(side)
                self.sprites.append(held[side])
                for engine, settings in engines:
                    engine.add_sprite(held[side], **settings)

    def _sprite_for(self, side: Segment) -> Sprite:
        """Return an upright sprite with a slanting hit box, as Pymunk turns sprites backwards."""
        x, y, dx, dy, length, kind, passage = side
        half, thick = length / 2, _THICKNESS * self._barriers.cell_size / 2
        corners = (-half, -thick), (half, -thick), (half, thick), (-half, thick)
        points = [(along * dx - off * dy, along * dy + off * dx) for along, off in corners]
        width, height = (ceil(2 * max(parts)) for parts in zip(*points, strict=True))
        sprite = SpriteSolidColor(width, height, x + half * dx, y + half * dy, (0, 0, 0, 0))
        sprite.hit_box = RotatableHitBox(points, position=sprite.position)
        sprite.properties.update(kind=kind, passage=passage)
        return sprite


def _settings_in(engine: Any, sprite: Sprite) -> dict[str, Any]:
    """Return the arguments with which a sprite was added to a `PymunkPhysicsEngine`."""
    shape = engine.get_physics_object(sprite).shape
    return {
        "body_type": shape.body.body_type,
        "friction": shape.friction,
        "elasticity": shape.elasticity,
        "collision_type": engine.collision_types[shape.collision_type],
    }
