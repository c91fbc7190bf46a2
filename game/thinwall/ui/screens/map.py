"""The whole level, with the secrets that have not been found left out."""

import arcade

from thinwall.art.scene import Scene
from thinwall.art.tiles import TILE, Placement, Tile, player_tile
from thinwall.geometry.grid import Direction
from thinwall.play.journey import Visit
from thinwall.ui.keys import Action
from thinwall.ui.layers.hud import GOLD, PANEL
from thinwall.ui.layers.sprites import SpriteLayer
from thinwall.ui.look import Look
from thinwall.ui.screens.overview import Overview
from thinwall.ui.screens.screen import Kit, Message, Pop

_KEYS = "Arrows or drag  pan      + -  zoom      V  view      B  building      M  close"
_PAN = 64  # pixels a step


class MapScreen(Overview):
    def __init__(self, kit: Kit, visit: Visit) -> None:
        self.walk = walk = visit.walk
        super().__init__(kit, visit.source, Scene(walk.level, "mapped", walk.opened, walk.taken))
        self._marks = SpriteLayer(self.scene.atlas)
        self._look_for_player = True

    def act(self, action: Action) -> Message:
        if action in (Action.MAP, Action.BACK):
            return Pop()
        if action is Action.ZOOM_IN and self._look_for_player:
            self._look_for_player, self.middle = False, self.walk.position
        return super().act(action)

    def go(self, direction: Direction) -> None:
        self.pan(direction[0] * _PAN, direction[1] * _PAN)

    def pan(self, across: float, down: float) -> None:
        self._look_for_player = False
        super().pan(across, down)

    def draw(self, look: Look) -> None:
        self.draw_overview(look)
        level = self.walk.level
        self.kit.hud.draw(self.source, f"The whole map, {level.width}x{level.height}", _KEYS)

    def draw_marks(self) -> None:
        """The stairs and the player, at full size however small the map is."""
        walk, marks = self.walk, []
        for tile, cell in (
            (Tile.STAIRS, walk.level.exit),
            (player_tile(walk.facing, 0), walk.position),
        ):
            x, y = (round((part + 0.5) * self.cell_size) for part in cell)
            arcade.draw_circle_filled(x, y, TILE * 0.7, PANEL)
            arcade.draw_circle_outline(x, y, TILE * 0.7, GOLD, 2)
            marks.append(Placement(tile, x - TILE // 2, y - TILE // 2))
        self._marks.show(marks)
        self._marks.draw()
