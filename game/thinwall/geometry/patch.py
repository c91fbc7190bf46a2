"""A set of cells, held as one whole number per row: bit x of `rows[y]` is cell (x, y)."""

from collections.abc import Iterable, Iterator

from thinwall.geometry.grid import Box, Cell, Edge, Grid


class Patch:
    __slots__ = ("rows",)

    def __init__(self, rows: dict[int, int] | None = None) -> None:
        self.rows = {} if rows is None else rows  # never holds an empty row

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> "Patch":
        rows: dict[int, int] = {}
        for x, y in cells:
            rows[y] = rows.get(y, 0) | 1 << x
        return cls(rows)

    @classmethod
    def union(cls, patches: Iterable["Patch"]) -> "Patch":
        whole = cls()
        for patch in patches:
            whole.add(patch)
        return whole

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Patch) and self.rows == other.rows

    def __bool__(self) -> bool:
        return bool(self.rows)

    def __len__(self) -> int:
        return sum(map(int.bit_count, self.rows.values()))

    def __contains__(self, cell: Cell) -> bool:
        x, y = cell
        return x >= 0 and bool(self.rows.get(y, 0) >> x & 1)

    def __iter__(self) -> Iterator[Cell]:
        return ((x, y) for y, left, right in self.runs() for x in range(left, right))

    def __or__(self, other: "Patch") -> "Patch":
        result = Patch(self.rows.copy())
        result.add(other)
        return result

    def __sub__(self, other: "Patch") -> "Patch":
        result = Patch(self.rows.copy())
        result.remove(other)
        return result

    def add(self, other: "Patch") -> None:
        rows = self.rows
        for y, bits in other.rows.items():
            rows[y] = rows.get(y, 0) | bits

    def remove(self, other: "Patch") -> None:
        rows = self.rows
        for y, bits in other.rows.items():
            if left := rows.get(y, 0) & ~bits:
                rows[y] = left
            else:
                rows.pop(y, None)

    @property
    def box(self) -> Box:
        columns = 0
        for bits in self.rows.values():
            columns |= bits
        left = (columns & -columns).bit_length() - 1
        return Box(left, min(self.rows), columns.bit_length(), max(self.rows) + 1)

    def inner(self) -> "Patch":
        """The cells that have the patch on all eight sides."""
        row = self.rows.get
        tall = ((y, bits & row(y - 1, 0) & row(y + 1, 0)) for y, bits in self.rows.items())
        return Patch({y: wide for y, bits in tall if (wide := bits & bits << 1 & bits >> 1)})

    def runs(self) -> Iterator[tuple[int, int, int]]:
        """Each unbroken run of cells, as (y, first x, x just past the last), in reading order."""
        for y, bits in sorted(self.rows.items()):
            while bits:
                first = bits & -bits
                bits += first  # the carry clears the run and lands just past it
                past = bits & -bits
                bits ^= past
                yield y, first.bit_length() - 1, past.bit_length() - 1

    def stamp(self, owners: list[int], grid: Grid, owner: int) -> None:
        """Give these cells to `owner` in a flat list."""
        stride = grid.stride
        for y, left, right in self.runs():
            row = (y + 1) * stride + 1
            owners[row + left : row + right] = [owner] * (right - left)

    def edges_to(self, other: "Patch") -> list[Edge]:
        """The edges from these cells (`a`) to cells that only `other` has (`b`)."""
        ours, theirs = self.rows.get, other.rows.get
        edges = []
        for y, bits in sorted(self.rows.items()):
            beside = theirs(y, 0) & ~bits
            west, east = bits & beside << 1, bits & beside >> 1
            north = bits & theirs(y - 1, 0) & ~ours(y - 1, 0)
            south = bits & theirs(y + 1, 0) & ~ours(y + 1, 0)
            if not (west or east or north or south):
                continue
            for dx, dy, touching in ((-1, 0, west), (1, 0, east), (0, -1, north), (0, 1, south)):
                while touching:
                    x = touching.bit_length() - 1
                    touching ^= 1 << x
                    edges.append(Edge._make(((x, y), (x + dx, y + dy))))
        return edges
