"""A level as a flat plan: rooms in colour, or black borders on white."""

from colorsys import hsv_to_rgb

from PIL import Image

from thinwall.art.atlas import Colour
from thinwall.art.decor import floor_of
from thinwall.art.scene import Scene
from thinwall.art.signs import Pen
from thinwall.art.tiles import Swatch
from thinwall.cavern.room import ROCK
from thinwall.geometry.grid import Box

_LEAST_FOR_WALLS = 3  # pixels a cell


_WHITE, _PAPER_ROCK = (255, 255, 255), (226, 226, 226)
_BY_ROLE = {"hallway": (98, 90, 84), "secret": (132, 66, 140), "lair": (158, 58, 52)}


def rock_colour(scene: Scene, view: str) -> Colour:
    return _PAPER_ROCK if view == "borders" else scene.atlas.swatch[Swatch.ROCK]


def draw_plan(scene: Scene, box: Box, cell_size: int, view: str) -> Image.Image:
    rows = scene.owners(box)
    fills = {owner: bytes(_fill(scene, owner, view)) for owner in set().union(*rows)}
    pixels = b"".join(b"".join(map(fills.__getitem__, row)) for row in rows)
    image = Image.frombytes("RGB", (box.width, box.height), pixels)
    image = image.resize((box.width * cell_size, box.height * cell_size), Image.Resampling.NEAREST)
    if cell_size >= _LEAST_FOR_WALLS:
        pen, around = Pen(image, box, on_paper=view == "borders"), box.grown(1)
        for wall in scene.walls(around):
            pen.wall(wall)
        for mark in scene.marks(around):
            pen.sign(mark)
    return image


def _fill(scene: Scene, owner: int, view: str) -> Colour:
    if owner == ROCK:
        return rock_colour(scene, view)
    room = scene.layout.room(owner)
    if view == "borders":
        return _WHITE
    if view == "painted":
        return scene.atlas.floor_colour(floor_of(scene, room))
    red, green, blue = hsv_to_rgb(0.07 + owner * 0.382 % 1 * 0.62, 0.42, 0.5 + owner % 3 * 0.06)
    return _BY_ROLE.get(room.role, (int(red * 255), int(green * 255), int(blue * 255)))
