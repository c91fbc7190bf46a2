"""Keeping the work and proving it after each stroke, in another process so that no frame waits."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from thinwall.common.errors import MachineError, ThinwallError
from thinwall.editor import work_files
from thinwall.editor.document import Document, File
from thinwall.editor.level_change import LevelChange
from thinwall.editor.verdict import Verdict, verdict_on
from thinwall.editor.work_files import Claim
from thinwall.level.level import Level
from thinwall.system.workers import Worker

_NICENESS = 10  # so that on few cores, frames come before the proof

_Mark = tuple[int, bool]
"""A document's state, and whether it was unsaved."""


class _Task(NamedTuple):
    change: LevelChange
    """The difference from the level of the task before."""
    file: File | None
    unsaved: bool


class WorkSaver:
    def __init__(self, document: Document, claim: Claim) -> None:
        self._document = document
        self._claim = claim
        self._is_discarded = False
        self._worker: Worker[_Task | None, tuple[Verdict, str] | None] | None = None
        self._sent: Level | None = None
        """The level that the worker has."""
        self._waiting = False
        self._given: _Mark | None = None
        self._judged: _Mark | None = None
        self.verdict: Verdict | None = None
        """The latest verdict. It is about an earlier state while `busy`."""
        self.trouble = ""
        """Why the work could not be kept, if it could not."""

    @property
    def busy(self) -> bool:
        """Return whether the document has changed since the worker last judged and kept it."""
        return self._judged != self._state_and_unsaved

    def update(self) -> None:
        """Take the worker's verdict and send it any new state, without waiting. Call each frame."""
        try:
            if self._worker and self._waiting and self._worker.done:
                self._waiting = False
                if result := self._worker.result():
                    (self.verdict, self.trouble), self._judged = result, self._given
        except MachineError as error:
            self.trouble = str(error)
            self._stop_worker()
        if not self._worker:
            self._worker = Worker(_Prover(self._claim.path))
            self._sent = None
            self._worker.give(None)
            self._waiting = True
        elif self.busy and not self._waiting:
            document = self._document
            change = LevelChange.between(self._sent, document.level)
            self._worker.give(_Task(change, document.file, document.unsaved))
            self._sent = document.level
            self._given = self._state_and_unsaved
            self._waiting = True

    def keep_now(self) -> bool:
        """Keep the work as it stands, and wait for the disk. Return whether that could be done."""
        if (self.busy or self.trouble) and not self._is_discarded:
            self._stop_worker()
            document = self._document
            self.trouble = _keep(self._claim.path, document.level, document.file, document.unsaved)
        return not (self.trouble and self._document.unsaved)

    def discard(self) -> None:
        """Throw the unsaved work away, as the user has said to."""
        self._stop_worker()
        work_files.discard(self._claim.path)
        self._is_discarded, self.trouble = True, ""

    def close(self) -> None:
        """Keep the work now, stop the worker, and release the claim on the work's file."""
        self.keep_now()
        self._stop_worker()
        self._claim.release()

    @property
    def _state_and_unsaved(self) -> _Mark:
        return self._document.state, self._document.unsaved

    def _stop_worker(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None


class _Prover:
    """The worker's side. Its first task is None, and its answer to that says that it is ready."""

    def __init__(self, kept_at: Path) -> None:
        self._kept_at = kept_at
        self._level: Level | None = None

    def __call__(self, task: _Task | None) -> tuple[Verdict, str] | None:
        if task is None:
            if sys.platform != "win32":  # which already favours the window in front
                os.nice(_NICENESS)
            return None
        self._level = task.change.applied_to(self._level)
        trouble = _keep(self._kept_at, self._level, task.file, task.unsaved)
        return verdict_on(self._level), trouble


def _keep(kept_at: Path, level: Level, file: File | None, unsaved: bool) -> str:
    """Write the work to `kept_at` if `unsaved`, else delete it. Return an error message or ""."""
    try:
        if unsaved:
            work_files.keep(kept_at, level, file)
        else:
            work_files.discard(kept_at)
    except ThinwallError as error:
        return str(error)
    return ""
