"""Walking through a level."""

import time
from functools import partial
from math import floor, inf

from thinwall.art.theme.sheet import TILE
from thinwall.common.wording import shortened
from thinwall.geometry.grid import Cell, Direction
from thinwall.level.editing.tools import leaves_nobody_stuck
from thinwall.level.rules.tools import Use
from thinwall.play.game import Game
from thinwall.play.messages import goal_of, message_for, prompt_for, why_stuck
from thinwall.play.score import gold_of
from thinwall.play.walking.advice import Advice, advice_for
from thinwall.play.walking.exploring import Explorer
from thinwall.play.walking.guides import Guide, Tour, route_to_point
from thinwall.play.walking.hints import Hints
from thinwall.play.walking.move import Move
from thinwall.play.walking.steering import Steering
from thinwall.play.walking.tunnels import along_slope, way_on
from thinwall.play.walking.weak_walls import leads_to_relic
from thinwall.ui.input.keys import Action, Meaning
from thinwall.ui.layers.minimap import minimap_box, minimap_cell_size
from thinwall.ui.layers.notices import Notices
from thinwall.ui.layers.world import World
from thinwall.ui.look import Look
from thinwall.ui.screens.cards import summary_card, victory_card
from thinwall.ui.screens.chest import chest_screen
from thinwall.ui.screens.ending import EndingScreen
from thinwall.ui.screens.screen import (
    Helped,
    Message,
    PushScreen,
    Screen,
    Services,
    TakeStairs,
    Toured,
)
from thinwall.ui.sounds import sound_name_for
from thinwall.ui.widgets.hud import KeyHints

_GUIDED_PACE, _HURRIED_PACE = 14, 500  # cells a second
_CHAMBER_KEYS = (Action.UNDO, "undo"), (Action.TAKE, "put back"), (Action.HINT, "hint")


class PlayScreen(Screen):
    keys: KeyHints = (
        ("Arrows", "walk"),
        (Action.MENU, "menu"),
        (Action.EXPLORE, "explore"),
        (Action.MAP, "map"),
        (Action.FRESH, "new"),
        (Action.HELP, "help"),
    )

    def __init__(
        self, services: Services, game: Game, hurried: bool = False, world: World | None = None
    ) -> None:
        """Set up play. A `hurried` tour runs as fast as it is drawn. `world` was drawn ahead."""
        super().__init__(services)
        self.game = game
        self.visit = game.here
        self._hurried = hurried
        self.walk = walk = self.visit.walk
        self.world = world or World(services.canvas, walk, daylight=self.visit.above is None)
        self.notices = Notices(services.panels, services.hud, walk, Hints(walk, game.told))
        self.steering = Steering(walk.can_move, partial(way_on, walk), partial(along_slope, walk))
        self.guide: Guide | None = None
        self.preview: list[Cell] = []
        """The route to where the pointer is."""
        self.advice: Advice | None = None
        self._steps_due = 0.0
        self.drawn = False
        self._steps_on_arrival = walk.steps
        self._room = walk.room.id
        self._local_message = (
            f"{shortened(walk.level.title, 80)}. {goal_of(self.visit.source, walk)}"
        )
        """A message about the place where it was given, which goes when the player moves on."""
        services.hud.say(self._local_message, seconds=8 if game.steps else inf)
        if not hurried:
            self.notices.hints.look()
        if walk.level.shortfalls and not self.visit.source.stage:
            services.hud.say(shortened(" ".join(walk.level.shortfalls), 300), seconds=8)

    def start_tour(self) -> None:
        self.steering.stop()
        self.guide = Tour(self.walk)
        self.world.moved(Move(moved=True, jumped=True))  # it puts the chambers back

    def travel(self, route: list[Cell]) -> None:
        """Start walking automatically along `route`, unless it is empty."""
        self.preview = []
        if route:
            self.guide = Guide(self.walk, route)

    @property
    def busy(self) -> bool:
        return super().busy or self.guide is not None

    @property
    def prompt(self) -> str:
        if isinstance(self.guide, Tour):
            return f"Touring: {self.walk.rooms} rooms ticked off. Any key stops it."
        return prompt_for(self.walk, can_climb=self._can_climb)

    @property
    def _can_climb(self) -> bool:
        """Return whether Enter may go up the stairs: not on arriving, when it would be a slip."""
        return self.visit.above is not None and self.walk.steps != self._steps_on_arrival

    def press(self, meaning: Meaning | None) -> Message:
        """Stop any automatic walking, and handle the key unless it ended a tour."""
        self._trace_level_once()
        was_touring = isinstance(self.guide, Tour)
        self.guide = None
        self.preview = []
        if was_touring:
            self.services.hud.say("Tour stopped")
        return None if was_touring else super().press(meaning)

    def act(self, action: Action) -> Message:
        """Explore, undo, hint, or do what Enter does here. Pass any other action on."""
        walk = self.walk
        if action is Action.EXPLORE:
            self.guide = Explorer(walk)
            if not self.guide.route:
                self.services.hud.say(why_stuck(walk))
        elif action is Action.UNDO:
            return self._show_move_if_any(walk.undo())
        elif action is Action.HINT:
            return self._give_hint()
        elif action is not Action.TAKE:
            return action
        elif walk.on_stairs:
            card = victory_card if walk.won else summary_card
            return PushScreen(card(self.services, self.game))
        elif walk.level.gate_at(walk.position):
            return self.moved(walk.take_gate())
        elif walk.position == walk.level.start and self.visit.above:
            if self._can_climb:
                return TakeStairs(down=False)
            self.services.hud.say("To go back up, step off these stairs and on again.")
        elif walk.offer:
            return self._open_chest()
        elif use := self._usable_tool:
            self._use_tool(use)
        elif walk.chamber:
            return self._show_move_if_any(walk.put_back())
        return None

    def _open_chest(self) -> Message:
        return PushScreen(
            chest_screen(
                self.services, self.walk.offer, lambda it: self.moved(self.walk.choose(it))
            )
        )

    def _use_tool(self, use: Use) -> None:
        """Use a tool and rebuild the world, or refuse if that could strand the player."""
        services, walk = self.services, self.walk
        if not leaves_nobody_stuck(walk.level, use):
            services.hud.say("That could leave you with no way back.")
            return
        walk.use_tool(use)
        services.trace.write("used", kind=use.tool, x=use.end[0], y=use.end[1])
        services.sounds.play("door" if use.gap else "secret")
        self.world = World(services.canvas, walk, daylight=self.visit.above is None)
        self.world.settle()

    def _show_move_if_any(self, move: Move) -> Message:
        return self.moved(move) if move.moved else None

    def _give_hint(self) -> Message:
        """Show the next push in the chamber, or play it if it is already showing."""
        shown = self.advice
        hud = self.services.hud
        self.advice = advice_for(self.walk)
        again = hud.keymap.name_of(Action.HINT)
        if not self.advice:
            hud.say(f"{again} gives a hint in a chamber that is still to be solved.")
        elif not self.advice.route and shown == self.advice:
            hud.forget()
            return self._show_move_if_any(self.walk.put_back())
        elif not self.advice.route:
            hud.say(f"It cannot be solved from here. {again} again puts it back.", seconds=5)
        elif shown == self.advice:
            hud.forget()
            self.travel(self.advice.route)
            self.walk.hinted.add(self.walk.room.id)
            return Helped(None)
        else:
            hud.say(f"{again} again plays this push, and marks the game as helped.", seconds=5)
        return None

    def go(self, direction: Direction) -> Message:
        """Step the player in a direction, and show the move."""
        return self.moved(self.walk.move(direction))

    def point(self, point: Cell | None) -> None:
        """Preview the route to the pointer, unless the player is already walking."""
        place = point and self._place_under(point)
        self.preview = route_to_point(self.walk, *place) if place and not self.busy else []

    def click(self, point: Cell) -> Message:
        """Walk to the point, open the map from the minimap, or press Enter on the player."""
        if (
            self.prompt
            and not self.services.hud.message
            and self.services.hud.message_box.holds(point)
        ):
            return self.press(Action.TAKE)
        if not (place := self._place_under(point)):
            on_minimap = minimap_box(self.services.hud, self.walk.level).holds(point)
            return self.press(Action.MAP) if on_minimap else super().click(point)
        route = route_to_point(self.walk, *place)
        self.travel(route)
        on_player = not route and tuple(map(floor, place)) == self.walk.position
        return self.press(Action.TAKE) if on_player else None

    def lost_focus(self) -> None:
        """Release held keys, and stop any automatic walk but a tour."""
        super().lost_focus()
        if not isinstance(self.guide, Tour):
            self.guide = None

    def _place_under(self, point: Cell) -> tuple[float, float] | None:
        """Return the place under a point of the window, in cells, or None if it is covered."""
        hud = self.services.hud
        if hud.covers(point) or minimap_box(hud, self.walk.level).holds(point):
            return None
        across, down = self.services.canvas.pixel_at(point)
        return across / TILE, down / TILE

    def update(self, seconds: float) -> Message:
        """Take the steps due from a held key or a guide, and advance animations and hints."""
        message = super().update(seconds)
        if self.services.window.hidden:
            self._trace_level_once()
        if self.guide and self.drawn:
            message = self._advance_along_guide(self.guide, seconds)
        self.world.update(seconds)
        if self._has_room_for_a_hint:
            self.notices.hints.update(min(seconds, 0.1))
        return message

    def draw(self, look: Look) -> None:
        services, walk = self.services, self.walk
        advised = self.advice.route if self.advice else []
        place = minimap_box(services.hud, walk.level)
        minimap = self.world.minimap(place.size, minimap_cell_size(services.hud))
        self.world.draw(services.hud.field, look, self.guide, self.preview, advised)
        services.canvas.show(minimap, place, None)
        self.notices.draw(self._has_room_for_a_hint)
        name = walk.room.name or walk.level.title
        gauge = walk.stakes.light / walk.stakes.full if walk.stakes else None
        services.hud.draw(self.visit.source, name, self._status, self._key_hints, gauge)
        self._trace_level_once()

    @property
    def _has_room_for_a_hint(self) -> bool:
        """Return whether no message or prompt is showing, as only one shows at a time."""
        return not self.services.hud.message and not self.prompt

    @property
    def _status(self) -> str:
        walk = self.walk
        parts = [f"Light {walk.stakes.light}"] if walk.stakes else []
        parts += [f"Gold {gold}"] if (gold := gold_of(self.game)) else []
        parts += f"Rooms {walk.rooms}", f"Secrets {walk.secrets}", f"Steps {walk.steps}"
        return "   ".join(parts)

    @property
    def _key_hints(self) -> KeyHints:
        walk = self.walk
        if not walk.chamber:
            return self.keys
        enter_is_taken = (
            walk.on_stairs or walk.level.gate_at(walk.position) or walk.offer or self._usable_tool
        )
        keys = (it for it in _CHAMBER_KEYS if it[0] is not Action.TAKE or not enter_is_taken)
        return *keys, *self.keys[1:]

    @property
    def _usable_tool(self) -> Use | None:
        """Return the use of a tool that Enter would make now, if any."""
        walk, use = self.walk, self.walk.use_ahead
        is_allowed = use and walk.inventory.has(use.tool) and not leads_to_relic(walk.level, use)
        return use if is_allowed else None

    def _trace_level_once(self) -> None:
        """Mark the level as drawn and write it to the trace, the first time that this is called."""
        if not self.drawn:
            self.drawn = True
            self.services.trace.level(self.walk)

    def _advance_along_guide(self, guide: Guide, seconds: float) -> Message:
        """Take the guide's steps that are due, and drop it at its end. A tour gives `Toured`."""
        hurried = self._hurried and isinstance(guide, Tour)
        pace = max(_HURRIED_PACE, 4 * len(self.walk.level.rooms)) if hurried else _GUIDED_PACE
        self._steps_due = self._steps_due % 1 + pace * min(seconds, 0.1)
        deadline = time.perf_counter() + 0.05
        while guide.route and self._steps_due >= 1 and time.perf_counter() < deadline:
            self._steps_due -= 1
            if message := self.moved(guide.advance()):
                self.guide = None
                return message
        if guide.route:
            return None
        self.guide = None
        if guide.why_stopped:
            self.services.hud.say(guide.why_stopped)
        if not isinstance(guide, Tour):
            self.services.trace.write("stopped", x=self.walk.position[0], y=self.walk.position[1])
            return None
        self.services.trace.toured(self.walk)
        self.services.hud.say(f"Tour over: {self.walk.rooms} rooms, {self.walk.secrets} secrets")
        if hurried:
            self.world.settle()
        return Toured(guide.complete)

    def moved(self, move: Move) -> Message:
        """Show a move with its sound, messages and hints. Return any screen that it opens."""
        services, walk, notices = self.services, self.walk, self.notices
        services.trace.move(walk, move)
        services.sounds.play(sound_name_for(move, walk))
        self.world.moved(move)
        if move.moved:
            self.advice = None
        if move.pushed:  # each push takes a press of its own
            self.steering.stop()
        if move.moved and self.game.steps == 1 and services.hud.message:  # the goal has been read
            services.hud.say(services.hud.message)
        if move.moved and walk.room.id != self._room:
            self._enter_room(move)
        if isinstance(self.guide, Tour):
            return None  # its own line stays up
        if not move.moved and self.prompt:  # it shows only while there is no message
            services.hud.forget()
        if words := message_for(move, walk):
            services.hud.say(words, seconds=7 if move.found else 3)
        if notices.hints.look():
            services.sounds.play("hint")
        if any(thing.traits.wins for thing in move.took):
            return PushScreen(EndingScreen(services, self.world, victory_card(services, self.game)))
        return self._open_chest() if move.took and walk.offer else None

    def _enter_room(self, move: Move) -> None:
        """Drop the message about the room before, and say what a user has written of a new one."""
        hud, room = self.services.hud, self.walk.room
        self._room = room.id
        if hud.message.startswith(self._local_message):
            hud.forget()
        if move.entered and room.description and "description" not in room.generated_parts:
            self._local_message = shortened(room.description, 200)
            hud.say(self._local_message, seconds=6)
