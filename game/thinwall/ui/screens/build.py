"""Watching a level being built."""

import arcade

from thinwall.art.scene import Scene
from thinwall.geometry.grid import Box, Direction
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Replay, Step
from thinwall.play.game import Visit
from thinwall.ui.input.keys import Action
from thinwall.ui.look import Look
from thinwall.ui.screens.overview import Overview
from thinwall.ui.screens.screen import Message, PopScreen, Services
from thinwall.ui.widgets.lettering import GOLD

_KEYS = (
    (Action.BUILD, "close"),
    (Action.PLAY, "play"),
    ("← →", "step"),
    ("↑ ↓", "skip"),
    ("+ -", "zoom"),
)
_STEPS_A_SECOND, _LONGEST_SECONDS = 2, 40


class BuildScreen(Overview):
    def __init__(self, services: Services, visit: Visit, steps: list[Step]) -> None:
        level = visit.level
        super().__init__(services, Scene(level))
        self.source = visit.source
        self.replay = Replay(steps, level.width, level.height)
        self.playing = True
        self._steps_due = 0.0
        self._latest: Box | None = None
        self._go_to_step(1)

    def act(self, action: Action) -> Message:
        """Close the replay, or play or pause it."""
        if action in (Action.BUILD, Action.BACK):
            return PopScreen()
        if action in (Action.PLAY, Action.TAKE):
            self.playing = not self.playing
            if self.replay.finished:
                self._go_to_step(1)
        else:
            return super().act(action)
        return None

    @property
    def prompt(self) -> str:
        return self.replay.caption

    def go(self, direction: Direction) -> Message:
        """Pause, and skip one step for left or right, or a tenth of all for up or down."""
        self.playing = False
        skip = max(2, len(self.replay.steps) // 10)
        self._go_to_step(self.replay.done + direction[0] + direction[1] * skip)
        return None

    def update(self, seconds: float) -> Message:
        """Advance the replay while it plays, faster if it has many steps."""
        super().update(seconds)
        if self.playing:
            pace = max(_STEPS_A_SECOND, len(self.replay.steps) / _LONGEST_SECONDS)
            due, self._steps_due = divmod(self._steps_due + pace * min(seconds, 0.1), 1)
            if due:
                self._go_to_step(self.replay.done + int(due))
        return None

    def draw(self, look: Look) -> None:
        self.draw_overview(look)
        hud = self.services.hud
        done = self.replay.done
        total = len(self.replay.steps)
        status = f"{'Playing' if self.playing else 'Paused'}   Step {done}/{total}"
        hud.draw(self.source, self.scene.level.title, status, _KEYS)
        _, _, right, bottom = hud.field
        self.services.panels.fill(Box(0, bottom - 3, right * done // total, bottom), GOLD)

    def _map_area(self) -> Box:
        """Return the part of the window for the map, above the caption."""
        field = self.services.hud.field
        return field._replace(bottom=field.bottom - 2 * self.services.hud.bar)

    def draw_marks(self) -> None:
        """Draw a frame around what the latest step changed."""
        if self._latest:
            left, top, right, bottom = self._latest.times(self.cell_size).grown(6)
            arcade.draw_lrbt_rectangle_outline(left, right, top, bottom, GOLD, 2)

    def _go_to_step(self, done: int) -> None:
        """Seek the replay to `done` steps, at least one, and stop playing at the end."""
        was_finished = self.replay.finished
        for step in self.replay.seek(max(1, done)):
            self.ground.changed(step.touched)
        self.scene.layout = self.replay.layout()
        if self.replay.finished != was_finished:
            self.ground.all_changed()
        touched = Region(self.replay.steps[self.replay.done - 1].touched)
        self._latest = touched.box if touched and not self.replay.finished else None
        self.playing = self.playing and not self.replay.finished
