"""Keeping each evening in the user's data folder as it goes, so that nothing can lose it.

An evening's folder has evening.json, and a level file for each depth. A table that has it open
holds a lock on it, which ends with its process.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import accumulate
from pathlib import Path
from typing import Literal

import msgspec
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from thinwall.common.errors import NewerFile, ThinwallError, Unreadable
from thinwall.formats.json_fields import encode
from thinwall.formats.level_file import MAX_LEVEL_BYTES, load, text_of
from thinwall.geometry.grid import Cell
from thinwall.level.level import Level
from thinwall.system.files import read_bytes, replace_durably, set_aside, writing
from thinwall.table.evening import Evening
from thinwall.table.state import Moment
from thinwall.table.tokens import tokens_of

_VERSION = 1
_FILE = "evening.json"
_MOST_MOMENTS, _MOST_CELLS = 30, 60_000  # kept for undoing, as the file is written at each action


class Display(msgspec.Struct, frozen=True):
    """How the players' window shows the map."""

    ink: bool = False
    middle: Cell | None = None
    """At one inch a square, the grid corner in the middle. With None, the map fits the window."""


class _Version(msgspec.Struct):
    format: Literal["thinwall-evening"]
    version: int


class _File(_Version):
    now: Moment
    display: Display
    earlier: tuple[Moment, ...] = ()


class SavedEvening:
    """An evening, and the folder that it is kept in. No other table can open it meanwhile."""

    def __init__(self, folder: Path, level: Level | None = None) -> None:
        """Open the evening in `folder`, or begin one. `level` is the first level as it now is."""
        self._folder = folder
        self._lock = FileLock(folder.with_suffix(".lock"), blocking=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise ThinwallError("That evening is open at another table.") from None
        except OSError:
            pass  # nor can it be kept there, and keeping it will say why
        self.display, self.news = Display(), ""
        self._kept: object = None
        self._levels_kept = 0
        try:
            self.evening = self._open_or_begin(level)
        except ThinwallError:
            self.release()
            raise

    def keep(self) -> None:
        """Write whatever has changed, levels first. Raise `ThinwallError` if that fails."""
        now, levels = self.evening.now, self.evening.levels
        if self._kept == (now, self.display):
            return
        self._kept = now, self.display
        with writing(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            for number in range(self._levels_kept, len(levels)):
                replace_durably(self._level_file(number), text_of(levels[number]))
            self._levels_kept = len(levels)
            earlier = _latest_of(self.evening.earlier)
            file = _File("thinwall-evening", _VERSION, now, self.display, earlier)
            replace_durably(self._folder / _FILE, msgspec.json.encode(file))

    def release(self) -> None:
        self._lock.release()

    def _open_or_begin(self, level: Level | None) -> Evening:
        if level and not (self._folder / _FILE).exists():
            return Evening([level])
        try:
            return self._read(level)
        except (NewerFile, Unreadable):
            raise
        except ThinwallError as error:
            kept = set_aside(self._folder, self._folder.parent.with_name("damaged"))
            self.news = f"The last evening is damaged, and is kept in {kept}. {error}"
            if not level:
                raise ThinwallError(self.news) from None
            return Evening([level])

    def _read(self, edited: Level | None) -> Evening:
        data = read_bytes(self._folder / _FILE, "saved evening", MAX_LEVEL_BYTES)
        try:
            if msgspec.json.decode(data, type=_Version).version > _VERSION:
                raise NewerFile("A newer Thinwall kept that evening. Upgrade to go on with it.")
            file = msgspec.json.decode(data, type=_File)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ThinwallError(f"{error}.") from None
        history = [*file.earlier, file.now]
        if not all(0 <= moment.here < len(moment.depths) for moment in history):
            raise ThinwallError("It tells of a depth that it does not have.")
        deepest = max(len(moment.depths) for moment in history)
        levels = [load(self._level_file(number)) for number in range(deepest)]
        if edited:
            history, levels[0] = list(_carried_over(history, levels[0], edited)), edited
        self.display, self.news = file.display, "The evening is as you left it."
        return Evening(levels, history)

    def _level_file(self, number: int) -> Path:
        return self._folder / f"level-{number + 1}.json"


def _latest_of(moments: Sequence[Moment]) -> tuple[Moment, ...]:
    """Return the last moments, as many as are quick to write, and at least the very last."""
    latest = moments[-_MOST_MOMENTS:]
    cells = (sum(len(state.revealed) for state in moment.depths) for moment in reversed(latest))
    fitting = sum(total <= _MOST_CELLS for total in accumulate(cells))
    return tuple(latest[-max(1, fitting) :])


def _carried_over(history: Sequence[Moment], old: Level, new: Level) -> Iterator[Moment]:
    """Yield the moments for a first level as edited since, with the tokens that it now has."""
    before, after = ({it.identity: it for it in tokens_of(level)} for level in (old, new))
    added = [token for identity, token in after.items() if identity not in before]
    for moment in history:
        state, *below = moment.depths
        kept = (it for it in state.tokens if it.identity in after or it.identity not in before)
        # Rooms may have new numbers, and new ground must not be revealed for the rock that it was.
        rooms = map(old.room, state.uncovered & old.rooms_by_id.keys())
        uncovered = frozenset(new.owner(room.centre) for room in rooms) - {0}
        revealed = frozenset(filter(old.seat, state.revealed))
        state = state.but(tokens=(*added, *kept), uncovered=uncovered, revealed=revealed)
        yield Moment((state, *below), moment.here)


def evenings_folder() -> Path:
    return user_data_path("thinwall", appauthor=False) / "evenings"


def evening_on(level: Level) -> SavedEvening:
    """Open the evening that was kept for this level, even if it has been edited; or begin one."""
    origin = level.seed, level.box.size, level.generator, level.recipe or level.title
    return SavedEvening(evenings_folder() / sha256(encode(origin)).hexdigest()[:16], level)


def latest_evening() -> SavedEvening | None:
    """Open the evening that was played last, if there is one."""
    with suppress(OSError):
        if files := list(evenings_folder().glob(f"*/{_FILE}")):
            return SavedEvening(max(files, key=lambda file: file.stat().st_mtime).parent)
    return None
