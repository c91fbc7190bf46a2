"""What is written over a picture: a grid, and the game master's numbers and letters."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from thinwall.art.scene import Scene
from thinwall.cavern.room import ROCK
from thinwall.common.wording import shortened
from thinwall.geometry.grid import Box, Cell


class Label(NamedTuple):
    text: str
    x: float
    y: float
    colour: str


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def gm_labels(scene: Scene) -> list[Label]:
    """Each room's id, and each mark's label: on a secret door, above a gate, or below a lock."""
    level, marks, labels = scene.level, scene.marks(), []
    for mark in marks:
        if mark.label:
            x, y = mark.middle
            y += 0.85 if mark.lock else 0 if mark.edge else -0.85
            colour = mark.colour if mark.lock else mark.kind.label_colour
            labels.append(Label(shortened(mark.label, 12), x, y, colour))
    taken = {cell for mark in marks if mark.label or not mark.edge for cell in mark.cells}
    for room in level.rooms:
        x, y = _free_spot(room.centre, room.ground, taken)
        labels.append(Label(str(room.id), x + 0.5, y + 0.5, "#ffffff"))
    return labels


def write_labels(image: Image.Image, box: Box, labels: list[Label], on_paper: bool) -> None:
    size = image.width // box.width
    draw, height = ImageDraw.Draw(image), max(10, size * 3 // 4)
    for text, x, y, colour in labels:
        place = round((x - box.left) * size), round((y - box.top) * size)
        if -height <= place[1] <= image.height + height:
            fill, halo = ("black", "white") if on_paper else (colour, "black")
            draw.text(
                place, text, fill, font(height), "mm", stroke_width=height // 8, stroke_fill=halo
            )


def draw_grid(image: Image.Image, scene: Scene, box: Box) -> None:
    """Faint lines between the cells of each room."""
    size = image.width // box.width
    draw, ink = ImageDraw.Draw(image, "RGBA"), (0, 0, 0, 84)
    rows = scene.owners(Box(box.left - 1, box.top - 1, box.right, box.bottom))
    for x, y in Box(0, 0, box.width, box.height).cells():
        if (owner := rows[y + 1][x + 1]) > ROCK:
            left, top = x * size, y * size
            if rows[y + 1][x] == owner:
                draw.line((left, top, left, top + size - 1), ink)
            if rows[y][x + 1] == owner:
                draw.line((left + 1, top, left + size - 1, top), ink)


def _free_spot(centre: Cell, cells: Iterable[Cell], taken: set[Cell]) -> Cell:
    if centre not in taken:
        return centre
    x, y = centre
    return min(cells, key=lambda cell: (cell in taken, abs(cell[0] - x) + abs(cell[1] - y)))
