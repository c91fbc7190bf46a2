"""A set of cells as one whole number a row: bit x of `rows[y]` is cell (x, y). No row is empty.

This form suits a set of any size, anywhere. Only `Region` and `MutableRegion` use it.
"""

from collections.abc import Iterator

from thinwall.geometry.grid import Box, Edge, T

Rows = dict[int, int]
Run = tuple[int, int, int]
"""Cells side by side: y, the first x, and the x just past the last."""


def add(rows: Rows, other: Rows) -> Rows:
    """Add the cells of `other` to `rows` in place, and return `rows`."""
    get = rows.get
    for y, bits in other.items():
        rows[y] = get(y, 0) | bits
    return rows


def remove(rows: Rows, other: Rows) -> Rows:
    """Remove the cells of `other` from `rows` in place, and return `rows`."""
    for y, bits in intersection(rows, other).items():
        if left := rows[y] ^ bits:
            rows[y] = left
        else:
            del rows[y]
    return rows


def intersection(one: Rows, other: Rows) -> Rows:
    small, large = (one, other) if len(one) < len(other) else (other, one)
    return {y: both for y, bits in small.items() if (both := bits & large.get(y, 0))}


def box(rows: Rows) -> Box:
    columns = 0
    for bits in rows.values():
        columns |= bits
    left = (columns & -columns).bit_length() - 1
    return Box(left, min(rows), columns.bit_length(), max(rows) + 1)


def inner(rows: Rows) -> Rows:
    """Return the cells whose eight neighbours are all in `rows`."""
    row = rows.get
    tall = ((y, bits & row(y - 1, 0) & row(y + 1, 0)) for y, bits in rows.items())
    return {y: wide for y, bits in tall if (wide := bits & bits << 1 & bits >> 1)}


def fringe(rows: Rows, other: Rows) -> Rows:
    """Return the cells of `other` that lie outside `rows` and share an edge with it."""
    if not rows:
        return {}
    found = {}
    above = bits = 0
    for y in range(min(rows) - 1, max(rows) + 2):
        below = rows.get(y + 1, 0)
        if beside := (bits << 1 | bits >> 1 | above | below) & (other.get(y, 0) & ~bits):
            found[y] = beside
        above, bits = bits, below
    return found


def runs(rows: Rows) -> Iterator[Run]:
    """Yield (y, first x, x past the last) for each run of cells, in reading order."""
    for y, bits in sorted(rows.items()):
        while bits:
            first = bits & -bits
            bits += first  # the carry clears the run and lands just past it
            past = bits & -bits
            bits ^= past
            yield y, first.bit_length() - 1, past.bit_length() - 1


def stamp(rows: Rows, flat: list[T], stride: int, value: T) -> None:
    """Write `value` at each cell of `rows`, in a flat list numbered as by a `Grid`."""
    for y, bits in rows.items():
        row = (y + 1) * stride
        while bits:  # as in `runs`, which would take twice as long
            first = bits & -bits
            bits += first
            past = bits & -bits
            bits ^= past
            left, right = row + first.bit_length(), row + past.bit_length()
            flat[left:right] = [value] * (right - left)


def sample(rows: Rows, flat: list[T], stride: int) -> set[T]:
    """Return the values at the cells of `rows`, in a flat list numbered as by a `Grid`."""
    found: set[T] = set()
    for y, bits in rows.items():
        row = (y + 1) * stride
        while bits:
            first = bits & -bits
            bits += first
            past = bits & -bits
            bits ^= past
            found.update(flat[row + first.bit_length() : row + past.bit_length()])
    return found


def edges(rows: Rows, other: Rows) -> list[Edge]:
    """Return the edges from cells of `rows` to cells that only `other` has."""
    ours = rows.get
    theirs = other.get
    found = []
    for y, bits in sorted(rows.items()):
        if y not in other and y - 1 not in other and y + 1 not in other:
            continue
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
                found.append(tuple.__new__(Edge, ((x, y), (x + dx, y + dy))))
    return found
