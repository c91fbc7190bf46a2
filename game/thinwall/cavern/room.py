"""Rooms, and the passages between them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from thinwall.cavern.grid import Cell, Edge, touch
from thinwall.cavern.patch import Patch

Role = Literal["room", "hallway", "secret", "lair"]
Kind = Literal["arch", "door", "secret", "gate"]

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


@dataclass(frozen=True, slots=True)
class Passage:
    a: Cell
    b: Cell
    kind: Kind

    @property
    def shuts(self) -> bool:
        return self.kind in ("door", "secret")

    @property
    def edge(self) -> Edge | None:
        """The edge it lies on; None for a gate between cells that do not touch."""
        return Edge(*sorted((self.a, self.b))) if touch(self.a, self.b) else None

    def beyond(self, cell: Cell) -> Cell:
        """Where it leads from `cell`, one of its two cells."""
        return self.b if cell == self.a else self.a
