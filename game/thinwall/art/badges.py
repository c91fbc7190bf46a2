"""The game master's signs as pixels, for the views that are not ink."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw

from thinwall.art.ink.drawing import BLACK
from thinwall.art.ink.signs import shapes_of
from thinwall.art.marks import Mark
from thinwall.geometry.grid import Box
from thinwall.level.model.kinds import SIGNS, Kind

_DRAWN_AT = 192  # pixels, and then made smaller for smooth edges
_FILLS = 0.84  # of the badge's width


@lru_cache(maxsize=32)
def badge(kind: Kind, size: int) -> Image.Image:
    """Return a picture of a kind's sign on a pale square, which is legible on any floor."""
    image = Image.new("RGBA", (_DRAWN_AT, _DRAWN_AT))
    draw = ImageDraw.Draw(image)
    line = _DRAWN_AT // 24
    draw.rounded_rectangle((0, 0, _DRAWN_AT - 1, _DRAWN_AT - 1), 4 * line, "#f8f4ea", BLACK, line)
    for shape in shapes_of(kind.name, kind.colour):
        points = [tuple((0.5 + _FILLS * part) * _DRAWN_AT for part in it) for it in shape.lines[0]]
        if shape.fill:
            draw.polygon(points, shape.fill)
        draw.line(points, BLACK, line, "curve")
    return image.resize((size, size), Image.Resampling.LANCZOS)


def draw_badges(image: Image.Image, box: Box, marks: Iterable[Mark]) -> None:
    """Paste onto the picture of `box` a badge for each mark whose kind is one of the `SIGNS`."""
    size = image.width // box.width
    for mark in marks:
        if mark.kind.name in SIGNS and box.holds(cell := mark.cells[0]):
            picture = badge(mark.kind, size)
            image.paste(picture, ((cell[0] - box.left) * size, (cell[1] - box.top) * size), picture)
