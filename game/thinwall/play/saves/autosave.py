"""Saving as the game goes, without holding up a frame.

A thread that runs Python would fight the window for the interpreter. So levels are turned into
bytes between frames, a slice at a time, and a thread only waits for the disk.
"""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Thread
from weakref import WeakKeyDictionary
from zlib import crc32

from thinwall.play.game import Game
from thinwall.play.history import Bookmark, Stop
from thinwall.play.saves.game_file import lines_to_store
from thinwall.play.saves.saved_games import SavedGames, Slot

_SLICE, _PAUSE = 0.002, 0.3  # seconds: of work in a frame, and between two saves


class Autosave:
    def __init__(self, saved_games: SavedGames) -> None:
        self.saved_games = saved_games
        self._slots: WeakKeyDictionary[Game, Slot] = WeakKeyDictionary()
        self._waiting: dict[Game, Sequence[Stop | Bookmark]] = {}
        """The games that have changed since they were saved, the latest last, and their trails."""
        self._job: Iterator[None] | None = None
        self._writer: Thread | None = None
        self._rest_until = 0.0
        self._failed: WeakKeyDictionary[Game, bool] = WeakKeyDictionary()
        self.trouble = ""
        """Why the last save failed, if it did."""

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or (self._writer is not None and self._writer.is_alive())

    def open(self, folder: Path) -> Game:
        """Open a saved game, or return the same `Game` if this window has been playing it."""
        for game, slot in self._slots.items():
            if slot.folder == folder and (game in self._waiting or self.saved_games.holds(slot)):
                return game
        game, self._slots[game] = self.saved_games.open(folder)
        return game

    def trail_of(self, game: Game) -> list[Bookmark]:
        slot = self._slots[game]
        assert slot.folder
        return [Bookmark(name or slot.folder.name, visit) for name, visit in slot.trail]

    def changed(self, game: Game, trail: Sequence[Stop | Bookmark] = ()) -> None:
        """Queue a game to be saved, and drop other queued games in which no step was taken."""
        if unplayed := [it for it in self._waiting if not it.steps and it is not game]:
            self._job = None
        for waiting in (game, *unplayed):
            self._waiting.pop(waiting, None)
        self._waiting[game] = trail

    def work(self) -> None:
        """Spend a short slice of time on saving the queued games. Call this once a frame."""
        now = time.perf_counter()
        if (
            not self._waiting
            or now < self._rest_until
            or (self._writer and self._writer.is_alive())
        ):
            return
        self._job = self._job or self._save_in_slices(next(iter(self._waiting)))
        for _ in self._job:
            if time.perf_counter() > now + _SLICE:
                return
        self._job = None
        self._rest_until = now + _PAUSE

    def finish(self) -> None:
        """Save all queued games now, and try each failed save once more."""
        self._job = None
        self._wait_for_disk()
        for game in dict.fromkeys([*self._failed, *self._waiting]):
            for _ in self._save_in_slices(game):
                pass
            self._wait_for_disk()

    def _wait_for_disk(self) -> None:
        if self._writer and self._writer.ident:
            self._writer.join()

    def _bookmarks(self, own: Game) -> Iterator[Bookmark]:
        """Yield a game's trail as bookmarks, without the games left too soon to be saved."""
        own_folder = self._slots[own].folder
        for stop in self._waiting[own]:
            if isinstance(stop, Bookmark):
                yield (
                    stop._replace(folder="")
                    if own_folder and stop.folder == own_folder.name
                    else stop
                )
            elif stop.game is own:
                yield Bookmark("", own.visits.index(stop.visit))
            elif (slot := self._slots.get(stop.game)) and slot.folder:
                yield Bookmark(slot.folder.name, stop.game.visits.index(stop.visit))

    def _save_in_slices(self, game: Game) -> Iterator[None]:
        """Encode a game, yielding as it goes, and then start a thread that writes it."""
        slot = self._slots.setdefault(game, Slot())
        for visit in game.visits:
            if visit not in slot.levels:
                data = bytearray()
                check = 0
                for line in lines_to_store(visit):
                    data += line
                    check = crc32(line, check)
                    yield
                slot.levels[visit] = f"level-{len(slot.levels) + 1}-{check:08x}.json", data
        if game in self._waiting:
            slot.trail = list(self._bookmarks(game))
        text = slot.encoded(game)
        levels = list(slot.levels.values())

        def write() -> None:
            try:
                self.saved_games.write(slot, text, levels)
                self._failed.pop(game, None)
                self.trouble = ""
            except OSError as error:
                self._failed[game] = True
                self.trouble = (
                    f"This game cannot be saved in {self.saved_games.folder}: {error.strerror}."
                )

        self._writer = Thread(target=write)
        self._writer.start()
        self._waiting.pop(game, None)
