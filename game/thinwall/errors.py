"""Errors whose message is one line, written for the user."""

from collections.abc import Iterable
from difflib import get_close_matches


class ThinwallError(Exception):
    """An error that the caller can cause, and can put right."""


class MachineError(ThinwallError):
    """The request was fine, but this machine could not carry it out: no display, a full disk."""


def unknown(kind: str, name: object, allowed: Iterable[str]) -> ThinwallError:
    """The error for a name that is not one of `allowed`."""
    names = list(allowed)
    close = get_close_matches(str(name)[:40], names, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return ThinwallError(f"Unknown {kind} {name!r:.60}.{hint} Allowed: {', '.join(names)}.")
