"""Watching a level being built."""

from typing import TYPE_CHECKING

import arcade

from thinwall.art.scene import Scene
from thinwall.cavern.steps import Replay, Step
from thinwall.geometry.grid import Box, Direction
from thinwall.geometry.patch import Patch
from thinwall.ui.journey import Visit
from thinwall.ui.keys import Action
from thinwall.ui.layers.hud import GOLD
from thinwall.ui.screens.overview import Overview

if TYPE_CHECKING:
    from thinwall.ui.game import Game

_KEYS = "Left Right  step      Up Down  skip      Space  play      + -  zoom      B  close"
_STEPS_A_SECOND, _LONGEST_SECONDS = 2, 40


class BuildScreen(Overview):
    def __init__(self, game: "Game", visit: Visit, steps: list[Step]) -> None:
        level = visit.walk.level
        super().__init__(game, visit.source, Scene(level), reserved=2 * game.hud.bar)
        self.replay = Replay(steps, level.width, level.height)
        self.playing = True
        self._steps_due = 0.0
        self._latest: Box | None = None
        self._seek(1)

    def act(self, action: Action) -> bool:
        if action in (Action.BUILD, Action.BACK):
            self.game.resume()
        elif action in (Action.PLAY, Action.TAKE):
            self.playing = not self.playing
            if self.replay.done == len(self.replay.steps):
                self._seek(1)
        else:
            return super().act(action)
        return True

    def go(self, direction: Direction) -> None:
        self.playing = False
        skip = max(2, len(self.replay.steps) // 10)
        self._seek(self.replay.done + direction[0] + direction[1] * skip)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self.playing:
            pace = max(_STEPS_A_SECOND, len(self.replay.steps) / _LONGEST_SECONDS)
            due, self._steps_due = divmod(self._steps_due + pace * min(delta_time, 0.1), 1)
            if due:
                self._seek(self.replay.done + int(due))

    def on_draw(self) -> None:
        self.draw_overview()
        hud, done, total = self.game.hud, self.replay.done, len(self.replay.steps)
        status = f"{'Playing' if self.playing else 'Paused'}      Step  {done}/{total}"
        hud.draw(self.source, status, _KEYS, self.replay.caption)
        arcade.draw_lbwh_rectangle_filled(0, hud.bar, self.window.width * done / total, 3, GOLD)

    def draw_marks(self) -> None:
        """A frame around what the latest step changed."""
        if self._latest:
            left, top, right, bottom = self._latest.times(self.cell_size).grown(6)
            arcade.draw_lrbt_rectangle_outline(left, right, top, bottom, GOLD, 2)

    def _seek(self, done: int) -> None:
        was_finished = self.scene.finished
        for step in self.replay.seek(max(1, done)):
            self.ground.changed(step.touched)
        self.scene.layout = self.replay.layout()
        if self.scene.finished != was_finished:
            self.ground.all_changed()
        touched = Patch.of(self.replay.steps[self.replay.done - 1].touched)
        self._latest = touched.box if touched and not self.scene.finished else None
        self.playing = self.playing and not self.scene.finished
