"""What both of the table's windows draw over the map: the grid, tokens, a ruler and a pointer."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageDraw

from thinwall.art.badges import badge
from thinwall.art.fonts import font
from thinwall.art.marks import Mark
from thinwall.art.painted.placement import picture_of
from thinwall.art.units import Units
from thinwall.geometry.grid import Box, Cell, middle_of_cell
from thinwall.level.model.kinds import MARKER, SIGNS, THINGS
from thinwall.table.tokens import Token
from thinwall.ui.layers.map_overlay import MapOverlay
from thinwall.ui.widgets.lettering import GOLD, Ink

_COLOURS = {"party": "#2f6fd0", "foe": "#c8382c", "friend": "#2c9450"}
_DRAWN_AT = 192  # pixels, and then made smaller for smooth edges
_HIDDEN = 0.55  # the opacity of a token that the players cannot see
LEAST_FOR_A_GRID = 8  # pixels a cell


class Gestures(NamedTuple):
    """What the game master is doing with the pointer, for all to see."""

    pointed: Cell | None = None
    ruler: tuple[Cell, Cell] | None = None
    length: str = ""


def ruler_between(start: Cell, end: Cell, units: Units) -> Gestures:
    """Return a ruler with its length, counting a diagonal step as one square."""
    squares = max(abs(start[0] - end[0]), abs(start[1] - end[1]))
    return Gestures(ruler=(start, end), length=units.length(squares))


class TableOverlay(MapOverlay):
    def in_view(self, places: Mapping[int, Cell]) -> Iterator[tuple[int, Cell]]:
        return ((id, cell) for id, cell in places.items() if self._view.holds(cell))

    def draw_grid(self, ink: Ink) -> None:
        if self._size >= LEAST_FOR_A_GRID:
            left, top, right, bottom = self._canvas.camera.in_blocks(self._size)
            down = [point for x in range(left, right) for point in ((x, top), (x, bottom))]
            across = [point for y in range(top, bottom) for point in ((left, y), (right, y))]
            self.draw_lines(down + across, ink, 1)

    def draw_ruler(self, gestures: Gestures) -> None:
        if gestures.ruler:
            self.draw_lines(list(map(middle_of_cell, gestures.ruler)), (40, 24, 8, 255), 7)
            self.draw_lines(list(map(middle_of_cell, gestures.ruler)), GOLD, 3)

    def draw_tokens(self, tokens: Iterable[Token]) -> None:
        side = max(8, self.pixels_of(Box.at((0, 0))).width)
        for token in (it for it in tokens if self._view.holds(it.at)):
            looks = token.side, token.initials, token.kind, token.lock
            make = partial(self._picture_of, token, side)
            texture = self._canvas.texture(f"token {looks}", (self._scene.atlas, side), make)
            self._canvas.show(
                texture, self.pixels_of(Box.at(token.at)), 1 if token.shown else _HIDDEN
            )

    def draw_gestures(self, gestures: Gestures) -> None:
        if gestures.ruler:
            self.draw_label(gestures.length, gestures.ruler[1], GOLD, share=1)
        if gestures.pointed:
            ring = self._canvas.texture("pointer ring", None, _rings)
            self._canvas.show(ring, self.pixels_of(Box.at(gestures.pointed).grown(1)))

    def _picture_of(self, token: Token, side: int) -> Image.Image:
        if token.side == "thing":
            mark = Mark(THINGS.get(token.kind, MARKER), ((0, 0),), lock=token.lock)
            return picture_of(self._scene, mark)
        if token.side not in _COLOURS:
            return badge(SIGNS["trap"] if token.side == "trap" else MARKER, side)
        draw = ImageDraw.Draw(image := Image.new("RGBA", (_DRAWN_AT, _DRAWN_AT), (16, 12, 20, 0)))
        draw.ellipse((4, 4, _DRAWN_AT - 5, _DRAWN_AT - 5), "white", "#100c14", 8)
        draw.ellipse((22, 22, _DRAWN_AT - 23, _DRAWN_AT - 23), _COLOURS[token.side])
        letters = font("DejaVuSans.ttf", (120, 120, 92, 64)[len(token.initials[:3])])
        middle = _DRAWN_AT / 2, _DRAWN_AT / 2
        draw.text(middle, token.initials, "white", letters, "mm", stroke_width=3)
        return image.resize((side, side), Image.Resampling.LANCZOS)


def _rings() -> Image.Image:
    draw = ImageDraw.Draw(image := Image.new("RGBA", (_DRAWN_AT, _DRAWN_AT)))
    for inset in 4, 48:
        box = inset, inset, _DRAWN_AT - 1 - inset, _DRAWN_AT - 1 - inset
        draw.ellipse(box, outline="#281808", width=14)
        draw.ellipse((box[0] + 3, box[1] + 3, box[2] - 3, box[3] - 3), outline=GOLD, width=8)
    return image
