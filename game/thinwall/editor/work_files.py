"""Unsaved work, kept in the user's data folder as it goes, so that nothing can lose it.

Each open editor has a file of its own there, and holds a lock on it, which ends with its process.
"""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from thinwall.common.errors import NewerFile, ThinwallError
from thinwall.editor.document import File
from thinwall.formats.level_file import MAX_LEVEL_BYTES, loads_to_mend, text_of
from thinwall.level.level import Level
from thinwall.system.files import read_bytes, replace_durably, writing

_VERSION = 1


class _Entry(msgspec.Struct):
    format: Literal["thinwall-work"]
    version: int
    title: str
    path: bytes | None
    """The path of the level's own file, if it has one."""
    digest: str
    level: msgspec.Raw


class Work(NamedTuple):
    kept_at: Path
    when: datetime
    title: str
    file: File | None

    def level(self) -> Level:
        """Read the kept level from its file, whether or not it is playable."""
        return loads_to_mend(bytes(_read_entry(self.kept_at).level).decode(), self.kept_at)[0]


def folder() -> Path:
    return user_data_path("thinwall", appauthor=False) / "work"


class Claim:
    """The file in which one editor keeps its work. No other editor takes it up meanwhile."""

    def __init__(self, path: Path | None = None) -> None:
        """Claim the file of some kept work, or else a new one."""
        self.path = path or folder() / f"{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(4).hex()}.json"
        self._lock = FileLock(self.path.with_suffix(".lock"), blocking=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise InUse("That work is open in another editor.") from None
        except OSError:
            pass  # nor can work be kept there, and keeping it will say why

    def release(self) -> None:
        self._lock.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


class InUse(ThinwallError):
    """Another editor has the work open."""


def keep(place: Path, level: Level, file: File | None) -> None:
    """Write a level's unsaved work durably to `place`, noting the `file` that it belongs to."""
    entry = _Entry(
        format="thinwall-work",
        version=_VERSION,
        title=level.title,
        path=os.fsencode(file.path) if file else None,
        digest=file.digest if file else "",
        level=msgspec.Raw(text_of(level)),
    )
    with writing(place):
        place.parent.mkdir(parents=True, exist_ok=True)
        replace_durably(place, msgspec.json.encode(entry))


def discard(place: Path) -> None:
    with writing(place):
        place.unlink(missing_ok=True)


def unsaved_work() -> list[Work]:
    """Return all the kept work, latest first. A file that cannot be read is skipped, and left."""
    found = []
    for place in folder().glob("*.json"):
        with suppress(ThinwallError, OSError):
            entry = _read_entry(place)
            when = datetime.fromtimestamp(place.stat().st_mtime)
            file = File(Path(os.fsdecode(entry.path)), entry.digest) if entry.path else None
            found.append(Work(place, when, entry.title, file))
    return sorted(found, key=lambda work: work.when, reverse=True)


def _read_entry(place: Path) -> _Entry:
    try:
        entry = msgspec.json.decode(
            read_bytes(place, "level file", 2 * MAX_LEVEL_BYTES), type=_Entry
        )
    except (msgspec.DecodeError, RecursionError):
        raise ThinwallError(f"{place} is damaged.") from None
    if entry.version > _VERSION:
        raise NewerFile(f"A newer Thinwall wrote {place}.")
    return entry
