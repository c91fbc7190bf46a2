"""Showing the progress of a command, once it has run for two seconds."""

import sys
import time

import click

_QUIET_SECONDS = 2.0
_WIDTH = 30


class Progress:
    """A progress bar if stderr is a terminal, and otherwise a line now and then."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _QUIET_SECONDS
        self._shown = False

    def show(self, doing: str, done: float) -> None:
        """Show the share `done` on stderr, unless it is too soon to show anything."""
        if (now := time.monotonic()) < self._due:
            return
        if sys.stderr.isatty():
            self._due = now + 0.1
            self._shown = True
            bar = "#" * round(done * _WIDTH)
            click.echo(f"\r{doing:<8} [{bar:-<{_WIDTH}}] {done:4.0%}", nl=False, err=True)
        else:
            self._due = now + _QUIET_SECONDS
            click.echo(f"{doing} {done:.0%}", err=True)

    def clear(self) -> None:
        if self._shown:
            self._shown = False
            click.echo(f"\r{'':<{_WIDTH + 20}}\r", nl=False, err=True)
