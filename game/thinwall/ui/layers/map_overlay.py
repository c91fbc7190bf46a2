"""Lines, tints and labels over a map that is seen from above."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise

import arcade
from PIL import Image, ImageDraw

from thinwall.art.scene import Scene
from thinwall.geometry.grid import Box, Cell, Edge, Point
from thinwall.geometry.region import Region
from thinwall.ui.widgets.lettering import PANEL, Ink, Lettering, Panel
from thinwall.ui.widgets.panels import Panels

RED, GREEN, BLUE = (255, 84, 72, 255), (130, 240, 140, 255), (110, 180, 255, 255)
_WASH = 90  # of 255


class MapOverlay:
    """Drawing over a map, for one frame. Lines are drawn with the map, and the rest after it."""

    def __init__(self, panels: Panels, scene: Scene, cell_size: int) -> None:
        self._panels, self._canvas = panels, panels.canvas
        self._scene, self._size = scene, cell_size
        self._view = self._canvas.camera.in_blocks(cell_size).within(scene.level.box)
        self._labels_drawn = 0

    def draw_edges(self, edges: Iterable[Edge], ink: Ink) -> None:
        self.draw_lines([end for edge in edges for end in edge.ends], ink, 4)

    def rings(self, cells: Iterable[Cell], ink: Ink) -> None:
        """Draw a frame round each cell, large enough to be seen however small the cells are."""
        boxes = (Box.at(cell).grown(4 // self._size) for cell in cells)
        self.draw_lines([point for box in boxes for point in frame_line_ends(box)], ink, 3)

    def draw_lines(self, points: Sequence[Point], ink: Ink, width: int) -> None:
        """Draw a line between each pair of points, in cells, thinner where cells are small."""
        if points:
            pixels = [(x * self._size, y * self._size) for x, y in points]
            fitting = min(width, max(1, self._size // 2))
            arcade.draw_lines(pixels, ink, fitting / self._canvas.zoom)

    def wash(self, name: str, cells: Region, ink: Ink) -> None:
        """Tint some cells. The picture has one pixel a cell, so a large region costs little."""
        if cells and (box := cells.box.within(self._view)).width and box.height:
            make = partial(_image_of_cells, cells, box, (*ink[:3], _WASH))
            texture = self._canvas.texture(name, (cells, box, ink), make)
            self._canvas.show(texture, self.pixels_of(box))

    def draw_label(self, words: str, cell: Cell, ink: Ink, share: float = 0.62) -> None:
        """Draw words under a cell, at `share` of the usual size."""
        if not self._view.holds(cell):
            return
        panels = self._panels
        left, _, right, bottom = self.pixels_of(Box.at(cell))
        lettering = Lettering.nearest(panels.lettering.size * panels.lettering.scale * share)

        def make() -> Panel:
            panel = Panel(lettering, lettering.width(words) + 5, lettering.line + 1, PANEL)
            panel.text(2, 0, words, ink)
            return panel

        self._labels_drawn += 1
        at = (left + right) / 2, bottom + 1
        panels.show(
            f"label {self._labels_drawn}", (words, ink), make, at, (0.5, 0), scale=lettering.scale
        )

    def pixels_of(self, box: Box) -> Box:
        """Convert a box of cells to the window's pixels."""
        canvas = self._canvas
        left, top, right, bottom = box.times(self._size)
        x, y, _, _ = canvas.camera
        return Box(
            *(round(side * canvas.zoom) for side in (left - x, top - y, right - x, bottom - y))
        )


def frame_line_ends(box: Box) -> list[Point]:
    left, top, right, bottom = box
    corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
    return [corner for side in pairwise(corners) for corner in side]


def _image_of_cells(cells: Region, box: Box, ink: Ink) -> Image.Image:
    image = Image.new("RGBA", box.size)
    draw = ImageDraw.Draw(image)
    for y, left, right in cells.runs():
        draw.line((left - box.left, y - box.top, right - 1 - box.left, y - box.top), ink)
    return image
