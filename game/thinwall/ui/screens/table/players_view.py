"""The players' picture, drawn off screen. It is given only what table/for_players.py allows."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from thinwall.arcade.ground import KnownGround
from thinwall.art.scene import Scene
from thinwall.geometry.grid import Box, Cell
from thinwall.table.saved_evenings import Display
from thinwall.table.state import Ends
from thinwall.table.tokens import Token
from thinwall.ui.look import Look
from thinwall.ui.screens.overview import Overview
from thinwall.ui.screens.screen import Services
from thinwall.ui.screens.table.overlay import Gestures, TableOverlay
from thinwall.ui.widgets.canvas import OffScreenCanvas
from thinwall.ui.widgets.panels import Panels

_SCALES = 24, 32, 40, 48, 60, 72, 96  # pixels a cell, in a window 720 high or less
_GRID, _GRID_ON_PAPER = (255, 255, 255, 30), (70, 64, 58, 70)


class Shown(NamedTuple):
    """All that the players' picture depends on."""

    scene: Scene
    revealed: Set[Cell]
    opened: Set[Ends]
    tokens: Sequence[Token]
    display: Display
    gestures: Gestures
    size: tuple[int, int]
    inch: float
    """Pixels to an inch."""


class PlayersView(Overview):
    def __init__(self, services: Services, shown: Shown) -> None:
        self.canvas = OffScreenCanvas(services.window, shown.size)
        self._shown = shown
        super().__init__(
            replace(services, canvas=self.canvas, panels=Panels(self.canvas)), shown.scene
        )
        self._choose_ground()
        self._is_drawn = False

    def show(self, shown: Shown) -> bool:
        """Bring the picture up to date, or nearer to it. Return whether it has changed."""
        before, self._shown = self._shown, shown
        if self._is_drawn and shown == before and not self.ground.behind:
            return False
        if shown.size != before.size:
            self.canvas.resize(shown.size)
        if shown.scene is not before.scene or shown.display.ink != before.display.ink:
            self._choose_ground()
        doors = (cell for ends in shown.opened ^ before.opened for cell in ends)
        for cell in (*shown.revealed ^ before.revealed, *doors):
            self.ground.box_changed(Box.at(cell).grown(self.ground.reach + 1))
        if before.revealed - shown.revealed:
            self.ground.forget()
        self.resized()
        self.draw(Look())
        self.services.window.use()
        self._is_drawn = True
        return True

    @property
    def cells_in_view(self) -> Box:
        return self.canvas.camera.in_blocks(self.cell_size)

    def resized(self) -> None:
        """Aim at one inch a square; or else at all that is revealed, or at the party among it."""
        shown = self._shown
        self.area = Box(0, 0, *shown.size)
        if shown.display.middle:
            self.scale, self.middle = shown.inch, shown.display.middle
            return
        party = [token.at for token in shown.tokens if token.side == "party"]
        whole = Box.around(shown.revealed or [(0, 0)]).grown(1)
        fitting = min(self.area.width / whole.width, self.area.height / whole.height)
        scales = [round(it * max(1, self.area.height / 1080)) for it in _SCALES]
        self.scale = max([scales[0], *(it for it in scales if it <= fitting)])
        focus = Box.around(party[-1:]) if party else whole  # the hero who moved last
        self.middle = (
            _middle_of(whole.left, whole.right, focus.left, self.area.width / self.scale),
            _middle_of(whole.top, whole.bottom, focus.top, self.area.height / self.scale),
        )

    def draw(self, look: Look) -> None:
        self.draw_overview(look)
        overlay = self._new_overlay()
        overlay.draw_tokens(self._shown.tokens)
        overlay.draw_gestures(self._shown.gestures)

    def draw_marks(self) -> None:
        overlay = self._new_overlay()
        overlay.draw_grid(_GRID_ON_PAPER if self._shown.display.ink else _GRID)
        overlay.draw_ruler(self._shown.gestures)

    def _new_overlay(self) -> TableOverlay:
        return TableOverlay(self.services.panels, self.scene, self.cell_size)

    def _choose_ground(self) -> None:
        self.scene = self._shown.scene
        if self._shown.display.ink:
            from thinwall.arcade.ink_ground import InkGround  # late, as reportlab is slow to import

            self.ground = InkGround(self.canvas.ctx, self.scene)
        else:
            self.ground = KnownGround(self.canvas.ctx, self.scene)

    def _area_between_bars(self) -> Box:
        return self.area


def _middle_of(first: int, past: int, focus: int, in_view: float) -> float:
    """Return the middle of a range; or if it does not fit, the place in it nearest to `focus`."""
    if past - first <= in_view:
        return (first + past) / 2
    return min(max(focus, first + in_view / 2), past - in_view / 2)
