"""Walking the level that is being edited. Nothing of the walk is saved."""

from dataclasses import replace

from thinwall.common.wording import counted
from thinwall.generation.origin import request_of
from thinwall.geometry.grid import Cell
from thinwall.level.level import Level
from thinwall.level.model.kinds import FITTINGS, PASSAGES, THINGS, WEAK_WALL
from thinwall.play.game import Game
from thinwall.play.source import Source
from thinwall.play.walking.move import Move
from thinwall.ui.input.keys import Action
from thinwall.ui.screens.play import PlayScreen
from thinwall.ui.screens.screen import Helped, Message, PopScreen, Services

_FOR_THE_APP = Action.ZOOM_IN, Action.ZOOM_OUT, Action.MUTE, Action.FULL_SCREEN, Action.VIEW


class TrialScreen(PlayScreen):
    keys = ((Action.CLOSE, "back to the editor"), ("Arrows", "walk"), (Action.EXPLORE, "explore"))

    def __init__(self, services: Services, level: Level, cell: Cell) -> None:
        """Begin a walk of the level at `cell`, by moving the stairs up there."""
        game = Game()
        game.add(Source(request_of(level)), replace(level, start=cell, shortfalls=()))
        game.told.update(
            [*PASSAGES, *FITTINGS, *THINGS, WEAK_WALL.name]
        )  # whoever made the level needs no hints
        super().__init__(services, game)
        services.hud.forget()

    def act(self, action: Action) -> Message:
        """Handle a key as in play, but go back to the editor on Esc or at the stairs."""
        if action in (Action.CLOSE, Action.BACK, Action.MENU):
            return PopScreen()
        if action is Action.TAKE and self.walk.on_stairs:
            return self._report_steps_and_close()
        if action in (Action.TAKE, Action.EXPLORE, Action.UNDO, Action.HINT):
            message = super().act(action)
            return None if isinstance(message, Helped) else message
        return action if action in _FOR_THE_APP else None

    def moved(self, move: Move) -> Message:
        """Show a move as in play, and end the trial if it has won the level."""
        message = super().moved(move)
        return self._report_steps_and_close() if self.walk.won else message

    def _report_steps_and_close(self) -> Message:
        self.services.hud.say(
            f"You reached the end in {counted(self.walk.steps, 'step')}.", seconds=5
        )
        return PopScreen()
