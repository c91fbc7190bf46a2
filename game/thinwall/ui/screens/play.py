"""Walking through a level."""

import time
from math import floor
from typing import TYPE_CHECKING

import arcade

from thinwall.art.tiles import TILE
from thinwall.geometry.grid import Direction
from thinwall.play.guides import Guide, Tour, door_at, route_through
from thinwall.play.steering import Steering
from thinwall.play.walk import Move
from thinwall.ui.journey import Visit
from thinwall.ui.keys import Action, Meaning
from thinwall.ui.layers.minimap import draw_minimap, minimap_place
from thinwall.ui.layers.world import World
from thinwall.ui.screens.cards import summary_card
from thinwall.ui.screens.screen import Screen
from thinwall.ui.sounds import sound_of

if TYPE_CHECKING:
    from thinwall.ui.game import Game

_KEYS = "Arrows  walk      R  new level      Tab  style      M  map      T  tour      F1  help"
_GUIDED_PACE = 14  # cells a second
_MOST_ZOOM = 8


class PlayScreen(Screen):
    def __init__(self, game: "Game", visit: Visit) -> None:
        super().__init__(game, visit.source)
        self.walk = visit.walk
        self.world = World(game.canvas, self.walk)
        self.steering = Steering(self.walk.can_move)
        self.guide: Guide | None = None
        self._steps_due = 0.0
        self._drawn = False

    def start_tour(self) -> None:
        self.steering.stop()
        self.guide = Tour(self.walk)

    @property
    def busy(self) -> bool:
        return super().busy or self.guide is not None

    # Input

    def press(self, meaning: Meaning | None) -> bool:
        self._announce()
        was_touring, self.guide = isinstance(self.guide, Tour), None
        if was_touring:
            self.game.hud.say("Tour stopped")
        return was_touring or super().press(meaning)

    def act(self, action: Action) -> bool:
        if action is Action.TAKE and self.walk.on_stairs:
            self.game.sounds.play("stairs")
            self.game.show(summary_card(self.game, self, self.walk))
        elif action is Action.TAKE and self.walk.level.gate_at(self.walk.position):
            self._moved(self.walk.take_gate())
        elif action in (Action.ZOOM_IN, Action.ZOOM_OUT):
            wanted = self._zoom() + (1 if action is Action.ZOOM_IN else -1)
            self.game.zoom_change = min(max(wanted, 1), _MOST_ZOOM) - self._natural_zoom()
        else:
            return False
        return True

    def go(self, direction: Direction) -> None:
        self._moved(self.walk.move(direction))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        hud, level = self.game.hud, self.walk.level
        if hud.covers(x, y) or minimap_place(self.window, hud, level).point_in_rect((x, y)):
            return
        across, down = (pixels / TILE for pixels in self.game.canvas.pixel_at(x, y))
        door = door_at(self.walk, across, down)
        cell = floor(across), floor(down)
        if not door and cell == self.walk.position:
            self.press(Action.TAKE)
        elif route := route_through(self.walk, door) if door else self.walk.route_to(cell):
            self.guide = Guide(self.walk, route)

    def on_deactivate(self) -> None:
        super().on_deactivate()
        if not isinstance(self.guide, Tour):
            self.guide = None

    # Time

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self.game.window.hidden:
            self._announce()
        if self.guide and self._drawn:
            self._be_guided(self.guide, delta_time)
        self.world.update(delta_time)

    def on_draw(self) -> None:
        game, walk = self.game, self.walk
        self.world.draw(self._zoom(), game.view, self.guide)
        draw_minimap(game.canvas, game.hud, self.world.knowledge, walk)
        status = f"Rooms  {walk.rooms}      Secrets  {walk.secrets}      Steps  {walk.steps}"
        game.hud.draw(self.source, status, _KEYS, self._prompt())
        self._announce()

    def _announce(self) -> None:
        """Trace the level once: when it is first drawn, or played without being drawn."""
        if not self._drawn:
            self._drawn = True
            self.game.trace.level(self.walk)

    def _be_guided(self, guide: Guide, seconds: float) -> None:
        hurried = self.game.quit_after_tour and isinstance(guide, Tour)
        pace = max(70, 4 * len(self.walk.level.rooms)) if hurried else _GUIDED_PACE
        self._steps_due = self._steps_due % 1 + pace * min(seconds, 0.1)
        deadline = time.perf_counter() + 0.05
        while guide.route and self._steps_due >= 1 and time.perf_counter() < deadline:
            self._steps_due -= 1
            self._moved(guide.advance())
        if guide.route:
            return
        self.guide = None
        if isinstance(guide, Tour):
            self.game.trace.toured(self.walk)
            self.game.toured = guide.complete
            self.game.hud.say(f"Tour over: {self.walk.rooms} rooms, {self.walk.secrets} secrets")
            if hurried:
                self.world.settle()
                arcade.exit()

    def _moved(self, move: Move) -> None:
        self.game.trace.move(self.walk, move)
        self.game.sounds.play(sound_of(move, self.walk.steps))
        self.world.moved(move)
        if isinstance(self.guide, Tour):
            return  # its own line stays up
        if move.treasure:
            self.game.hud.say(f"Treasure! That makes {self.walk.treasures}.")
        elif move.opened and move.opened.kind == "secret":
            self.game.hud.say("A secret room!")

    def _prompt(self) -> str:
        if isinstance(self.guide, Tour):
            return f"Touring: {self.walk.rooms} rooms ticked off. Any key stops it."
        if self.walk.on_stairs:
            return "Stairs down. Press Enter."
        return "A gate. Press Enter." if self.walk.level.gate_at(self.walk.position) else ""

    def _natural_zoom(self) -> int:
        return max(1, round(self.window.height / 360))

    def _zoom(self) -> int:
        return max(1, self._natural_zoom() + self.game.zoom_change)
