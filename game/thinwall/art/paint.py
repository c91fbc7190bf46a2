"""Painting any part of a level with Pillow, at any scale."""

from itertools import chain
from typing import Literal, get_args

from PIL import Image

from thinwall.art import placement
from thinwall.art.plan import draw_plan
from thinwall.art.scene import Scene
from thinwall.art.tiles import TILE, Swatch
from thinwall.geometry.grid import Box

View = Literal["painted", "rooms", "borders"]
VIEWS: tuple[View, ...] = get_args(View)

_LEAST_FOR_TILES = 6  # pixels a cell. Below this, tiles blur, and a plan in their colours is drawn.


def paint(scene: Scene, box: Box, cell_size: int, view: View = "painted") -> Image.Image:
    """The cells of `box`. Pictures of neighbouring boxes meet without a seam."""
    if view != "painted" or cell_size < _LEAST_FOR_TILES:
        return draw_plan(scene, box, cell_size, view)
    image = Image.new("RGB", (box.width * TILE, box.height * TILE), scene.atlas.swatch[Swatch.ROCK])
    left, top = box.left * TILE, box.top * TILE
    for tile, x, y in placement.floors(scene, box):
        image.paste(scene.atlas.tile(tile), (x - left, y - top))
    around = box.grown(1)
    above = chain(
        placement.decorations(scene, box),
        placement.covers(scene, around),
        placement.overlays(scene, around),
    )
    for tile, x, y in above:
        picture = scene.atlas.tile(tile)
        image.paste(picture, (x - left, y - top), picture)
    return image.resize((box.width * cell_size, box.height * cell_size), Image.Resampling.BOX)
