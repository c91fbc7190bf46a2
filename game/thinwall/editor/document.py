"""The level being edited: its strokes, which undo one at a time, and the file that it came from."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple

from thinwall.common.errors import ThinwallError
from thinwall.editor.tidying import tidy_after
from thinwall.formats.level_file import MAX_LEVEL_BYTES, text_of, titled
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.level.editing.edits import SetRoom, SetTerrain, Transfer, cells_touched
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.level import Level
from thinwall.system.files import read_bytes, write_whole

_states = count(1)


class File(NamedTuple):
    path: Path
    digest: str
    """The hash of the file's contents when they were last read or written here."""


class ChangedMeanwhile(ThinwallError):
    """The file holds something that this document has not seen."""


class _Stroke(NamedTuple):
    state: int
    before: Reshaper
    after: Reshaper
    """The same draft, unless the stroke put another level in the place of the whole."""


class _NothingDone(Exception):
    pass


class Document:
    def __init__(self, level: Level, file: File | None = None, unsaved: bool = False) -> None:
        self.draft = Reshaper.of(level)
        self.file = file
        self._done: list[_Stroke] = []
        self._undone: list[_Stroke] = []
        self._saved = -1 if unsaved else 0

    @property
    def level(self) -> Level:
        return self.draft.level

    @property
    def level_to_print(self) -> Level:
        """Return the level, with the name that it was saved under if it has no title."""
        return titled(self.level, self.file.path) if self.file else self.level

    @property
    def state(self) -> int:
        """Return a number for the current version of the level. Undoing brings the old one back."""
        return self._done[-1].state if self._done else 0

    @property
    def unsaved(self) -> bool:
        return self.state != self._saved

    @contextmanager
    def stroke(self) -> Iterator[Reshaper]:
        """Yield the draft for edits that undo as one. A block that raises or is idle adds none."""
        draft = self.draft
        first = len(self.draft.log)
        with suppress(_NothingDone):
            with draft.change():
                yield draft
                if not any(map(_changes_anything, draft.log[first:])):
                    raise _NothingDone
                tidy_after(draft, draft.log[first:])
            self._record_stroke(draft)

    def replace(self, level: Level) -> None:
        """Put another level in the place of this one, as a stroke."""
        self._record_stroke(Reshaper.of(level))

    def _record_stroke(self, after: Reshaper) -> None:
        """Add a stroke to the undo list, drop all redos, and make `after` the draft."""
        self._done.append(_Stroke(next(_states), self.draft, after))
        self._undone.clear()
        self.draft = after

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        if self._done:
            stroke = self._done.pop()
            self._undone.append(stroke)
            self.draft = stroke.before
            if stroke.before is stroke.after:
                self.draft.undo()

    def redo(self) -> None:
        if self._undone:
            stroke = self._undone.pop()
            self._done.append(stroke)
            self.draft = stroke.after
            if stroke.before is stroke.after:
                self.draft.redo()

    def take_changes(self) -> set[Box]:
        """Return boxes round all that may look different since the last call, and clear the log."""
        boxes: set[Box] = set()
        rooms: set[int] = set()
        editable = self.draft.map
        for edit in self.draft.log:
            if isinstance(edit, Transfer | SetTerrain):
                boxes.update([edit.ground.box] if edit.ground else [])
            else:
                boxes.update(map(Box.at, cells_touched(edit)))
            if isinstance(edit, Transfer):
                rooms.update((edit.before, edit.after))
            elif isinstance(edit, SetRoom) and edit.after:
                rooms.add(edit.after.id)
        self.draft.log.clear()
        rooms.update(
            id for box in boxes for id in editable.owners(Region.filling(box.within(editable.box)))
        )
        # A hall's carpet runs its whole length, so a change anywhere in it may move that.
        halls = (editable.rooms[id] for id in rooms & editable.rooms.keys())
        return boxes | {room.ground.box for room in halls if room.shape == "rectangle"}

    def save(self, path: Path | None = None, anyway: bool = False) -> None:
        """Write the level, playable or not, to `path` or else to the document's own file.

        Unless `anyway`, a file that holds anything but what was last seen there is left alone.
        """
        path = path or (self.file and self.file.path)
        assert path
        if not anyway and path.exists() and File(path, digest_of(path)) != self.file:
            own = self.file and self.file.path == path
            raise ChangedMeanwhile(f"{path.name} {'has changed meanwhile' if own else 'exists'}.")
        data = text_of(self.level)
        write_whole({path: [data]}, force=anyway or path.exists())
        self.file, self._saved = File(path, sha256(data).hexdigest()), self.state


def digest_of(path: Path) -> str:
    """Read a level file, and return its SHA-256 in hex."""
    return sha256(read_bytes(path, "level file", MAX_LEVEL_BYTES)).hexdigest()


def _changes_anything(edit: object) -> bool:
    return bool(edit.ground) if isinstance(edit, Transfer | SetTerrain) else True
