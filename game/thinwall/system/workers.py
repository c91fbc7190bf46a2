"""Doing work in other processes, none of which outlives this one.

The standard pools will not do: they cannot stop a task that has begun, their workers wait for ever
if this process is killed, and one that is still starting prints a traceback on Ctrl-C.
"""

import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import get_context, resource_tracker
from threading import Thread
from typing import Any, Generic, TypeVar

from thinwall.common.errors import MachineError
from thinwall.system.stopping import SIGNALS, stop_on_signals, undoing, uninterrupted

Task = TypeVar("Task")
Result = TypeVar("Result")


class Worker(Generic[Task, Result], ExitStack):
    """A process that applies `work` to one task after another, until it is closed."""

    def __init__(self, work: Callable[[Task], Result]) -> None:
        super().__init__()
        self._has_started = False
        self._held_back: list[Task] = []
        context = get_context("spawn")
        (self._pipe, tasks), (lifeline, self._lifeline) = context.Pipe(), context.Pipe(False)
        self._process = context.Process(target=_serve, args=(work, tasks, lifeline), daemon=True)
        with uninterrupted(), _signals_blocked(), tasks, lifeline:
            self._process.start()
            self.enter_context(undoing(self._stop_process))

    def give(self, task: Task) -> None:
        """Send the worker a task. A large one fills the pipe, and may wait for it to start."""
        with suppress(OSError):  # it has died, which `result` will say
            self._pipe.send(task)

    def give_once_started(self, task: Task) -> None:
        """Send a task, or queue it for `done` or `result` to send once the worker is up."""
        if self._has_started:
            self.give(task)
        else:
            self._held_back.append(task)

    @property
    def done(self) -> bool:
        """Tell whether a result is ready or the worker died. Send held work once it starts."""
        try:
            if not self._has_started and self._pipe.poll():
                self._await_start()
            return self._has_started and self._pipe.poll()
        except (EOFError, OSError):
            return True

    def _await_start(self) -> None:
        """Wait until the worker has started, and then give it the work that was held back."""
        if not self._has_started:
            self._pipe.recv()
            self._has_started = True
            while self._held_back:
                self.give(self._held_back.pop(0))

    def result(self) -> Result:
        """Wait for the oldest task, and return its result or raise its error."""
        try:
            self._await_start()
            result: Result | Exception = self._pipe.recv()
        except (EOFError, OSError):
            raise MachineError("A worker process was killed. Is memory short?") from None
        if isinstance(result, Exception):
            raise result
        return result

    def _stop_process(self) -> None:
        """Close the pipes, which tells the process to end, and wait until it has."""
        self._lifeline.close()
        self._pipe.close()
        self._process.join()


class Gauge:
    """A number that a worker sets by calling this, and that its parent reads."""

    def __init__(self) -> None:
        self.shared = get_context("spawn").RawValue("d")

    def __call__(self, value: float) -> None:
        self.shared.value = value


def on_all_cores(work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Yield `work(task)` for each task in order, from a process per core. Read tasks lazily."""
    busy: deque[Worker[Task, Result]] = deque()
    with ExitStack() as workers:
        for task in tasks:
            if len(busy) < (os.cpu_count() or 1):
                worker = workers.enter_context(Worker(work))
            else:
                worker = busy.popleft()
                yield worker.result()
            worker.give(task)
            busy.append(worker)
        yield from (worker.result() for worker in busy)


def _serve(work: Callable[[Any], object], tasks: Any, lifeline: Any) -> None:
    """Run a worker process: apply `work` to each task received, and exit with the parent."""

    def stop_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    stop_on_signals(last_words=b"")
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, SIGNALS)
    Thread(target=stop_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        tasks.send("started")
        while True:
            task = tasks.recv()
            try:
                result = work(task)
            except Exception as error:
                error.add_note(traceback.format_exc())
                result = error
            tasks.send(result)


@contextmanager
def _signals_blocked() -> Iterator[None]:
    """Block signals to stop, so that a process started in the block gets none until ready."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # or it would start inside, and unblock them
    before = signal.pthread_sigmask(signal.SIG_BLOCK, SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
