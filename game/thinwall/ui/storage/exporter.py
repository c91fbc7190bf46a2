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
    """A command that gives exactly this level. If no options do, it is first written to a file."""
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
        """The first is being written."""
        self._worker: Worker[Order, Path] | None = None
        self._gauge: Gauge | None = None
        self._messages = self._told = ""

    def ask(self, order: "Order") -> None:
        if not any(order.level is it.level and order[1:] == it[1:] for it in self.queue):
            self.queue.append(order)
            self._work()
        self._tell()

    def update(self) -> None:
        if self.queue and self._work().done:
            try:
                self._tell(f"Exported to {self._finish_one()}")
            except ThinwallError as error:
                self._tell(str(error))
        elif self.queue and self._hud.message in ("", self._told):
            self._tell(self._messages)

    def finish(self) -> None:
        """Wait for them all, once the window has closed."""
        while self.queue:
            print("Finishing an export...", flush=True)
            print(f"Exported to {self._finish_one()}")

    def _finish_one(self) -> Path:
        with self._work() as worker:
            self._worker = None
            self.queue.popleft()
            folder = worker.result()
        self._trace.write("exported", folder=str(folder))
        return folder

    def _work(self) -> "Worker[Order, Path]":
        if not self._worker:
            from thinwall.play.exporting import export  # late, so that the game starts sooner
            from thinwall.system.workers import Gauge, Worker

            self._gauge = Gauge()
            self._worker = Worker(partial(export, documents(), self._gauge))
            self._worker.give_once_started(self.queue[0])
        return self._worker

    def _tell(self, message: str = "") -> None:
        """`message` is of the one just finished. It stays up for as long as others are waiting."""
        told = [shortened(message, 300)] if message else []
        if self.queue:
            done = self._gauge.shared.value if self._gauge and self._worker else 0
            levels = counted(len(self.queue), "more level" if message else "level")
            told.append(f"Exporting {levels}... {done:.0%}")
        self._messages = message
        self._told = "\n".join(told)
        self._hud.say(self._told, seconds=inf if self.queue else 12)
