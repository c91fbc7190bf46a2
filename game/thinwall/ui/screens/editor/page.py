"""The level in ink, as its page will print. Another process draws it."""

from PIL import Image

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import shortened
from thinwall.editor.page import page_of
from thinwall.geometry.grid import Box, Cell
from thinwall.level.level import Level
from thinwall.system.workers import Worker
from thinwall.ui.input.keys import Action
from thinwall.ui.look import Look
from thinwall.ui.screens.rows import CLOSING
from thinwall.ui.screens.screen import Message, PopScreen, Screen, Services


class PageScreen(Screen):
    def __init__(self, services: Services, level: Level) -> None:
        super().__init__(services)
        self._level, self._gm, self._waiting = level, True, False
        self.pages: dict[bool, Image.Image] = {}
        """The pages drawn so far, by whether each is the game master's."""
        self._worker = Worker(page_of)
        self._drawing = self._gm

    @property
    def busy(self) -> bool:
        return self._gm not in self.pages

    @property
    def prompt(self) -> str:
        other = "players'" if self._gm else "game master's"
        return "Drawing..." if self.busy else f"Esc goes back. A click shows the {other} page."

    def act(self, action: Action) -> Message:
        """Switch between the game master's page and the players', or close the preview."""
        if action in (Action.TAKE, Action.PLAY):
            self._gm = not self._gm
        return PopScreen() if action in CLOSING else None

    def click(self, point: Cell) -> Message:
        """Switch between the game master's page and the players', wherever the click is."""
        return self.act(Action.TAKE)

    def update(self, seconds: float) -> Message:
        """Collect a drawn page from the worker and ask for a missing one. Close on an error."""
        if self._waiting and self._worker.done:
            try:
                self.pages[self._drawing], self._waiting = self._worker.result(), False
            except ThinwallError as error:
                self.services.hud.say(shortened(str(error), 300), seconds=8)
                return PopScreen()
        if self.busy and not self._waiting:
            self._drawing = self._gm
            self._waiting = True
            self._worker.give_once_started((self._level, self._gm, self.services.window.size))
        return None

    def close(self) -> None:
        self._worker.close()

    def draw(self, look: Look) -> None:
        services = self.services
        services.canvas.use_window()
        services.window.clear(color=(40, 36, 48))
        if page := self.pages.get(self._gm):
            width, height = services.window.size
            height -= 2 * services.hud.bar + services.hud.margin * 2
            fit = min(width / page.width, height / page.height)
            size = max(1, int(page.width * fit)), max(1, int(page.height * fit))
            left, top = (width - size[0]) // 2, (height - size[1]) // 2
            texture = services.canvas.texture(
                "page", (id(page), self, size), lambda: page.resize(size, Image.Resampling.LANCZOS)
            )
            services.canvas.show(texture, Box(left, top, left + size[0], top + size[1]), None)
