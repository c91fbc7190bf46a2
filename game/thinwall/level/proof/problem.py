"""A broken rule."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from thinwall.geometry.grid import Cell


@dataclass(frozen=True)
class Problem:
    rule: int
    """The rule's number in docs/generator.md."""
    message: str
    cells: tuple[Cell, ...] = field(default=(), repr=False)
    """Where to look: the cells of the room, the passage or the thing at fault."""

    def __str__(self) -> str:
        return f"Rule {self.rule}: {self.message[0].lower()}{self.message[1:]}"


def broken(rule: int, message: str, cells: Iterable[Cell] = ()) -> Problem:
    """A problem whose message is made to begin with a capital."""
    return Problem(rule, message[0].upper() + message[1:], tuple(cells))
