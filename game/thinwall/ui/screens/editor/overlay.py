"""What the editor draws over the map: the tool's outline, the selection and the verdict."""

from collections.abc import Sequence
from functools import partial
from itertools import islice, pairwise

from thinwall.art.badges import badge
from thinwall.art.gm_marks import story_marks
from thinwall.art.marks import Mark
from thinwall.art.painted.placement import picture_of
from thinwall.common.wording import shortened
from thinwall.editor.tools.tool import Preview
from thinwall.editor.verdict import Verdict
from thinwall.geometry.grid import Box, Cell, touch
from thinwall.ui.layers.map_overlay import GREEN, RED, MapOverlay, frame_line_ends
from thinwall.ui.widgets.lettering import GOLD, INK, Ink

_FRAME, _GRID = (120, 112, 140, 255), (255, 255, 255, 20)
_LEAST_FOR_A_GRID, _LEAST_FOR_LABELS = 16, 6  # pixels a cell
_MOST_LABELS = 40
_BADGE = 48  # pixels


class Overlay(MapOverlay):
    """The editor's drawing over the map, for one frame."""

    # In the level's pixels

    def draw_frame_and_grid(self) -> None:
        left, top, right, bottom = self._view
        if self._size >= _LEAST_FOR_A_GRID:
            down = [point for x in range(left, right) for point in ((x, top), (x, bottom))]
            across = [point for y in range(top, bottom) for point in ((left, y), (right, y))]
            self.draw_lines(down + across, _GRID, 1)
        self.draw_lines(frame_line_ends(self._scene.level.box), _FRAME, 1)

    def draw_path(self, cells: Sequence[Cell], ink: Ink) -> None:
        """Draw a line through the cells in view, with a gap wherever the path leaps."""
        steps = (step for step in pairwise(cells) if touch(*step) and self._view.holds(step[0]))
        self.draw_lines([(x + 0.5, y + 0.5) for step in steps for x, y in step], ink, 3)

    # In the window's pixels

    def outline(self, outline: Preview) -> None:
        """Draw a tool's preview: tint its cells, and show ghosts of its things."""
        self.wash("outline", outline.cells, RED if outline.removes else GOLD)
        for thing in outline.things:
            mark = Mark(thing.traits, ((0, 0),), lock=thing.opens)
            state = self._scene.atlas, mark
            texture = self._canvas.texture(
                f"ghost {thing.traits.name}", state, partial(picture_of, self._scene, mark)
            )
            self._canvas.show(texture, self.pixels_of(Box.at(thing.at)), 0.8)

    def markers(self) -> None:
        """Draw the labels of the user's markers, and the story's signs with their labels."""
        if self._size < _LEAST_FOR_LABELS:
            return
        level = self._scene.level
        markers = [it for it in level.things if it.traits.private and self._view.holds(it.at)]
        for thing in markers[:_MOST_LABELS]:
            self.draw_label(shortened(thing.label, 24), thing.at, INK)
        signs = (mark for mark in story_marks(level) if self._view.holds(mark.cells[0]))
        for mark in islice(signs, _MOST_LABELS):
            make = partial(badge, mark.kind, _BADGE)
            texture = self._canvas.texture(f"sign {mark.kind.name}", mark.kind, make)
            self._canvas.show(texture, self.pixels_of(Box.at(mark.cells[0])))
            if mark.label:
                self.draw_label(shortened(mark.label, 24), mark.cells[0], INK)

    def lock_order(self, verdict: Verdict) -> None:
        """Draw each key's number in the solution's order, by the key and by all that it opens."""
        for number, key in enumerate(verdict.keys[:_MOST_LABELS], 1):
            self.draw_label(f"{number}. {shortened(key.title, 24)}", key.at, GREEN)
            opened = (it for it in self._scene.level.passages if it.lock == key.opens)
            for doorway in dict.fromkeys(map(self._scene.level.doorway, opened)):
                if not doorway.is_barred_by(key):
                    self.draw_label(str(number), max(doorway.cells), GREEN)
