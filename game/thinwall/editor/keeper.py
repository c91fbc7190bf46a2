"""Keeping the work and proving it after each stroke, in another process so that no frame waits."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from thinwall.common.errors import MachineError, ThinwallError
from thinwall.editor import work_files
from thinwall.editor.document import Document, File
from thinwall.editor.verdict import Verdict, verdict_on
from thinwall.level.level import Level
from thinwall.system.workers import Worker


class _Task(NamedTuple):
    level: Level
    file: File | None
    unsaved: bool
    kept_at: Path


_NICENESS = 10  # so that on few cores, frames come before the proof

_Mark = tuple[int, bool]
"""A document's state, and whether it was unsaved."""


class Keeper:
    def __init__(self, document: Document, kept_at: Path) -> None:
        self._document, self._kept_at = document, kept_at
        self._worker: Worker[_Task | None, tuple[Verdict, str] | None] | None = None
        self._waiting = False
        self._given: _Mark | None = None
        self._judged: _Mark | None = None
        self.verdict: Verdict | None = None
        """The latest. It is of an earlier state while `busy`."""
        self.trouble = ""
        """Why the work could not be kept, if it could not."""

    @property
    def busy(self) -> bool:
        return self._judged != self._mark

    def update(self) -> None:
        """Call it once a frame. It never waits: the worker is given work only when it is ready."""
        try:
            if self._worker and self._waiting and self._worker.done:
                self._waiting = False
                if result := self._worker.result():
                    (self.verdict, self.trouble), self._judged = result, self._given
        except MachineError as error:
            self.trouble = str(error)
            self._dismiss()
        if not self._worker:
            self._worker, self._waiting = Worker(_keep_and_prove), True
            self._worker.give(None)
        elif self.busy and not self._waiting:
            self._given, self._waiting = self._mark, True
            self._worker.give(self._task)

    def close(self) -> None:
        """Keep the work as it stands now."""
        self._dismiss()
        if self.busy or self.trouble:
            self.trouble = _keep(self._task)

    @property
    def _mark(self) -> _Mark:
        return self._document.state, self._document.unsaved

    @property
    def _task(self) -> _Task:
        document = self._document
        return _Task(document.level, document.file, document.unsaved, self._kept_at)

    def _dismiss(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None


def _keep_and_prove(task: _Task | None) -> tuple[Verdict, str] | None:
    if task is None:
        if sys.platform != "win32":  # which already favours the window in front
            os.nice(_NICENESS)
        return None
    trouble = _keep(task)
    return verdict_on(task.level), trouble


def _keep(task: _Task) -> str:
    try:
        if task.unsaved:
            work_files.keep(task.kept_at, task.level, task.file)
        else:
            work_files.discard(task.kept_at)
    except ThinwallError as error:
        return str(error)
    return ""
