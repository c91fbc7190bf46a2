"""An immutable set of cells.

Inside, it is rows of bits (rows.py), or a mask over a frame (frame.py). That decides only speed:
what is cut from one `Region.filling(box)` shares its frame, and then each operation works on all
the cells at once. So a stage begins by cutting what it needs from the box that it works in.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from random import Random

from thinwall.geometry import rows as by_rows
from thinwall.geometry.frame import Frame
from thinwall.geometry.grid import Box, Cell, Edge, Grid, T
from thinwall.geometry.rows import Rows
from thinwall.geometry.rows import Run as Run


class Region:
    """A set of cells, each with an x of 0 or more.

    >>> room = Region.filling(Box(0, 0, 4, 3))
    >>> list(room.inner())
    [(1, 1), (2, 1)]
    >>> list((room - room.inner()).beside(Region([(1, 1)])))
    [(1, 0), (0, 1), (1, 2)]
    """

    __slots__ = ("_box", "_frame", "_kept_rows", "_mask")

    _frame: Frame | None
    _mask: int
    _box: Box
    _kept_rows: Rows | None

    def __init__(self, cells: Iterable[Cell] = ()) -> None:
        rows: Rows = {}
        for x, y in cells:
            rows[y] = rows.get(y, 0) | 1 << x
        self._frame, self._mask, self._kept_rows = None, 0, rows

    @staticmethod
    def filling(box: Box) -> "Region":
        frame = Frame(box)
        return _from_mask(frame, frame.all)

    @staticmethod
    def of_runs(runs: Iterable[Run]) -> "Region":
        rows: Rows = {}
        for y, left, right in runs:
            if left < right:
                rows[y] = rows.get(y, 0) | (1 << right) - (1 << left)
        return _from_rows(rows)

    @staticmethod
    def union(regions: Iterable["Region"]) -> "Region":
        return _from_rows(reduce(by_rows.add, (region._rows for region in regions), {}))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Region) and self._rows == other._rows

    def __hash__(self) -> int:
        return hash(frozenset(self._rows.items()))

    def __repr__(self) -> str:
        return f"Region({list(self)})"

    def __reduce__(self) -> tuple[Callable[[Rows], "Region"], tuple[Rows]]:
        return _from_rows, (self._rows,)

    def __bool__(self) -> bool:
        return True if self._mask else bool(self._kept_rows)

    def __len__(self) -> int:
        if self._frame:
            return self._mask.bit_count()
        return sum(map(int.bit_count, self._rows.values()))

    def __contains__(self, cell: Cell) -> bool:
        if self._frame:
            return bool(self._mask & self._frame.bit(cell))
        return cell[0] >= 0 and bool(self._rows.get(cell[1], 0) >> cell[0] & 1)

    def __iter__(self) -> Iterator[Cell]:
        """Iterate over the cells in reading order."""
        return ((x, y) for y, left, right in self.runs() for x in range(left, right))

    def __and__(self, other: "Region") -> "Region":
        if frame := self._frame:
            if frame is other._frame:
                return _from_mask(frame, self._mask & other._mask)
            if not self._mask or not (other._mask or other._kept_rows):
                return _from_mask(frame, 0)
            return _from_mask(frame, self._mask & frame.read(other._kept_rows or other._rows))
        if frame := other._frame:
            return _from_mask(frame, self.mask_in(frame) & other._mask)
        return _from_rows(by_rows.intersection(self._rows, other._rows))

    def __sub__(self, other: "Region") -> "Region":
        if not (other._mask or other._kept_rows):
            return self._immutable()
        if frame := self._frame:
            if not self._mask:
                return self
            gone = other._mask if frame is other._frame else frame.read(other._rows)
            return _from_mask(frame, self._mask ^ self._mask & gone)
        return _from_rows(by_rows.remove(self._rows.copy(), other._rows))

    def __or__(self, other: "Region") -> "Region":
        if self._frame and self._frame is other._frame:
            return _from_mask(self._frame, self._mask | other._mask)
        if not (self and other):
            return (self or other)._immutable()
        return _from_rows(by_rows.add(self._rows.copy(), other._rows))

    def moved(self, right: int, down: int) -> "Region":
        """Return the region shifted, without any cells that would pass the left of column 0."""
        rows = self._rows.items()
        moved = ((y + down, bits << right if right >= 0 else bits >> -right) for y, bits in rows)
        return _from_rows({y: bits for y, bits in moved if bits})

    def met_by(self, other: "Region", right: int, down: int) -> "Region":
        """Return the region's cells that are in `other.moved(right, down)`."""
        frame = self._frame
        if frame and frame is other._frame:
            return _from_mask(frame, self._mask & frame.moved(other._mask, right, down))
        return self & other.moved(right, down)

    @property
    def box(self) -> Box:
        """Return the smallest box that holds the region, which must not be empty."""
        try:
            return self._box
        except AttributeError:
            self._box = by_rows.box(self._rows)
            return self._box

    @property
    def first(self) -> Cell:
        """Return the region's first cell in reading order."""
        if self._frame:
            return self._frame.cell(self._mask & -self._mask)
        return next(iter(self))

    @property
    def centre(self) -> Cell:
        """Return the region's cell nearest to its centroid, clear of its edge if any is."""
        runs = list(self.runs())
        size = len(self)
        x = sum((left + right - 1) * (right - left) for _, left, right in runs) // (2 * size)
        y = sum(row * (right - left) for row, left, right in runs) // size
        runs = list(self.inner().runs()) or runs
        nearest = ((min(max(x, left), right - 1), row) for row, left, right in runs)
        return min(nearest, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)

    def runs(self) -> Iterator[Run]:
        """Yield each unbroken run of cells along a row, in reading order."""
        return by_rows.runs(self._rows)

    def stamp(self, grid: Grid, flat: list[T], value: T) -> None:
        """Write `value` at each of the region's cells, in a flat list numbered by `grid`."""
        by_rows.stamp(self._rows, flat, grid.stride, value)

    def sample(self, grid: Grid, flat: list[T]) -> set[T]:
        """Return the values at the region's cells, in a flat list numbered by `grid`."""
        return by_rows.sample(self._rows, flat, grid.stride)

    def edges_to(self, other: "Region") -> list[Edge]:
        """Return the edges from this region's cells (`a`) to cells that only `other` has (`b`)."""
        return by_rows.edges(self._rows, other._rows)

    def fringe(self, other: "Region") -> "Region":
        """Return the cells of `other` that lie outside this region and share an edge with it."""
        return _from_rows(by_rows.fringe(self._rows, other._rows))

    def pick(self, rng: Random) -> Cell:
        """Return a random cell of the region."""
        frame, mask = self._framed()
        return frame.cell(frame.pick(mask, rng))

    def within(self, box: Box) -> "Region":
        frame = self._frame or Frame(box.within(_ANYWHERE))
        return _from_mask(frame, self.mask_in(frame) & frame.block(box))

    def among(self, cells: Iterable[Cell]) -> "Region":
        """Return the region's cells that are also in `cells`."""
        frame, mask = self._framed()
        return _from_mask(frame, mask & frame.bits(cells))

    def thinned(self, rng: Random, halvings: int) -> "Region":
        """Return a random subset that has each cell with a chance of 1 in `2 ** halvings`."""
        frame, mask = self._framed()
        return _from_mask(frame, mask & frame.noise(rng, halvings))

    def inner(self) -> "Region":
        """Return the cells whose eight neighbours are all in the region."""
        if frame := self._frame:
            return _from_mask(frame, frame.inner(self._mask))
        return _from_rows(by_rows.inner(self._rows))

    def fitting(self, side: int) -> "Region":
        """Return the top left cell of each square, `side` cells wide, that fits in the region."""
        frame, mask = self._framed()
        for _ in range(side - 1):
            mask &= mask >> 1
            mask &= mask >> frame.stride
        return _from_mask(frame, mask)

    def swept(self, side: int) -> "Region":
        """Return the cells covered by squares, `side` wide, whose top left is in the region."""
        rows: Rows = {}
        for y, bits in self._rows.items():
            for _ in range(side - 1):
                bits |= bits << 1
            for down in range(y, y + side):
                rows[down] = rows.get(down, 0) | bits
        return _from_rows(rows)

    def beside(self, other: "Region") -> "Region":
        """Return the region's cells that are in `other`, or share an edge with it."""
        frame, mask = self._framed(other, 1)
        return _from_mask(frame, mask & frame.spread(other.mask_in(frame)))

    def beside_just_one(self, other: "Region") -> "Region":
        """Return the region's cells that have `other` on exactly one of their four sides."""
        frame, mask = self._framed(other, 1)
        return _from_mask(frame, mask & frame.beside_one(other.mask_in(frame)))

    def near(self, other: "Region", radius: int = 1) -> "Region":
        """Return the region's cells within about `radius` of `other`. A diagonal counts as 1."""
        frame, mask = self._framed(other, radius)
        return _from_mask(frame, mask & frame.halo(other.mask_in(frame), radius))

    def deepest(self, places: "Region", least: int, enough: int) -> "Region":
        """Return the cells of `places` that lie furthest in from this region's edge.

        Return none if that depth is under `least`. Depths of `enough` or more count as equal.
        """
        frame, mask = self._framed()
        wanted = places.mask_in(frame)
        best = wanted & mask
        for depth in range(enough):
            mask = frame.inner(mask)
            if not mask & wanted:
                return _from_mask(frame, best if depth >= least else 0)
            best = mask & wanted
        return _from_mask(frame, best)

    # Pieces and paths. Cells join side to side, never at a corner.

    def piece(self, start: "Region | Cell") -> "Region":
        """Return the part of the region that is connected to `start`."""
        frame, mask = self._framed()
        seed = start.mask_in(frame) if isinstance(start, Region) else frame.bit(start)
        return _from_mask(frame, frame.piece(mask, seed))

    def pieces(self) -> Iterator["Region"]:
        frame, mask = self._framed()
        return (_from_mask(frame, piece) for piece in frame.pieces(mask))

    @property
    def in_one_piece(self) -> bool:
        frame, mask = self._framed()
        return frame.piece(mask, mask & -mask) == mask

    def path(self, firsts: "Region", lasts: "Region", limit: int, rng: Random) -> list[Cell]:
        """Return a shortest path through the region, from a cell of `firsts` to one of `lasts`.

        It is empty if there is none of at most `limit` cells. Being shortest, it never touches
        itself. It runs straight for as long as it can.
        """
        frame, mask = self._framed()
        path = frame.path(mask, firsts.mask_in(frame) & mask, lasts.mask_in(frame), limit, rng)
        return list(map(frame.cell, path))

    def shaped(self, free: "Region", draw: Callable[[Frame, int], int]) -> "Region":
        """Return the region's cells that are in the mask `draw(frame, mask of free)`."""
        frame, mask = self._framed()
        return _from_mask(frame, mask & draw(frame, free.mask_in(frame)))

    def _immutable(self) -> "Region":
        return self

    @property
    def _rows(self) -> Rows:
        if self._kept_rows is None:
            assert self._frame
            self._kept_rows = self._frame.rows(self._mask)
        return self._kept_rows

    def mask_in(self, frame: Frame) -> int:
        return self._mask if self._frame is frame else frame.read(self._kept_rows or self._rows)

    def _framed(self, other: "Region | None" = None, margin: int = 0) -> tuple[Frame, int]:
        """Return a frame that holds the region and `other` within `margin`, and our mask in it."""
        if self._frame and (other is None or other._frame is self._frame):
            return self._frame, self._mask
        frame = Frame(self.box.grown(margin).within(_ANYWHERE) if self else Box(0, 0, 0, 0))
        return frame, self.mask_in(frame)


_ANYWHERE = Box(0, 0, 1 << 20, 1 << 20)


def _from_mask(frame: Frame, mask: int) -> Region:
    region = _new(Region)
    region._frame = frame
    region._mask = mask
    region._kept_rows = None
    return region


def _from_rows(rows: Rows) -> Region:
    region = _new(Region)
    region._frame, region._mask, region._kept_rows = None, 0, rows
    return region


_new = object.__new__
