"""Errors whose message is one line, written for the user."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Argument(NamedTuple):
    """A Python argument named in a message. The command shows it as an option."""

    name: str
    value: object = None

    def __str__(self) -> str:
        return self.name if self.value is None else f"{self.name}={self.value!r}"

    @property
    def as_option(self) -> str:
        """Return the argument as a command-line option, with its value unless None or True."""
        option = "--" + self.name.replace("_", "-")
        return option if self.value is None or self.value is True else f"{option} {self.value}"


class ThinwallError(Exception):
    """An error that the caller can cause, and can put right. Its message may come in parts."""

    def __str__(self) -> str:
        return "".join(map(str, self.args))

    def for_the_command(self) -> str:
        """Return the message, with the command's options in place of Python's arguments."""
        if not any(isinstance(part, Argument) for part in self.args):
            return str(self)
        return "".join(it.as_option if isinstance(it, Argument) else it for it in self.args)


class MachineError(ThinwallError):
    """The request was fine, but this machine could not carry it out: no display, a full disk."""


class NewerFile(ThinwallError):
    """A later release wrote the file. It is not damaged."""


class Unreadable(ThinwallError):
    """A file is there, but cannot be read just now. It may not be damaged."""


def quoted(value: object) -> str:
    """Return the repr of a caller's value, cut short enough for a message."""
    try:
        return f"{value!r:.60}"
    except ValueError:  # Python will not print a whole number of thousands of digits
        return "a huge number"


def unknown(kind: str, name: object, allowed: Iterable[str]) -> ThinwallError:
    """Return the error for a `name` that is not in `allowed`, suggesting a close match."""
    names = list(allowed)
    close = get_close_matches(name[:40], names, n=1) if isinstance(name, str) else []
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return ThinwallError(f"Unknown {kind} {quoted(name)}.{hint} Allowed: {', '.join(names)}.")
