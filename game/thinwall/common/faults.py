"""Gathering all that is wrong with a user's file, so that one run can report it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from thinwall.common.errors import ThinwallError

_MOST_SHOWN = 30


class Fault(NamedTuple):
    message: str
    place: tuple[str, ...] = ()
    """The keys that lead to the fault in the file, such as ("plan", "Crypt", "size")."""
    may_follow: bool = False
    """Whether a fault elsewhere could have caused this one."""


class Faults(ThinwallError):
    """One or more faults. Its arguments are each a `Fault`, and its message has a line for each."""

    def __str__(self) -> str:
        lines = [fault.message for fault in self.args]
        if len(lines) > _MOST_SHOWN:
            lines[_MOST_SHOWN - 1 :] = [f"There are {len(lines) - _MOST_SHOWN + 1} more faults."]
        return "\n".join(lines)


class FaultList(list[Fault]):
    @contextmanager
    def at(self, *place: str, lead: str = "") -> Iterator[None]:
        """Record an error that ends the block as a fault at `place`, prefixed with `lead`."""
        try:
            yield
        except ThinwallError as error:
            faults = error.args if isinstance(error, Faults) else [Fault(str(error))]
            self += (Fault(lead + it.message, place + it.place, it.may_follow) for it in faults)

    def raise_if_any(self) -> None:
        """Raise the distinct faults, if any, less those that may only follow from the rest."""
        if self:
            certain = [fault for fault in self if not fault.may_follow]
            raise Faults(*dict.fromkeys(certain or self))
