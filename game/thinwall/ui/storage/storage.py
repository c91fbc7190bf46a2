"""Keeping the game and the settings on disk, and saying so when that cannot be done."""

import sys
from pathlib import Path

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import shortened
from thinwall.play.game import Adventure
from thinwall.play.history import Journey
from thinwall.play.saves.autosave import Saver
from thinwall.play.saves.saved_games import Shelf
from thinwall.play.trace import Trace
from thinwall.ui.storage.settings import Settings, SettingsFile
from thinwall.ui.widgets.hud import Hud

_SETTLING = 20  # frames, so that a dial is not written at every notch


class Keeper:
    def __init__(self, hud: Hud, trace: Trace, keeps: bool) -> None:
        """Unless it `keeps`, nothing is read or written."""
        self._hud, self._trace = hud, trace
        self.saver = Saver(Shelf()) if keeps else None
        self._file = SettingsFile() if keeps else None
        self._news: list[str] = []
        self._noted: object = None
        self._trouble, self._unsettled, self._saving = "", 0, False
        self.settings = Settings()
        try:
            self.settings = self._file.read() if self._file else Settings()
        except ThinwallError as error:
            self._news.append(str(error))
        self._written = self.settings

    @property
    def busy(self) -> bool:
        return self._saving

    def last_journey(self) -> Journey | None:
        """At the game played last, unless that has been won."""
        folders = self.saver.shelf.folders() if self.saver else []
        adventure = self.game_in(folders[0][0]) if folders else None
        if not self.saver or not adventure or adventure.won:
            return None
        journey = Journey(self.saver.trail_of(adventure))
        journey.arrive(adventure, adventure.here)
        return journey

    def game_named(self, name: str) -> Adventure | None:
        folders = self.saver.shelf.folders() if self.saver else []
        return next((self.game_in(folder) for folder, _ in folders if folder.name == name), None)

    def game_in(self, folder: Path) -> Adventure | None:
        try:
            return self.saver.open(folder) if self.saver else None
        except ThinwallError as error:
            self._news.append(str(error))
            return None

    def note(self, journey: Journey) -> None:
        """Have its game saved, if anything has happened in that."""
        adventure = journey.adventure
        walk = adventure.here.walk
        progress = adventure.here, walk.steps, walk.position, adventure.helped, len(adventure.told)
        if self.saver and progress != self._noted:
            self._noted, self._saving = progress, True
            self.saver.changed(adventure, journey.trail)

    def update(self, journey: Journey) -> None:
        """Call it once a frame."""
        self.note(journey)
        if self.saver:
            self.saver.work()
            if self._saving and not self.saver.busy:
                self._saving = False
                if not self.saver.trouble:
                    self._trace.write("saved")
            if self.saver.trouble != self._trouble:
                self._trouble = self.saver.trouble
                self._news += [f"{self._trouble} You can play on."] if self._trouble else []
        self._unsettled = self._unsettled + 1 if self.settings != self._written else 0
        if self._unsettled > _SETTLING:
            self._write_settings()
        if self._news:
            self._hud.say("\n".join(shortened(line, 400) for line in self._news), seconds=15)
            self._complain()

    def finish(self, journey: Journey) -> None:
        if self.saver and journey.stops:
            self.note(journey)
            self.saver.finish()
            self._news += (
                [self.saver.trouble] if self.saver.trouble not in ("", self._trouble) else []
            )
            self._trouble = self.saver.trouble
        self._write_settings()
        self._complain()

    def _write_settings(self) -> None:
        if self._file and self.settings != self._written:
            self._written = self.settings
            try:
                self._file.write(self.settings)
            except ThinwallError as error:
                self._news.append(str(error))

    def _complain(self) -> None:
        while self._news:
            print(f"thinwall: {self._news.pop(0)}", file=sys.stderr)
