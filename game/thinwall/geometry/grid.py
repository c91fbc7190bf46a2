"""Cells, the edges between them, and boxes of them. x grows to the right and y grows down."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, SupportsFloat

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.values import whole_pair

Cell = tuple[int, int]
AnyCell = Iterable[SupportsFloat]
Direction = tuple[int, int]

NORTH, EAST, SOUTH, WEST = DIRECTIONS = (0, -1), (1, 0), (0, 1), (-1, 0)

MIN_SIDE, MAX_SIDE = 8, 1024


def towards(cell: Cell, direction: Direction) -> Cell:
    return cell[0] + direction[0], cell[1] + direction[1]


def touch(a: Cell, b: Cell) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def as_cell(value: Any) -> Cell:
    """A cell from any pair of whole numbers. Every public entry passes its cells through this."""
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value
    if (cell := whole_pair(value)) is None:
        raise ThinwallError(f"A cell is two whole numbers, such as (3, 4), not {quoted(value)}.")
    return cell


class _Pair(NamedTuple):
    a: Cell
    b: Cell


class Edge(_Pair):
    """The edge between two cells that touch. It equals itself turned round."""

    __slots__ = ()

    def __new__(cls, a: AnyCell, b: AnyCell) -> "Edge":
        return tuple.__new__(cls, (as_cell(a), as_cell(b)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple) and other[:] in (self[:], self[::-1])

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(min(self[:], self[::-1]))

    @property
    def ends(self) -> tuple[Cell, Cell]:
        """The grid corners at its two ends. Corner (x, y) is the top left of cell (x, y)."""
        x, y = max(self.a, self.b)
        return (x, y), ((x, y + 1) if self.a[1] == self.b[1] else (x + 1, y))


class Box(NamedTuple):
    """A rectangle of cells. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def at(cls, cell: Cell) -> "Box":
        return cls(cell[0], cell[1], cell[0] + 1, cell[1] + 1)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def holds(self, cell: Cell) -> bool:
        return self.left <= cell[0] < self.right and self.top <= cell[1] < self.bottom

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def within(self, other: "Box") -> "Box":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, max(left, right), max(top, bottom))

    def in_blocks(self, side: int) -> "Box":
        """The box of the `side` by `side` blocks that cover this one."""
        left, top, right, bottom = self
        return Box(left // side, top // side, -(-right // side), -(-bottom // side))

    def times(self, side: int) -> "Box":
        return Box(*(value * side for value in self))

    def cells(self) -> Iterator[Cell]:
        columns = range(self.left, self.right)
        return ((x, y) for y in range(self.top, self.bottom) for x in columns)


class Grid:
    """Numbers a map's cells for a flat list.

    A ring of rock pads the map, so that every cell has four neighbours and tight loops need no
    bounds checks: they are `index - 1`, `index + 1`, `index - stride` and `index + stride`.
    """

    def __init__(self, width: int, height: int) -> None:
        self.box = Box(0, 0, width, height)
        self.stride = width + 2
        self.length = self.stride * (height + 2)

    def index(self, cell: Cell) -> int:
        return (cell[1] + 1) * self.stride + cell[0] + 1

    def cell(self, index: int) -> Cell:
        return index % self.stride - 1, index // self.stride - 1
