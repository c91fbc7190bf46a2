"""Exporting from the window. It runs in another process, as a thread would stall the frames."""

from collections import deque
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_documents_path

from thinwall.cavern.level import Level

if TYPE_CHECKING:
    from thinwall.system.workers import Worker


class Exporter:
    """Writes a bundle for each level that is asked for, one at a time."""

    def __init__(self) -> None:
        self.queue: deque[Level] = deque()
        """The first is being written."""
        self._worker: Worker[Level, Path] | None = None

    def ask(self, level: Level) -> None:
        if not any(level is waiting for waiting in self.queue):
            self.queue.append(level)
            self._work()

    @property
    def done(self) -> bool:
        """Whether `finish_one` would return at once."""
        return bool(self.queue) and self._work().done

    def finish_one(self) -> Path:
        """Wait for the first in the queue, and return its folder."""
        with self._work() as worker:
            self._worker = None
            self.queue.popleft()
            return worker.result()

    def _work(self) -> "Worker[Level, Path]":
        if not self._worker:
            from thinwall.formats.bundle import write_bundle  # late, so that the game starts sooner
            from thinwall.system.workers import Worker

            self._worker = Worker(partial(write_bundle, parent=user_documents_path() / "Thinwall"))
            self._worker.give(replace(self.queue[0]))  # without what it has cached, it is smaller
        return self._worker
