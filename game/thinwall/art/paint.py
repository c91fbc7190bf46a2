"""Painting any part of a level with Pillow, at any scale."""

from itertools import chain

from PIL import Image

from thinwall.art.painted import placement
from thinwall.art.painted.corners import corners
from thinwall.art.painted.terrain import terrain
from thinwall.art.scene import Scene
from thinwall.art.schematic.picture import draw_schematic
from thinwall.art.theme.sheet import TILE, Swatch
from thinwall.art.views import View
from thinwall.geometry.grid import Box

LEAST_FOR_TILES = 6  # pixels a cell. Below this, tiles blur, so a flat picture is drawn.
LEAST_FOR_LITTER = 16  # Below this, pebbles are only noise.
_VAST = 500 * 500  # cells. From here on such small tiles also do without slopes and moss.


def paints_slopes(scene: Scene, cell_size: int) -> bool:
    """Tell whether cells this size are painted with slopes. A vast level needs larger ones."""
    vast = scene.level.width * scene.level.height >= _VAST
    return cell_size >= (LEAST_FOR_LITTER if vast else LEAST_FOR_TILES)


def paint(scene: Scene, box: Box, cell_size: int, view: View = "painted") -> Image.Image:
    """Return a picture of the cells in `box`. Pictures of neighbouring boxes meet with no seam."""
    if view != "painted" or cell_size < LEAST_FOR_TILES:
        return draw_schematic(scene, box, cell_size, view)
    size = min(cell_size, TILE)
    tiles = scene.atlas.at_size(size)
    around = box.grown(1)
    image = Image.new("RGB", box.times(size).size, scene.atlas.swatch[Swatch.ROCK])
    paste = image.im.paste  # Pillow's own checks are slow
    left, top = box.left * size, box.top * size
    for first, length, x, y in placement.floor_runs(scene, box):
        x, y = x * size - left, y * size - top
        paste(tiles.strip(first, length), (x, y, x + length * size, y + size))
    fine = paints_slopes(scene, cell_size)
    looks = list(corners(scene, around, slopes=fine))
    for tile, x, y in chain(
        placement.decorations(scene, box) if size >= LEAST_FOR_LITTER else placement.circles(scene),
        placement.covers(scene, around, looks) if fine else terrain(scene, around),
        placement.overlays(scene, around, looks),
    ):
        x = x * size // TILE - left
        y = y * size // TILE - top
        picture = tiles[tile]
        paste(picture, (x, y, x + size, y + size), picture)
    if size == cell_size:
        return image
    return image.resize(box.times(cell_size).size, Image.Resampling.BOX)
