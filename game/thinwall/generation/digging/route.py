"""A route through rock, and where one may end."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from thinwall.geometry.grid import Cell, Direction
from thinwall.geometry.region import Region


class Mouth(NamedTuple):
    """Where a wide route leaves a room. Squares as wide as the route go by their top left cells."""

    room: int
    square: Cell
    """The last square in the room. The next one along `heading` is the route's."""
    heading: Direction
    porch: Region
    """The cells of that square which the room has yet to take, so that its wall is flat."""


@dataclass(frozen=True)
class Route:
    """Rock from beside the room of floor cell `a` to beside that of floor cell `b`."""

    a: Cell
    path: list[Cell]
    """For a wide route, the top left cell of each square along it."""
    b: Cell
    width: int = 1
    mouths: tuple[Mouth, ...] = ()
    """A wide route's first and last mouths."""

    @cached_property
    def ground(self) -> Region:
        return Region(self.path).swept(self.width)


class Goals(NamedTuple):
    """Where a route may end: the floor of `only`, or any floor, but not that of `shunned`."""

    only: Region | None = None
    shunned: Region = Region()
    avoid: Region = Region()
    """Rock that it must keep out of on the way."""

    def among(self, floor: Region) -> Region:
        """Return the cells of `floor` at which a route may end."""
        return (floor if self.only is None else floor & self.only) - self.shunned
