"""A progress bar, while a large level is made a slice at a time between frames."""

import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import arcade

from thinwall.cavern.steps import Step
from thinwall.common.errors import ThinwallError
from thinwall.source import Source
from thinwall.ui.keys import Action
from thinwall.ui.layers.hud import EDGE, GOLD
from thinwall.ui.screens.screen import Screen

if TYPE_CHECKING:
    from thinwall.ui.game import Game

_SLICE = 0.04  # seconds


class LoadingScreen(Screen):
    def __init__(
        self,
        game: "Game",
        source: Source,
        steps: Iterator[Step],
        then: Callable[[list[Step]], None],
        keep_steps: bool,
    ) -> None:
        """`then` is given all the steps, or only the last unless `keep_steps`."""
        super().__init__(game, source)
        self._steps, self._then, self._keep_steps = steps, then, keep_steps
        self._done: list[Step] = []

    def work(self, until: float) -> bool:
        """Take steps until the clock says stop. Returns whether the work is over."""
        try:
            for step in self._steps:
                if not self._keep_steps:
                    self._done.clear()
                self._done.append(step)
                if time.perf_counter() > until and not step.level:
                    return False
        except ThinwallError as error:
            self.game.hud.say(str(error), seconds=8)
            self.game.resume()
        else:
            self._then(self._done)
        return True

    @property
    def busy(self) -> bool:
        return True

    def act(self, action: Action) -> bool:
        if action in (Action.CLOSE, Action.BACK):
            self.game.resume()
        return action not in (Action.FRESH, Action.STYLE, Action.FULL_SCREEN, Action.MUTE)

    def on_update(self, delta_time: float) -> None:
        self.work(until=time.perf_counter() + _SLICE)

    def on_draw(self) -> None:
        game, (width, height), step = self.game, self.window.size, self._done[-1]
        game.canvas.use_window()
        self.clear()
        for share, colour in ((1, EDGE), (step.progress, GOLD)):
            arcade.draw_lbwh_rectangle_filled(width / 4, height / 2, width / 2 * share, 8, colour)
        game.hud.draw(self.source, f"Digging  {step.progress:.0%}", "Esc  cancel", step.caption)
