"""A progress bar, while a large level is made a slice at a time between frames."""

import time
from collections.abc import Callable, Iterator

from thinwall.common.errors import ThinwallError
from thinwall.geometry.grid import Box
from thinwall.level.editing.steps import Step
from thinwall.play.source import Source
from thinwall.ui.input.keys import Action
from thinwall.ui.look import Look
from thinwall.ui.screens.screen import Message, PopScreen, Refused, Screen, Services
from thinwall.ui.widgets.lettering import EDGE, GOLD

_SLICE = 0.04  # seconds
_LEFT_TO_THE_APP = Action.FRESH, Action.STYLE, Action.FULL_SCREEN, Action.MUTE


class LoadingScreen(Screen):
    def __init__(
        self,
        services: Services,
        source: Source,
        steps: Iterator[Step],
        then: Callable[[list[Step]], Message],
        keep_steps: bool,
    ) -> None:
        """Set up the bar. `then` will get all the steps if `keep_steps`, and else only the last."""
        super().__init__(services)
        self.source = source
        self._steps, self._then, self._keep_steps = steps, then, keep_steps
        self._done: list[Step] = []

    def work(self, until: float) -> Message:
        """Take steps until the time `until`. If they end or fail, return a `PopScreen`."""
        try:
            for step in self._steps:
                if not self._keep_steps:
                    self._done.clear()
                self._done.append(step)
                if time.perf_counter() > until and not step.level:
                    return None
        except ThinwallError as error:
            return PopScreen(Refused(error))
        return PopScreen(self._then(self._done))

    @property
    def busy(self) -> bool:
        return True

    @property
    def prompt(self) -> str:
        return self._done[-1].caption

    def act(self, action: Action) -> Message:
        """Give up waiting on Esc, and pass on the few actions that the app may take."""
        if action in (Action.CLOSE, Action.BACK):
            return PopScreen()
        return action if action in _LEFT_TO_THE_APP else None

    def update(self, seconds: float) -> Message:
        """Take one frame's share of the steps. If they end or fail, return a `PopScreen`."""
        return self.work(until=time.perf_counter() + _SLICE)

    def draw(self, look: Look) -> None:
        services = self.services
        width, height = self.services.window.size
        step = self._done[-1]
        services.canvas.use_window()
        services.window.clear()
        for share, colour in ((1, EDGE), (step.progress, GOLD)):
            right = round(width / 4 + width / 2 * share)
            services.panels.fill(Box(width // 4, height // 2 - 4, right, height // 2 + 4), colour)
        services.hud.draw(
            self.source, "", f"Digging {step.progress:.0%}", [(Action.CLOSE, "cancel")]
        )
