"""Walking through a level."""

import time
from math import floor

from thinwall.art.tiles import TILE
from thinwall.common.wording import shortened
from thinwall.geometry.grid import Direction
from thinwall.play.guides import Guide, Tour, door_at, route_through
from thinwall.play.journey import Visit
from thinwall.play.news import keys_held, news_of, why_shut
from thinwall.play.steering import Steering
from thinwall.play.walk import Move
from thinwall.ui.keys import Action, Meaning
from thinwall.ui.layers.minimap import draw_minimap, minimap_place
from thinwall.ui.layers.world import World
from thinwall.ui.look import Look
from thinwall.ui.screens.cards import summary_card
from thinwall.ui.screens.screen import Kit, Message, Push, Screen, Toured
from thinwall.ui.sounds import sound_of

_KEYS = "Arrows  walk      R  new level      Tab  style      M  map      T  tour      F1  help"
_GUIDED_PACE = 14  # cells a second


class PlayScreen(Screen):
    def __init__(self, kit: Kit, visit: Visit, hurried: bool = False) -> None:
        """A `hurried` tour goes as fast as it can be drawn."""
        super().__init__(kit)
        self.visit, self.walk, self._hurried = visit, visit.walk, hurried
        self.world = World(kit.canvas, self.walk)
        self.steering = Steering(self.walk.can_move)
        self.guide: Guide | None = None
        self._steps_due = 0.0
        self._drawn = False
        if words := " ".join(self.walk.level.shortfalls) or self.walk.level.title:
            kit.hud.say(shortened(words, 300), seconds=8 if self.walk.level.shortfalls else 3)

    def start_tour(self) -> None:
        self.steering.stop()
        self.guide = Tour(self.walk)

    @property
    def busy(self) -> bool:
        return super().busy or self.guide is not None

    # Input

    def press(self, meaning: Meaning | None) -> Message:
        self._announce()
        was_touring, self.guide = isinstance(self.guide, Tour), None
        if was_touring:
            self.kit.hud.say("Tour stopped")
        return None if was_touring else super().press(meaning)

    def act(self, action: Action) -> Message:
        if action is Action.TAKE and self.walk.on_stairs:
            self.kit.sounds.play("stairs")
            return Push(summary_card(self.kit, self.visit))
        if action is Action.TAKE and self.walk.level.gate_at(self.walk.position):
            self._moved(self.walk.take_gate())
            return None
        return action

    def go(self, direction: Direction) -> None:
        self._moved(self.walk.move(direction))

    def click(self, x: float, y: float) -> Message:
        hud, level = self.kit.hud, self.walk.level
        if hud.covers(x, y) or minimap_place(self.kit.window, hud, level).point_in_rect((x, y)):
            return None
        across, down = (pixels / TILE for pixels in self.kit.canvas.pixel_at(x, y))
        door = door_at(self.walk, across, down)
        cell = floor(across), floor(down)
        if not door and cell == self.walk.position:
            return self.press(Action.TAKE)
        if route := route_through(self.walk, door) if door else self.walk.route_to(cell):
            self.guide = Guide(self.walk, route)
        return None

    def lost_focus(self) -> None:
        super().lost_focus()
        if not isinstance(self.guide, Tour):
            self.guide = None

    # Time

    def update(self, seconds: float) -> Message:
        super().update(seconds)
        if self.kit.window.hidden:
            self._announce()
        message = self._be_guided(self.guide, seconds) if self.guide and self._drawn else None
        self.world.update(seconds)
        return message

    def draw(self, look: Look) -> None:
        kit, walk = self.kit, self.walk
        self.world.draw(look.zoom(kit.window.height), look.view, self.guide)
        draw_minimap(kit.canvas, kit.hud, self.world.knowledge, walk)
        status = f"Rooms  {walk.rooms}      Secrets  {walk.secrets}      Steps  {walk.steps}"
        status = keys_held(walk) + status
        kit.hud.draw(self.visit.source, status, _KEYS, self._prompt())
        self._announce()

    def _announce(self) -> None:
        """Trace the level once: when it is first drawn, or played without being drawn."""
        if not self._drawn:
            self._drawn = True
            self.kit.trace.level(self.walk)

    def _be_guided(self, guide: Guide, seconds: float) -> Message:
        hurried = self._hurried and isinstance(guide, Tour)
        pace = max(70, 4 * len(self.walk.level.rooms)) if hurried else _GUIDED_PACE
        self._steps_due = self._steps_due % 1 + pace * min(seconds, 0.1)
        deadline = time.perf_counter() + 0.05
        while guide.route and self._steps_due >= 1 and time.perf_counter() < deadline:
            self._steps_due -= 1
            self._moved(guide.advance())
        if guide.route:
            return None
        self.guide = None
        if not isinstance(guide, Tour):
            return None
        self.kit.trace.toured(self.walk)
        self.kit.hud.say(f"Tour over: {self.walk.rooms} rooms, {self.walk.secrets} secrets")
        if hurried:
            self.world.settle()
        return Toured(guide.complete)

    def _moved(self, move: Move) -> None:
        self.kit.trace.move(self.walk, move)
        self.kit.sounds.play(sound_of(move, self.walk))
        self.world.moved(move)
        if isinstance(self.guide, Tour):
            return  # its own line stays up
        if words := news_of(move, self.walk):
            self.kit.hud.say(words)

    def _prompt(self) -> str:
        if isinstance(self.guide, Tour):
            return f"Touring: {self.walk.rooms} rooms ticked off. Any key stops it."
        if self.walk.on_stairs:
            return "Stairs down. Press Enter."
        if gate := self.walk.level.gate_at(self.walk.position):
            return why_shut(gate, self.walk) or "A gate. Press Enter."
        return ""
