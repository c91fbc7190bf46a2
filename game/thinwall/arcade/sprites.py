"""arcade sprites from the atlas."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Any

import arcade
from arcade.gl import Program
from arcade.hitbox import algo_bounding_box

from thinwall.art.theme.atlas import Atlas, Colour
from thinwall.art.theme.sheet import TILE, AnyTile, Placement

WHITE = (255, 255, 255)


class Textures(dict[AnyTile, arcade.Texture]):
    """An atlas's tiles as arcade's textures, at so many pixels a side."""

    def __init__(self, atlas: Atlas, size: int) -> None:
        self._atlas, self._size = atlas, size

    def __missing__(self, tile: AnyTile) -> arcade.Texture:
        name = f"thinwall {self._atlas.serial} {self._size} {tile}"  # so that no pixels are hashed
        image = self._atlas.tile_at(tile, self._size)
        self[tile] = arcade.Texture(image, hit_box_algorithm=algo_bounding_box, hash=name)
        return self[tile]


textures_of = lru_cache(maxsize=32)(Textures)


@lru_cache(maxsize=32)
def _gpu_atlas_for(ctx: arcade.ArcadeContext, atlas: Atlas) -> arcade.DefaultTextureAtlas:
    return arcade.DefaultTextureAtlas((1024, 1024), border=1, ctx=ctx)


class SpriteLayer:
    """Sprites in the level's own pixels, y down. They are reused, so showing others is cheap."""

    def __init__(self, atlas: Atlas, lit: bool = False) -> None:
        """Make an empty layer. One that is `lit` takes its colour from the torch."""
        self._atlas, self.lit = atlas, lit
        self.count = 0
        """How many sprites are in use."""
        store = _gpu_atlas_for(arcade.get_window().ctx, atlas)
        self.sprites: arcade.SpriteList[arcade.BasicSprite] = arcade.SpriteList(atlas=store)

    def show(self, placements: Iterable[Placement], size: int = 0) -> None:
        """Replace the layer's sprites with these tiles. `size` is their textures' side."""
        self.show_tinted(((placement, WHITE) for placement in placements), size)

    def show_tinted(self, placements: Iterable[tuple[Placement, Colour]], size: int = 0) -> None:
        """Replace the layer's sprites with these tinted tiles. `size` is their textures' side."""
        sprites, textures = self.sprites, textures_of(self._atlas, size := size or self._atlas.size)
        # arcade puts a picture's top at the greater y, and here y grows down.
        scale = TILE / size, -TILE / size
        used = 0
        for used, ((tile, x, y), tint) in enumerate(placements, 1):
            if used > len(sprites):
                sprites.append(arcade.BasicSprite(textures[tile]))
            sprite = sprites[used - 1]
            sprite.texture, sprite.rgb, sprite.visible = textures[tile], tint, True
            sprite.position = x + TILE // 2, y + TILE // 2
            if sprite.scale != scale:
                sprite.scale = scale
        for spare in islice(sprites, used, self.count):
            spare.visible, spare.scale = False, (0, 0)  # an unseen one would still be painted
        self.count = used

    def draw(self, shader: Program | None = None) -> None:
        # arcade's usual shader leaves out sprites near the edge of a view that is scaled.
        draw_with(shader or self.sprites.ctx.sprite_list_program_no_cull, self.sprites, True)


def draw_with(shader: Program, sprites: arcade.SpriteList[Any], pixelated: bool | None) -> None:
    data: Any = sprites.data
    own, data.program = data.program, shader
    try:
        sprites.draw(pixelated=pixelated)
    finally:
        data.program = own
