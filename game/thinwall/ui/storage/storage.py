"""Keeping the game and the settings on disk, and saying so when that cannot be done."""

import sys
from pathlib import Path

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import shortened
from thinwall.play.game import Game
from thinwall.play.history import History
from thinwall.play.saves.autosave import Autosave
from thinwall.play.saves.saved_games import SavedGames
from thinwall.play.trace import Trace
from thinwall.ui.storage.settings import Settings, SettingsFile
from thinwall.ui.widgets.hud import Hud

_SETTLING = 20  # frames, so that a dial is not written at every notch


class Storage:
    def __init__(self, hud: Hud, trace: Trace, keeps: bool) -> None:
        """Load the settings. Unless `keeps` is set, nothing is ever read or written."""
        self._hud, self._trace = hud, trace
        self.autosave = Autosave(SavedGames()) if keeps else None
        self._file = SettingsFile() if keeps else None
        self._errors: list[str] = []
        self._noted: object = None
        self._trouble, self._unsettled, self._saving = "", 0, False
        self.settings = Settings()
        try:
            self.settings = self._file.read() if self._file else Settings()
        except ThinwallError as error:
            self._errors.append(str(error))
        self._written = self.settings

    @property
    def busy(self) -> bool:
        return self._saving

    def last_history(self) -> History | None:
        """Return the history of the game played last, or None if there is none or it was won."""
        folders = self.autosave.saved_games.folders() if self.autosave else []
        game = self.load_game(folders[0][0]) if folders else None
        if not self.autosave or not game or game.won:
            return None
        history = History(self.autosave.trail_of(game))
        history.arrive(game, game.here)
        return history

    def game_named(self, name: str) -> Game | None:
        """Load the saved game whose folder has this name, or return None."""
        folders = self.autosave.saved_games.folders() if self.autosave else []
        return next((self.load_game(folder) for folder, _ in folders if folder.name == name), None)

    def load_game(self, folder: Path) -> Game | None:
        """Load a saved game, or return None and queue the error to be shown."""
        try:
            return self.autosave.open(folder) if self.autosave else None
        except ThinwallError as error:
            self._errors.append(str(error))
            return None

    def note(self, history: History) -> None:
        """Queue the current game for saving, if it has changed."""
        game = history.game
        walk = game.here.walk
        carried = tuple(game.inventory.finds)
        progress = game.here, walk.steps, walk.state, carried, game.helped, len(game.told)
        if self.autosave and progress != self._noted:
            self._noted, self._saving = progress, True
            self.autosave.changed(game, history.trail)

    def update(self, history: History) -> None:
        """Do one frame's share of saving the game and the settings, and show any errors."""
        self.note(history)
        if self.autosave:
            self.autosave.work()
            if self._saving and not self.autosave.busy:
                self._saving = False
                if not self.autosave.trouble:
                    self._trace.write("saved")
            if self.autosave.trouble != self._trouble:
                self._trouble = self.autosave.trouble
                if self._trouble:
                    self._errors.append(f"{self._trouble} You can play on.")
        self._unsettled = self._unsettled + 1 if self.settings != self._written else 0
        if self._unsettled > _SETTLING:
            self._write_settings()
        if self._errors:
            self._hud.say("\n".join(shortened(line, 400) for line in self._errors), seconds=15)
            self._print_pending_errors()

    def finish(self, history: History) -> None:
        """Save the game and the settings now, and print any errors to stderr."""
        if self.autosave and history.stops:
            self.note(history)
            self.autosave.finish()
            if self.autosave.trouble not in ("", self._trouble):
                self._errors.append(self.autosave.trouble)
            self._trouble = self.autosave.trouble
        self._write_settings()
        self._print_pending_errors()

    def _write_settings(self) -> None:
        """Write the settings if they have changed. Queue any error, and do not try again."""
        if self._file and self.settings != self._written:
            self._written = self.settings
            try:
                self._file.write(self.settings)
            except ThinwallError as error:
                self._errors.append(str(error))

    def _print_pending_errors(self) -> None:
        while self._errors:
            print(f"thinwall: {self._errors.pop(0)}", file=sys.stderr)
