"""Watching a level being built."""

import arcade

from thinwall.art.scene import Scene
from thinwall.cavern.steps import Replay, Step
from thinwall.geometry.grid import Box, Direction
from thinwall.geometry.region import Region
from thinwall.play.journey import Visit
from thinwall.ui.keys import Action
from thinwall.ui.layers.hud import GOLD
from thinwall.ui.look import Look
from thinwall.ui.screens.overview import Overview
from thinwall.ui.screens.screen import Kit, Message, Pop

_KEYS = "Left Right  step      Up Down  skip      Space  play      + -  zoom      B  close"
_STEPS_A_SECOND, _LONGEST_SECONDS = 2, 40


class BuildScreen(Overview):
    def __init__(self, kit: Kit, visit: Visit, steps: list[Step]) -> None:
        level = visit.walk.level
        super().__init__(kit, visit.source, Scene(level), reserved=2 * kit.hud.bar)
        self.replay = Replay(steps, level.width, level.height)
        self.playing = True
        self._steps_due = 0.0
        self._latest: Box | None = None
        self._seek(1)

    def act(self, action: Action) -> Message:
        if action in (Action.BUILD, Action.BACK):
            return Pop()
        if action in (Action.PLAY, Action.TAKE):
            self.playing = not self.playing
            if self.replay.finished:
                self._seek(1)
        else:
            return super().act(action)
        return None

    def go(self, direction: Direction) -> None:
        self.playing = False
        skip = max(2, len(self.replay.steps) // 10)
        self._seek(self.replay.done + direction[0] + direction[1] * skip)

    def update(self, seconds: float) -> Message:
        super().update(seconds)
        if self.playing:
            pace = max(_STEPS_A_SECOND, len(self.replay.steps) / _LONGEST_SECONDS)
            due, self._steps_due = divmod(self._steps_due + pace * min(seconds, 0.1), 1)
            if due:
                self._seek(self.replay.done + int(due))
        return None

    def draw(self, look: Look) -> None:
        self.draw_overview(look)
        hud, done, total = self.kit.hud, self.replay.done, len(self.replay.steps)
        status = f"{'Playing' if self.playing else 'Paused'}      Step  {done}/{total}"
        hud.draw(self.source, status, _KEYS, self.replay.caption)
        arcade.draw_lbwh_rectangle_filled(0, hud.bar, self.kit.window.width * done / total, 3, GOLD)

    def draw_marks(self) -> None:
        """A frame around what the latest step changed."""
        if self._latest:
            left, top, right, bottom = self._latest.times(self.cell_size).grown(6)
            arcade.draw_lrbt_rectangle_outline(left, right, top, bottom, GOLD, 2)

    def _seek(self, done: int) -> None:
        was_finished = self.replay.finished
        for step in self.replay.seek(max(1, done)):
            self.ground.changed(step.touched)
        self.scene.layout = self.replay.layout()
        if self.replay.finished != was_finished:
            self.ground.all_changed()
        touched = Region(self.replay.steps[self.replay.done - 1].touched)
        self._latest = touched.box if touched and not self.replay.finished else None
        self.playing = self.playing and not self.replay.finished
