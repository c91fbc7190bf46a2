"""A level as a flat picture: rooms in colour, or black borders on white."""

from colorsys import hsv_to_rgb
from functools import cache

from PIL import Image, ImageColor

from thinwall.art.marks import Mark
from thinwall.art.painted.decor import floor_of
from thinwall.art.scene import Scene
from thinwall.art.schematic.signs import Pen
from thinwall.art.theme.atlas import Colour
from thinwall.art.theme.sheet import Swatch
from thinwall.geometry.grid import DIRECTIONS, Box, Edge, towards
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.room import ROCK

_LEAST_FOR_WALLS, _LEAST_FOR_PATTERNS = 3, 10  # pixels a cell

_WHITE, _PAPER_ROCK = (255, 255, 255), (226, 226, 226)
_BY_ROLE = {"hallway": (98, 90, 84), "secret": (132, 66, 140), "lair": (158, 58, 52)}


def rock_colour(scene: Scene, view: str) -> Colour:
    """Return the colour of rock: the paper's in the borders view, and else the theme's."""
    return _PAPER_ROCK if view == "borders" else scene.atlas.swatch[Swatch.ROCK]


def draw_schematic(scene: Scene, box: Box, cell_size: int, view: str) -> Image.Image:
    """Return a flat-coloured picture of `box`, with walls and signs if cells are large enough."""

    @cache
    def rgb_bytes(owner: int, terrain: str) -> bytes:
        if terrain and view != "borders":
            return bytes(ImageColor.getrgb(TERRAIN[terrain].colour))
        return bytes(_colour_of_owner(scene, owner, view))

    on_map = box.within(scene.layout.box)
    pixels = b"".join(
        rgb_bytes(owner, kind.name if kind else "")
        for row in zip(scene.owners(on_map), scene.terrain(on_map), strict=True)
        for owner, kind in zip(*row, strict=True)
    )
    image = Image.new("RGB", (box.width, box.height), rock_colour(scene, view))
    if pixels:
        corner = on_map.left - box.left, on_map.top - box.top
        image.paste(Image.frombytes("RGB", (on_map.width, on_map.height), pixels), corner)
    image = image.resize((box.width * cell_size, box.height * cell_size), Image.Resampling.NEAREST)
    if cell_size >= _LEAST_FOR_WALLS:
        pen = Pen(image, box, on_paper=view == "borders")
        around = box.grown(1)
        if pen.on_paper or cell_size >= _LEAST_FOR_PATTERNS:
            _draw_terrain(pen, scene, around.within(scene.layout.box))
        for wall in scene.walls(around):
            pen.draw_wall(wall)
        for mark in scene.marks(around):
            pen.draw_sign(mark)
    return image


def _draw_terrain(pen: Pen, scene: Scene, box: Box) -> None:
    """Draw each terrain's pattern in `box`, and a fine line along each brink."""
    for y, row in enumerate(scene.terrain(box), box.top):
        for x, kind in enumerate(row, box.left):
            if kind:
                pen.draw_pattern(Mark(kind, ((x, y),)))
            for near in (towards((x, y), way) for way in DIRECTIONS if kind and kind.open):
                if scene.owner(near) > ROCK:
                    pen.draw_brink(Edge((x, y), near))


def _colour_of_owner(scene: Scene, owner: int, view: str) -> Colour:
    if owner == ROCK:
        return rock_colour(scene, view)
    if view == "borders":
        return _WHITE
    room = scene.layout.room(owner)
    if view == "painted":
        return scene.atlas.floor_colour(floor_of(scene, room))
    red, green, blue = hsv_to_rgb(0.07 + owner * 0.382 % 1 * 0.62, 0.42, 0.5 + owner % 3 * 0.06)
    return _BY_ROLE.get(room.role, (int(red * 255), int(green * 255), int(blue * 255)))
