"""The folder of saved games: listing, opening and writing them."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec
from platformdirs import user_data_path

from thinwall.common.errors import NewerFile, ThinwallError, Unreadable
from thinwall.formats.level_file import MAX_LEVEL_BYTES
from thinwall.formats.level_file import reading as level_file
from thinwall.level.level import Level
from thinwall.play.game import Game, Visit
from thinwall.play.history import Bookmark
from thinwall.play.saves.game_file import NEWER, GameFile, Summary, encoded, parsed, restored
from thinwall.play.score import Best
from thinwall.system.files import read_text, replace_durably, set_aside
from thinwall.version import GENERATOR_VERSION

_GAME = "game.json"
_UNPLAYED_KEPT = 5  # games in which no step was taken, as when R is pressed again and again


@dataclass
class Slot:
    """Where one game is kept, and what was last put there."""

    folder: Path | None = None
    text: str = ""
    levels: dict[Visit, tuple[str, bytes | bytearray]] = field(default_factory=dict)
    """The name and the contents of each level's file."""
    as_opened: bytes = b""
    """The game as encoded just after opening. `text` may list the same things in another order."""

    trail: list[Bookmark] = field(default_factory=list)

    def encoded(self, game: Game) -> bytes:
        names = {visit: name for visit, (name, _) in self.levels.items()}
        return encoded(game, names, self.trail)


class Listed(NamedTuple):
    folder: Path
    when: datetime
    summary: Summary


class SavedGames:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_data_path("thinwall", appauthor=False) / "games"

    def folders(self) -> list[tuple[Path, float]]:
        """Return each game's folder and the time when it was saved, the latest first."""
        found = []
        with suppress(OSError):
            for folder in self.folder.iterdir():
                with suppress(OSError):
                    found.append((folder, (folder / _GAME).stat().st_mtime))
        return sorted(found, key=lambda game: (game[1], game[0]), reverse=True)

    def recent(self) -> tuple[list[Listed], list[str]]:
        """List the games, latest first, and a message per bad one. Set damaged ones aside."""
        games, troubles = [], []
        for folder, when in self.folders():
            try:
                games.append(Listed(folder, datetime.fromtimestamp(when), _read_summary(folder)))
            except ThinwallError as error:
                troubles.append(str(self._refuse_game(folder, error)))
        return games, troubles

    def best_scores(self, calm: bool) -> dict[str, Best]:
        """Return the best score of each seed's won expeditions, `calm` or not, the latest first."""
        best: dict[str, Best] = {}
        for folder, _ in self.folders():
            with suppress(ThinwallError):
                game = _read_summary(folder)
                if game.won and game.stage and game.score and game.calm == calm:
                    seed = game.first_seed
                    own = Best(not game.helped, game.score)
                    best[seed] = max(own, best.get(seed, own))
        return best

    def open(self, folder: Path) -> tuple[Game, Slot]:
        """Load a game and its slot. If it will not open, raise, and set it aside if damaged."""
        try:
            text = _read_saved_file(folder / _GAME)
            file = parsed(text, GameFile)
            files = [(entry.level, _read_saved_file(folder / entry.level)) for entry in file.visits]
            game = restored(file, [_parse_level(text, name) for name, text in files])
        except ThinwallError as error:
            raise self._refuse_game(folder, error) from None
        levels = ((name, text.encode()) for name, text in files)
        slot = Slot(folder, text, dict(zip(game.visits, levels, strict=True)))
        slot.trail = file.trail
        slot.as_opened = slot.encoded(game)
        return game, slot

    def write(self, slot: Slot, text: bytes, levels: list[tuple[str, bytes | bytearray]]) -> None:
        """Save a game in its slot: levels first, so that game.json never names a missing one."""
        if new := not self.holds(slot):  # such as when another window has played on in it
            slot.folder = self.folder / f"{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(3).hex()}"
            slot.folder.mkdir(parents=True)
        assert slot.folder
        if text == slot.as_opened and not new:
            (slot.folder / _GAME).touch()  # it is the latest game now
            return
        try:
            for name, data in levels:
                if not (slot.folder / name).exists():
                    replace_durably(slot.folder / name, data)
            replace_durably(slot.folder / _GAME, text)
        except OSError:
            if new:
                shutil.rmtree(slot.folder, ignore_errors=True)
            raise
        slot.text = text.decode()
        slot.as_opened = b""
        if new:
            self._delete_old_unplayed_games()

    def holds(self, slot: Slot) -> bool:
        """Tell whether a slot's game on disk is still the one that was last read or written."""
        with suppress(ThinwallError):
            return slot.folder is not None and _read_saved_file(slot.folder / _GAME) == slot.text
        return False

    def _delete_old_unplayed_games(self) -> None:
        """Delete the games in which no step was taken, but for the latest `_UNPLAYED_KEPT`."""
        unplayed = []
        for folder, _ in self.folders():
            with suppress(ThinwallError):
                if not _read_summary(folder).steps:
                    unplayed.append(folder)
        for folder in unplayed[_UNPLAYED_KEPT:]:
            shutil.rmtree(folder, ignore_errors=True)

    def _refuse_game(self, folder: Path, error: ThinwallError) -> ThinwallError:
        """Return the error for a game that will not open, and set it aside if it is damaged."""
        if isinstance(error, NewerFile | Unreadable):
            return ThinwallError(f"A saved game cannot be opened. {error}")
        kept = set_aside(folder, self.folder.with_name("damaged"))
        return ThinwallError(f"A saved game is damaged, and is kept in {kept}. {error}")


def _read_saved_file(path: Path) -> str:
    return read_text(path, "saved game", MAX_LEVEL_BYTES)


def _parse_level(text: str, name: str) -> Level:
    """Parse a saved level. Raise `NewerFile` if it fails and a later generator made it."""
    try:
        return level_file.parsed(text, name)
    except ThinwallError:
        # A later generator may use terrain, and rules, that this release does not know.
        with suppress(msgspec.DecodeError, RecursionError):
            if msgspec.json.decode(text, type=_GeneratorField).generator > GENERATOR_VERSION:
                raise NewerFile(NEWER) from None
        raise


class _GeneratorField(msgspec.Struct):
    generator: int


def _read_summary(folder: Path) -> Summary:
    return parsed(_read_saved_file(folder / _GAME), Summary)
