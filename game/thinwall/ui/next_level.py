"""The level that R will give, made and drawn a little at a time while this one is played."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from thinwall.play.game import Game
from thinwall.play.source import Source
from thinwall.ui.layers.world import World
from thinwall.ui.look import Look
from thinwall.ui.screens.screen import Services

_SLICE = 0.002  # seconds of each frame
_MOST_CELLS = 128 * 128  # a larger level would slow too many frames, and hold too much memory


class Ready(NamedTuple):
    game: Game
    world: World


class NextLevel:
    def __init__(self, services: Services, current: Source, look: Callable[[], Look]) -> None:
        self._services, self._look = services, look
        self.source = current.fresh()
        self.ready: Ready | None = None
        """A new game on the level and its picture, once the level has been made."""
        width, height = self.source.request.size
        self._slices = self._make_and_draw_in_slices() if width * height <= _MOST_CELLS else None

    @property
    def busy(self) -> bool:
        return self._slices is not None

    def work(self) -> None:
        """Do one frame's share of making and drawing the level."""
        if self._slices and not next(self._slices, False):
            self._slices = None

    def _make_and_draw_in_slices(self) -> Iterator[bool]:
        """Make a level into `ready` and draw it, yielding between slices. Swallow any error."""
        # Nobody has asked for this level yet. If it fails, R makes it again and says why.
        with suppress(Exception):
            pause_at = time.perf_counter() + _SLICE
            level = None
            for step in self.source.steps():
                level = step.level
                if time.perf_counter() > pause_at:
                    yield True
                    pause_at = time.perf_counter() + _SLICE
            assert level
            game = Game()
            visit = game.add(self.source, level)
            yield True
            self.ready = Ready(game, World(self._services.canvas, visit.walk, daylight=True))
            yield True
            while not self.ready.world.draw_ahead(self._services.hud.field, self._look(), _SLICE):
                yield True
