"""What the editor draws over the map: the tool's outline, the selection and the verdict."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice, pairwise

import arcade
from PIL import Image, ImageDraw

from thinwall.art.badges import badge
from thinwall.art.gm_marks import story_marks
from thinwall.art.marks import Mark
from thinwall.art.painted.placement import picture_of
from thinwall.art.scene import Scene
from thinwall.common.wording import shortened
from thinwall.editor.tools.tool import Preview
from thinwall.editor.verdict import Verdict
from thinwall.geometry.grid import Box, Cell, Edge, Point, touch
from thinwall.geometry.region import Region
from thinwall.ui.screens.screen import Services
from thinwall.ui.widgets.lettering import GOLD, INK, PANEL, Ink, Lettering, Panel

RED, GREEN, BLUE = (255, 84, 72, 255), (130, 240, 140, 255), (110, 180, 255, 255)
_FRAME, _GRID = (120, 112, 140, 255), (255, 255, 255, 20)
_LEAST_FOR_A_GRID, _LEAST_FOR_LABELS = 16, 6  # pixels a cell
_MOST_LABELS = 40
_BADGE = 48  # pixels
_WASH = 90  # of 255


class Overlay:
    """The editor's drawing over the map, for one frame."""

    def __init__(self, services: Services, scene: Scene, cell_size: int) -> None:
        self._services, self._scene, self._size = services, scene, cell_size
        self._view = services.canvas.camera.in_blocks(cell_size).within(scene.level.box)
        self._labels_drawn = 0

    # In the level's pixels

    def draw_frame_and_grid(self) -> None:
        left, top, right, bottom = self._view
        if self._size >= _LEAST_FOR_A_GRID:
            down = [point for x in range(left, right) for point in ((x, top), (x, bottom))]
            across = [point for y in range(top, bottom) for point in ((left, y), (right, y))]
            self._draw_lines(down + across, _GRID, 1)
        self._draw_lines(_frame_line_ends(self._scene.level.box), _FRAME, 1)

    def draw_edges(self, edges: Iterable[Edge], ink: Ink) -> None:
        self._draw_lines([end for edge in edges for end in edge.ends], ink, 4)

    def rings(self, cells: Iterable[Cell], ink: Ink) -> None:
        """Draw a frame round each cell, large enough to be seen however small the cells are."""
        boxes = (Box.at(cell).grown(4 // self._size) for cell in cells)
        self._draw_lines([point for box in boxes for point in _frame_line_ends(box)], ink, 3)

    def draw_path(self, cells: Sequence[Cell], ink: Ink) -> None:
        steps = (step for step in pairwise(cells) if touch(*step) and self._view.holds(step[0]))
        self._draw_lines([(x + 0.5, y + 0.5) for step in steps for x, y in step], ink, 3)

    def _draw_lines(self, points: Sequence[Point], ink: Ink, width: int) -> None:
        if points:
            pixels = [(x * self._size, y * self._size) for x, y in points]
            fitting = min(width, max(1, self._size // 2))
            arcade.draw_lines(pixels, ink, fitting / self._services.canvas.zoom)

    # In the window's pixels

    def wash(self, name: str, cells: Region, ink: Ink) -> None:
        """Tint some cells. The picture has one pixel a cell, so a large region costs little."""
        if cells and (box := cells.box.within(self._view)).width and box.height:
            make = partial(_image_of_cells, cells, box, (*ink[:3], _WASH))
            texture = self._services.canvas.texture(name, (cells, box, ink), make)
            self._services.canvas.show(texture, self._cells_to_window_pixels(box))

    def outline(self, outline: Preview) -> None:
        """Draw a tool's preview: tint its cells, and show ghosts of its things."""
        self.wash("outline", outline.cells, RED if outline.removes else GOLD)
        for thing in outline.things:
            mark = Mark(thing.traits, ((0, 0),), lock=thing.opens)
            state = self._scene.atlas, mark
            texture = self._services.canvas.texture(
                f"ghost {thing.traits.name}", state, partial(picture_of, self._scene, mark)
            )
            self._services.canvas.show(texture, self._cells_to_window_pixels(Box.at(thing.at)), 0.8)

    def markers(self) -> None:
        """Draw the labels of the user's markers, and the story's signs with their labels."""
        if self._size < _LEAST_FOR_LABELS:
            return
        level = self._scene.level
        markers = [it for it in level.things if it.traits.private and self._view.holds(it.at)]
        for thing in markers[:_MOST_LABELS]:
            self._draw_label(shortened(thing.label, 24), thing.at, INK)
        signs = (mark for mark in story_marks(level) if self._view.holds(mark.cells[0]))
        for mark in islice(signs, _MOST_LABELS):
            make = partial(badge, mark.kind, _BADGE)
            texture = self._services.canvas.texture(f"sign {mark.kind.name}", mark.kind, make)
            self._services.canvas.show(texture, self._cells_to_window_pixels(Box.at(mark.cells[0])))
            if mark.label:
                self._draw_label(shortened(mark.label, 24), mark.cells[0], INK)

    def lock_order(self, verdict: Verdict) -> None:
        """Draw each key's number in the solution's order, by the key and by all that it opens."""
        for number, key in enumerate(verdict.keys[:_MOST_LABELS], 1):
            self._draw_label(f"{number}. {shortened(key.title, 24)}", key.at, GREEN)
            opened = (it for it in self._scene.level.passages if it.lock == key.opens)
            for doorway in dict.fromkeys(map(self._scene.level.doorway, opened)):
                if not doorway.is_barred_by(key):
                    self._draw_label(str(number), max(doorway.cells), GREEN)

    def _draw_label(self, words: str, cell: Cell, ink: Ink) -> None:
        if not self._view.holds(cell):
            return
        panels = self._services.panels
        left, _, right, bottom = self._cells_to_window_pixels(Box.at(cell))
        lettering = Lettering.nearest(panels.lettering.size * panels.lettering.scale * 0.62)

        def make() -> Panel:
            panel = Panel(lettering, lettering.width(words) + 5, lettering.line + 1, PANEL)
            panel.text(2, 0, words, ink)
            return panel

        self._labels_drawn += 1
        at = (left + right) / 2, bottom + 1
        panels.show(
            f"label {self._labels_drawn}", (words, ink), make, at, (0.5, 0), scale=lettering.scale
        )

    def _cells_to_window_pixels(self, box: Box) -> Box:
        canvas = self._services.canvas
        left, top, right, bottom = box.times(self._size)
        x, y, _, _ = canvas.camera
        return Box(
            *(round(side * canvas.zoom) for side in (left - x, top - y, right - x, bottom - y))
        )


def _frame_line_ends(box: Box) -> list[Point]:
    left, top, right, bottom = box
    corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
    return [corner for side in pairwise(corners) for corner in side]


def _image_of_cells(cells: Region, box: Box, ink: Ink) -> Image.Image:
    image = Image.new("RGBA", box.size)
    draw = ImageDraw.Draw(image)
    for y, left, right in cells.runs():
        draw.line((left - box.left, y - box.top, right - 1 - box.left, y - box.top), ink)
    return image
