"""A window on the map, in which a set of cells is one whole number: a mask.

Rows lie end to end in the mask, with at least one spare bit between them:

    bit 0 ->  c c c c c . . .     so `mask << 1` moves every cell right, and
              c c c c c . . .     `mask << stride` moves every cell down.

One operation then works on all the cells of a room at once, which is where the generator's
speed comes from. A frame covers only the place being worked on, so cost does not grow with the map.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from random import Random

from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.rows import Rows

_FEW_ROWS, _SOME_ROWS, _FEW_BYTES, _FEW_CELLS = 18, 64, 10, 5


class Frame:
    __slots__ = ("_row", "_row_bytes", "all", "box", "stride")

    def __init__(self, box: Box) -> None:
        self.box = box
        width, height = box.right - box.left, box.bottom - box.top
        layout_for = _cached_layout_for if width < 64 > height else _layout_for
        self._row_bytes, self._row, self.stride, self.all = layout_for(width, height)

    def read(self, rows: Rows) -> int:
        """Return the mask of the part of `rows` that lies in the frame."""
        left, top, _, bottom = self.box
        row, size = self._row, self._row_bytes
        if size <= _FEW_BYTES:
            mask = 0
            stride = self.stride
            if len(rows) <= _FEW_ROWS:
                for y, bits in rows.items():
                    if top <= y < bottom:
                        mask |= (bits >> left & row) << (y - top) * stride
                return mask
            if bottom - top <= _SOME_ROWS:
                window = row << left
                shift = 0
                for whole in map(rows.get, range(top, bottom)):
                    if whole and (bits := whole & window):
                        mask |= bits << shift
                    shift += stride
                return mask >> left
        # Shifting a large mask once a row would be quadratic, so it is put together as bytes.
        empty = bytes(size)
        lines = [
            (whole >> left & row).to_bytes(size, "little") if whole else empty
            for whole in map(rows.get, range(top, bottom))
        ]
        return int.from_bytes(b"".join(lines), "little")

    def rows(self, mask: int) -> Rows:
        """Convert a mask into rows of bits, in the map's coordinates."""
        left, top, _, _ = self.box
        size, stride, row = self._row_bytes, self.stride, self._row
        first, past = (mask & -mask).bit_length() // stride, mask.bit_length() // stride
        if size <= _FEW_BYTES and past - first <= _SOME_ROWS:
            rows = {}
            mask = mask >> first * stride
            for y in range(top + first, top + past + 1):
                if bits := mask & row:
                    rows[y] = bits << left
                mask >>= stride
            return rows
        data = mask.to_bytes((past + 1) * size, "little")
        return {
            top + y: bits << left
            for y in range(first, past + 1)
            if (bits := int.from_bytes(data[y * size : (y + 1) * size], "little"))
        }

    def bit(self, cell: Cell) -> int:
        """Return the mask of one cell, or 0 if the cell is outside the frame."""
        left, top, right, bottom = self.box
        x, y = cell
        if left <= x < right and top <= y < bottom:
            return 1 << (y - top) * self.stride + x - left
        return 0

    def place(self, cell: Cell) -> int | None:
        """Return the number of a cell's bit, or None if the cell is outside the frame."""
        left, top, right, bottom = self.box
        x, y = cell
        if left <= x < right and top <= y < bottom:
            return (y - top) * self.stride + x - left
        return None

    def bits(self, cells: Iterable[Cell]) -> int:
        """Return the mask of the given cells, ignoring any outside the frame."""
        left, top, right, bottom = self.box
        mask = 0
        stride = self.stride
        for x, y in cells:
            if left <= x < right and top <= y < bottom:
                mask |= 1 << (y - top) * stride + x - left
        return mask

    def block(self, box: Box) -> int:
        """Return the mask of the part of `box` that lies in the frame."""
        left, top, right, bottom = box.within(self.box)
        row = ((1 << right - left) - 1).to_bytes(self._row_bytes, "little")
        shift = (top - self.box.top) * self.stride + left - self.box.left
        return int.from_bytes(row * (bottom - top), "little") << shift

    def cell(self, bit: int) -> Cell:
        """Return the cell of a mask's highest bit."""
        y, x = divmod(bit.bit_length() - 1, self.stride)
        return self.box.left + x, self.box.top + y

    def moved(self, mask: int, right: int, down: int) -> int:
        """Move every cell of `mask`, and drop those that leave the frame."""
        for _ in range(abs(right)):
            mask = (mask << 1 if right > 0 else mask >> 1) & self.all
        shift = down * self.stride
        return mask << shift & self.all if down > 0 else mask >> -shift

    def spread(self, mask: int) -> int:
        """Return `mask` with the cells that share an edge with it."""
        stride = self.stride
        return (mask | mask << 1 | mask >> 1 | mask << stride | mask >> stride) & self.all

    def swell(self, mask: int) -> int:
        """Return `mask` with the cells that share an edge or a corner with it."""
        wide = mask | mask << 1 | mask >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.all

    def halo(self, mask: int, radius: int) -> int:
        """Return `mask` grown by about `radius` cells, with rounded corners."""
        stride, everything = self.stride, self.all
        for ring in range(radius if mask else 0):
            wide = mask | mask << 1 | mask >> 1
            tall = mask if ring % 2 else wide
            mask = (wide | tall << stride | tall >> stride) & everything
        return mask

    def inner(self, mask: int) -> int:
        """Return the cells of `mask` whose eight neighbours are all in it."""
        narrow = mask & mask << 1 & mask >> 1
        return narrow & narrow << self.stride & narrow >> self.stride

    def beside_one(self, mask: int) -> int:
        """Return the cells that have `mask` on exactly one of their four sides."""
        a, b, c, d = mask << 1, mask >> 1, mask << self.stride, mask >> self.stride
        return (a ^ b ^ c ^ d) & ~(a & b | c & d) & self.all

    def majority(self, mask: int) -> int:
        """Return the cells that have at least five cells of `mask` in their three by three."""
        stride = self.stride
        ones, twos = _add_bitwise(mask << 1, mask, mask >> 1)
        one, two = _add_bitwise(ones << stride, ones, ones >> stride)
        other_two, four = _add_bitwise(twos << stride, twos, twos >> stride)
        return (four & (one | two | other_two) | one & two & other_two) & self.all

    def piece(self, mask: int, start: int) -> int:
        """Return the part of `mask` that is connected, side to side, to `start`."""
        stride = self.stride
        piece = start & mask
        before = 0
        while piece != before:
            before = piece
            to_the_right = mask + piece ^ mask  # a carry runs along a row to its end
            piece = (piece | to_the_right | piece >> 1 | piece << stride | piece >> stride) & mask
        return piece

    def pieces(self, mask: int) -> Iterator[int]:
        while mask:
            piece = self.piece(mask, mask & -mask)
            mask ^= piece
            yield piece

    def path(self, ground: int, firsts: int, lasts: int, limit: int, rng: Random) -> list[int]:
        """Return a shortest path over `ground` as one mask a cell, or []. See `Region.path`."""
        # A cell's neighbours lie in three successive rings, so three masks tell which way is back.
        rings = [0, 0, 0]
        stride = self.stride
        ring = firsts
        unreached = ground ^ firsts
        for depth in range(limit):
            if ring & lasts:
                break
            if not ring:
                return []
            rings[depth % 3] |= ring
            ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & unreached
            unreached ^= ring
        else:
            return []
        here = self.pick(ring & lasts, rng)
        path = [here]
        straight_on = 0
        for back in reversed(range(depth)):
            choices = (here << 1 | here >> 1 | here << stride | here >> stride) & rings[back % 3]
            if choices & straight_on:
                choices = straight_on
            before = here
            here = self.pick(choices, rng) if choices & choices - 1 else choices
            path.append(here)
            onward = 2 * here.bit_length() - before.bit_length() - 1
            straight_on = 1 << onward if onward > 0 else 1
        return path[::-1]

    def noise(self, rng: Random, halvings: int) -> int:
        """Return a random mask that has each cell with a chance of 1 in `2 ** halvings`."""
        mask = self.all
        bits = self.all.bit_length()
        for _ in range(halvings):
            mask &= rng.getrandbits(bits)
        return mask

    @staticmethod
    def pick(mask: int, rng: Random) -> int:
        """Return the mask of one cell of `mask`, chosen uniformly at random."""
        rank = int(rng.random() * mask.bit_count())
        high = mask.bit_length()
        low = 0
        while rank > _FEW_CELLS:  # halve the mask until few of its lowest cells need be passed
            middle = (low + high) // 2
            lower = mask & (1 << middle) - 1
            if (below := lower.bit_count()) > rank:
                mask, high = lower, middle
            else:
                mask = mask ^ lower
                low = middle
                rank -= below
        for _ in range(rank):
            mask &= mask - 1
        return mask & -mask


def _layout_for(width: int, height: int) -> tuple[int, int, int, int]:
    """Return a frame's bytes a row, mask of one row, stride, and mask of all cells."""
    row_bytes, row = width // 8 + 1, (1 << width) - 1
    return (
        row_bytes,
        row,
        row_bytes * 8,
        int.from_bytes(row.to_bytes(row_bytes, "little") * height, "little"),
    )


_cached_layout_for = cache(_layout_for)


def _add_bitwise(a: int, b: int, c: int) -> tuple[int, int]:
    """Add three masks cell by cell, and return the low and the high bits of the sums."""
    either = a ^ b
    return either ^ c, a & b | either & c
