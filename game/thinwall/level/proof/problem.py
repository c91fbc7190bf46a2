"""A broken rule, and the sorts of problem that say what is at fault."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from thinwall.geometry.grid import Cell
from thinwall.level.model.passage import Passage
from thinwall.level.model.things import Thing


@dataclass(frozen=True)
class Problem:
    rule: int
    """The rule's number in docs/generator.md."""
    message: str
    cells: tuple[Cell, ...] = field(default=(), repr=False)
    """Where to look: the cells of the room, the passage or the thing at fault."""

    @classmethod
    def of(cls, rule: int, message: str, cells: Iterable[Cell] = (), **culprits: Any) -> Self:
        """Make a problem whose message begins with a capital."""
        return cls(rule, message[0].upper() + message[1:], tuple(cells), **culprits)

    def __str__(self) -> str:
        return f"Rule {self.rule}: {self.message[0].lower()}{self.message[1:]}"


@dataclass(frozen=True, kw_only=True)
class StairsInRock(Problem):
    up: bool


@dataclass(frozen=True, kw_only=True)
class ThingInRock(Problem):
    thing: Thing


@dataclass(frozen=True, kw_only=True)
class CutOff(Problem):
    """A room that no walk from the start reaches, even with every key."""

    room: int
    by_secret_door: bool
    """Whether a secret door would lead to it, though it is not a secret room."""


@dataclass(frozen=True, kw_only=True)
class LockWithoutKey(Problem):
    passage: Passage


@dataclass(frozen=True, kw_only=True)
class SpareKey(Problem):
    key: Thing


@dataclass(frozen=True, kw_only=True)
class UnsolvableChamber(Problem):
    room: int


@dataclass(frozen=True, kw_only=True)
class KeyOutOfReach(Problem):
    """A key or a lever that cannot be fetched before `passage`, which it opens, is passed."""

    key: Thing
    passage: Passage
    by_secret_door: bool


@dataclass(frozen=True, kw_only=True)
class NoWayBack(Problem):
    """A drop below which only the rooms in `below` can be reached, and `lost` cannot."""

    drop: Passage
    below: frozenset[int]
    lost: int
