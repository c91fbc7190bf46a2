"""Rooms, and the passages between them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, SupportsFloat

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.values import whole
from thinwall.geometry.grid import AnyCell, Cell, Edge, as_cell, touch
from thinwall.geometry.patch import Patch

Role = Literal["room", "hallway", "secret", "lair"]
Kind = Literal["arch", "door", "secret", "gate"]

Extras = tuple[tuple[str, bytes], ...]
"""The fields that a user added in a level file, as names and JSON. They are only carried along."""

ROCK = 0  # the owner of a cell that no room owns


@dataclass(frozen=True)
class Room:
    id: int
    shape: str
    role: Role
    ground: Patch = field(repr=False, hash=False)
    host: int | None = None
    """For a nest, the id of the room around it."""
    nests: tuple[int, ...] = ()
    """The ids of the nests inside this room."""
    extras: Extras = field(default=(), repr=False, compare=False)

    @property
    def ordinary(self) -> bool:
        return self.role in ("room", "lair")

    @property
    def size(self) -> int:
        return len(self.ground)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The room's cells, in reading order."""
        return tuple(self.ground)

    @cached_property
    def centre(self) -> Cell:
        """The cell nearest to the room's middle, clear of the walls if any is."""
        runs, size = list(self.ground.runs()), self.size
        x = sum((left + right - 1) * (right - left) for _, left, right in runs) // (2 * size)
        y = sum(row * (right - left) for row, left, right in runs) // size
        runs = list(self.ground.inner().runs()) or runs
        nearest = ((min(max(x, left), right - 1), row) for row, left, right in runs)
        return min(nearest, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)


AnyRoom = Room | SupportsFloat
"""A room, or its id."""


def id_of(room: object) -> int | None:
    return room.id if isinstance(room, Room) else whole(room)


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    """A way between two cells. It equals itself turned round."""

    a: Cell
    b: Cell
    kind: Kind
    extras: Extras = field(default=(), repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "a", as_cell(self.a))
        object.__setattr__(self, "b", as_cell(self.b))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Passage) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[Cell, Cell, str]:
        return (self.a, self.b, self.kind) if self.a < self.b else (self.b, self.a, self.kind)

    @property
    def shuts(self) -> bool:
        return self.kind in ("door", "secret")

    @property
    def edge(self) -> Edge | None:
        """The edge it lies on; None for a gate between cells that do not touch."""
        return Edge(*sorted((self.a, self.b))) if touch(self.a, self.b) else None

    def beyond(self, cell: AnyCell) -> Cell:
        """Where it leads from `cell`, one of its two cells."""
        if (end := as_cell(cell)) not in (self.a, self.b):
            raise ThinwallError(f"{quoted(end)} is not an end of {self}.")
        return self.b if end == self.a else self.a
