"""Cells, the edges between them, and boxes of them. x grows to the right and y grows down."""

from collections.abc import Iterable, Iterator, Sized
from math import atan2, tau
from typing import Any, NamedTuple, SupportsFloat, TypeVar

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.values import whole_pair

T = TypeVar("T")

Cell = tuple[int, int]
AnyCell = Iterable[SupportsFloat]
Direction = tuple[int, int]
Point = tuple[float, float]

NORTH, EAST, SOUTH, WEST = DIRECTIONS = (0, -1), (1, 0), (0, 1), (-1, 0)

MIN_SIDE, MAX_SIDE = 8, 1024

_new = tuple.__new__  # a named tuple, in a third of the time


def towards(cell: Cell, direction: Direction) -> Cell:
    return cell[0] + direction[0], cell[1] + direction[1]


def touch(a: Cell, b: Cell) -> bool:
    """Tell whether two cells share an edge."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def as_cell(value: Any) -> Cell:
    """Convert a pair of whole numbers to a cell, or raise. Every public entry calls this."""
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value
    if (cell := whole_pair(value)) is None:
        raise ThinwallError(f"A cell is two whole numbers, such as (3, 4), not {quoted(value)}.")
    return cell


def as_cells(values: Any) -> list[Cell]:
    """Convert a collection of cells, or one alone, to a list of cells, or raise."""
    if isinstance(values, Sized) and (cell := whole_pair(values)):
        return [cell]
    try:
        return list(map(as_cell, values))
    except TypeError:
        raise ThinwallError(f"Expected a collection of cells, not {quoted(values)}.") from None


class _Pair(NamedTuple):
    a: Cell
    b: Cell


class Edge(_Pair):
    """The edge between two cells that touch. `Edge(a, b)` equals `Edge(b, a)`."""

    __slots__ = ()

    def __new__(cls, a: AnyCell, b: AnyCell) -> "Edge":
        return _new(cls, (as_cell(a), as_cell(b)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple) and other[:] in (self[:], self[::-1])

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(min(self[:], self[::-1]))

    @property
    def ends(self) -> tuple[Cell, Cell]:
        """Return the grid corners at the edge's ends. Corner (x, y) is top left of cell (x, y)."""
        a, b = self
        x, y = corner = a if a > b else b
        return corner, ((x, y + 1) if a[1] == b[1] else (x + 1, y))


class Box(NamedTuple):
    """A rectangle of cells. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def at(cls, cell: Cell) -> "Box":
        x, y = cell
        return _new(cls, (x, y, x + 1, y + 1))

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "Box":
        columns, rows = zip(*cells, strict=True)
        return cls(min(columns), min(rows), max(columns) + 1, max(rows) + 1)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def holds(self, cell: Cell) -> bool:
        return self.left <= cell[0] < self.right and self.top <= cell[1] < self.bottom

    def grown(self, by: int) -> "Box":
        left, top, right, bottom = self
        return _new(Box, (left - by, top - by, right + by, bottom + by))

    def within(self, other: "Box") -> "Box":
        """Return the intersection of two boxes, which may be empty."""
        # The generator calls this constantly, and `min` and `max` are slow.
        left, top, right, bottom = self
        other_left, other_top, other_right, other_bottom = other
        left = left if left > other_left else other_left
        top = top if top > other_top else other_top
        right = right if right < other_right else other_right
        bottom = bottom if bottom < other_bottom else other_bottom
        return _new(
            Box, (left, top, right if right > left else left, bottom if bottom > top else top)
        )

    def in_blocks(self, side: int) -> "Box":
        """Return the box, counted in blocks of `side` by `side` cells, that covers this one."""
        left, top, right, bottom = self
        return Box(left // side, top // side, -(-right // side), -(-bottom // side))

    def times(self, side: int) -> "Box":
        """Return the box with every coordinate multiplied by `side`."""
        left, top, right, bottom = self
        return _new(Box, (left * side, top * side, right * side, bottom * side))

    def cells(self) -> Iterator[Cell]:
        columns = range(self.left, self.right)
        return ((x, y) for y in range(self.top, self.bottom) for x in columns)


class Grid(NamedTuple):
    """Numbers a map's cells for a flat list.

    A ring of rock pads the map, so that every cell has four neighbours and tight loops need no
    bounds checks: they are `index - 1`, `index + 1`, `index - stride` and `index + stride`.
    """

    box: Box
    stride: int
    length: int

    @classmethod
    def of(cls, width: int, height: int) -> "Grid":
        """Return the numbering of a map's cells, with a border of one cell all round."""
        return cls(Box(0, 0, width, height), width + 2, (width + 2) * (height + 2))

    def number(self, cell: Cell) -> int:
        return (cell[1] + 1) * self.stride + cell[0] + 1

    def cell(self, index: int) -> Cell:
        return index % self.stride - 1, index // self.stride - 1


WINDS = "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"


def compass_point(middle: Point, cell: Cell, box: Box) -> str:
    """Name the compass direction from `middle` to `cell`, as if `box` were square."""
    across, down = (cell[0] - middle[0]) / box.width, (cell[1] - middle[1]) / box.height
    return WINDS[round(atan2(across, -down) / tau * 8) % 8]


def middle_of(box: Box) -> Point:
    """Return the mean of the coordinates of a box's cells."""
    return (box.left + box.right - 1) / 2, (box.top + box.bottom - 1) / 2


def middle_of_cell(cell: Cell) -> Point:
    """Return a cell's centre, in coordinates where cell (0, 0) runs from 0 to 1."""
    return cell[0] + 0.5, cell[1] + 0.5
