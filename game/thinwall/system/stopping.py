"""Stopping on Ctrl-C, SIGTERM or SIGHUP: undo what is half done, then leave.

The handler does this itself. An exception would be lost in a callback from the window system, and
would print a traceback in the middle of an import.
"""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]

_half_done: list[Callable[[], object]] = []
_waiting: list[list[Callable[[], None]]] = []  # for each `uninterrupted` block, what it holds up


def stop_on_signals(last_words: bytes = b"thinwall: Stopped.\n") -> None:
    """Make the stop signals undo half-done work, write `last_words` and exit with status 1."""

    def stop() -> None:
        _waiting.append([])  # a second signal must not start this again
        for undo in _half_done[::-1]:
            with suppress(Exception):
                undo()
        with suppress(OSError):  # after SIGHUP there is no terminal
            os.write(2, last_words)
        os._exit(1)

    for number in SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda *_: _waiting[0].append(stop) if _waiting else stop())


@contextmanager
def undoing(undo: Callable[[], object]) -> Iterator[None]:
    """Call `undo` when the block ends, or when a signal stops it. It may be called twice."""
    _half_done.append(undo)
    try:
        yield
    finally:
        undo()
        _half_done.remove(undo)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Delay any signal to stop until the block is over."""
    _waiting.append([])
    try:
        yield
    finally:
        for stop in _waiting.pop():
            stop()
