"""The site of a new room, which every shape function is given."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from thinwall.common.values import expect
from thinwall.geometry.frame import Frame
from thinwall.geometry.grid import AnyCell, Cell, as_cell


@dataclass(slots=True)
class Site:
    """The place where a room is to grow.

    A shape need not stay on free ground or in one piece. The generator keeps the free piece that
    holds the origin, or tries somewhere else.
    """

    frame: Frame
    origin: Cell
    free: int
    """The mask of the cells that the room may have."""
    size: int
    """The most cells that the room should have."""
    rng: Random
    """The only source of chance that a shape may use."""
    squiggliness: float
    smoothing: int

    def mask(self, cells: Iterable[AnyCell]) -> int:
        """Return the mask for a shape to return, from cells given as (dx, dy) from the origin."""
        x, y = self.origin
        mask = 0
        bit = self.frame.bit
        for dx, dy in map(as_cell, expect(cells, Iterable)):  # type: ignore[type-abstract]
            mask |= bit((x + dx, y + dy))
        return mask
