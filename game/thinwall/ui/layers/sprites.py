"""arcade sprites from the atlas."""

from collections.abc import Iterable
from functools import cache
from itertools import islice

import arcade

from thinwall.art.theme.atlas import Atlas, Colour
from thinwall.art.theme.sheet import TILE, AnyTile, Placement

WHITE = (255, 255, 255)


@cache
def texture(atlas: Atlas, tile: AnyTile) -> arcade.Texture:
    boxed, name = arcade.hitbox.algo_bounding_box, f"{id(atlas)} {tile}"  # it need hash no pixels
    return arcade.Texture(atlas.tile(tile), hit_box_algorithm=boxed, hash=name)


@cache
def _store(ctx: arcade.ArcadeContext, atlas: Atlas) -> arcade.DefaultTextureAtlas:
    """Where a theme's tiles are kept for the GPU. Drawn on whole pixels, they need no border."""
    return arcade.DefaultTextureAtlas((1024, 1024), border=0, ctx=ctx)


class SpriteLayer:
    """A list of sprites that are reused, so that showing other tiles allocates nothing."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        store = _store(arcade.get_window().ctx, atlas)
        self.sprites: arcade.SpriteList[arcade.BasicSprite] = arcade.SpriteList(atlas=store)

    def show(self, placements: Iterable[Placement]) -> None:
        self.show_tinted((placement, WHITE) for placement in placements)

    def show_tinted(self, placements: Iterable[tuple[Placement, Colour]]) -> None:
        sprites = self.sprites
        used = 0
        for used, ((tile, x, y), tint) in enumerate(placements, 1):
            picture = texture(self._atlas, tile)
            if used > len(sprites):
                # arcade puts a picture's top at the greater y, and the canvas has y down.
                sprites.append(arcade.BasicSprite(picture, scale=(1, -1)))
            sprite = sprites[used - 1]
            sprite.texture, sprite.rgb, sprite.visible = picture, tint, True
            sprite.position = x + TILE // 2, y + TILE // 2
        for spare in islice(sprites, used, None):
            spare.visible = False

    def draw(self) -> None:
        self.sprites.draw(pixelated=True)
