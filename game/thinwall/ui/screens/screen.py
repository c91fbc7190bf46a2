"""What all screens have in common."""

import time
from typing import TYPE_CHECKING

import arcade

from thinwall.geometry.grid import Direction
from thinwall.play.steering import Steering
from thinwall.source import Source
from thinwall.ui.keys import Action, Meaning
from thinwall.ui.wheel import Wheel

if TYPE_CHECKING:
    from thinwall.ui.game import Game


class Screen(arcade.View):
    def __init__(self, game: "Game", source: Source) -> None:
        super().__init__(game.window)
        self.game, self.source = game, source
        self.steering = Steering(lambda direction: True)
        self._wheel = Wheel()

    @property
    def busy(self) -> bool:
        """Whether something is moving, or being worked on."""
        return self.steering.held

    def press(self, meaning: Meaning | None) -> bool:
        """Handle a key or a button. Returns False to leave it to the game."""
        if isinstance(meaning, Action):
            return self.act(meaning)
        if meaning and (direction := self.steering.press(meaning)):
            self.go(direction)
        return True

    def act(self, action: Action) -> bool:
        return False

    def go(self, direction: Direction) -> None:
        """A direction was pressed, or is being held."""

    def on_update(self, delta_time: float) -> None:
        if direction := self.steering.tick(delta_time):
            self.go(direction)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if step := self._wheel.roll(scroll_y, time.monotonic()):
            self.act(Action.ZOOM_IN if step > 0 else Action.ZOOM_OUT)

    def on_deactivate(self) -> None:
        self.steering.stop()

    def on_hide_view(self) -> None:
        self.steering.stop()
