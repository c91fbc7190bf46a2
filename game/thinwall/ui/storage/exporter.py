"""Exporting from the window. It runs in another process, as a thread would stall the frames."""

from collections import deque
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import counted, shortened
from thinwall.formats.level_file.writing import lines
from thinwall.play.game import Visit
from thinwall.play.trace import Trace
from thinwall.ui.storage.documents import documents, keep
from thinwall.ui.widgets.hud import Hud

if TYPE_CHECKING:
    from thinwall.play.exporting import Order
    from thinwall.system.workers import Gauge, Worker


def command_for(visit: Visit) -> str:
    """Return a command that opens exactly this level, writing it to a file if no options do."""
    from thinwall.formats.bundle import file_name_for

    source, level = visit.source, visit.level
    if not source.command_gives(level):
        path = keep(f"{file_name_for(level)}.json", b"".join(lines(level)))
        source = replace(source, stored=(path, level))
    return source.command()


class Exporter:
    """Writes a bundle for each level that is asked for, one at a time, and says how it goes."""

    def __init__(self, hud: Hud, trace: Trace) -> None:
        self._hud, self._trace = hud, trace
        self.queue: deque[Order] = deque()
        """The first order is the one being written."""
        self._worker: Worker[Order, Path] | None = None
        self._gauge: Gauge | None = None
        self._last_result = self._told = ""

    def ask(self, order: "Order") -> None:
        """Queue an export, unless the same one is queued already, and show the progress."""
        if not any(order.level is it.level and order[1:] == it[1:] for it in self.queue):
            self.queue.append(order)
            self._running_worker()
        self._show_progress()

    def update(self) -> None:
        """Start the next export or collect a finished one, and show the progress."""
        if self.queue and self._running_worker().done:
            try:
                self._show_progress(f"Exported to {self._wait_for_first_export()}")
            except ThinwallError as error:
                self._show_progress(str(error))
        elif self.queue and self._hud.message in ("", self._told):
            self._show_progress(self._last_result)

    def finish(self) -> None:
        """Wait for every queued export and print where it went, once the window has closed."""
        while self.queue:
            print("Finishing an export...", flush=True)
            print(f"Exported to {self._wait_for_first_export()}")

    def _wait_for_first_export(self) -> Path:
        """Wait for the first export, take it off the queue, and return its folder."""
        with self._running_worker() as worker:
            self._worker = None
            self.queue.popleft()
            folder = worker.result()
        self._trace.write("exported", folder=str(folder))
        return folder

    def _running_worker(self) -> "Worker[Order, Path]":
        """Return the worker, starting one on the first queued export if there is none."""
        if not self._worker:
            from thinwall.play.exporting import export  # late, so that the game starts sooner
            from thinwall.system.workers import Gauge, Worker

            self._gauge = Gauge()
            self._worker = Worker(partial(export, documents(), self._gauge))
            self._worker.give_once_started(self.queue[0])
        return self._worker

    def _show_progress(self, message: str = "") -> None:
        """Show the queue's progress, under `message` about the export that has just finished."""
        told = [shortened(message, 300)] if message else []
        if self.queue:
            done = self._gauge.shared.value if self._gauge and self._worker else 0
            levels = counted(len(self.queue), "more level" if message else "level")
            told.append(f"Exporting {levels}... {done:.0%}")
        self._last_result = message
        self._told = "\n".join(told)
        self._hud.say(self._told, seconds=inf if self.queue else 12)
