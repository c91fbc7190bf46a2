"""A search that spreads from some cells one ring at a time, with each ring as one mask.

A mask for each direction says which cells can step that way, so a ring costs a few operations on
whole numbers however many cells it has. The count of steps is kept in masks too: `planes[n]` has
the cells whose count has bit n set.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, compress
from operator import xor
from sys import byteorder
from typing import NamedTuple

from thinwall.geometry.frame import Frame
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, Direction
from thinwall.geometry.region import Region

CellPair = tuple[Cell, Cell]
_DIAGONALS = (1, -1), (1, 1), (-1, 1), (-1, -1)
_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Moves(NamedTuple):
    """The steps that can be taken within a frame."""

    frame: Frame
    masks: dict[Direction, int]
    """For each direction, the cells that can step that way."""
    leaps: Sequence[CellPair] = ()
    """The steps between cells that do not touch."""

    @classmethod
    def of(cls, box: Box, cells: Sequence[Region]) -> "Moves":
        """Build the moves from four regions: the cells that can step north, east, south, west."""
        frame = Frame(box)
        return cls(
            frame, {way: it.mask_in(frame) for way, it in zip(DIRECTIONS, cells, strict=True)}
        )

    def changed(self, without: Iterable[CellPair], leaps: Sequence[CellPair]) -> "Moves":
        """Return these moves less the steps in `without`, and with `leaps` as their leaps."""
        masks = dict(self.masks)
        for (x0, y0), (x1, y1) in without:
            masks[x1 - x0, y1 - y0] &= ~self.frame.bit((x0, y0))
        return Moves(self.frame, masks, leaps)

    def with_diagonals(self) -> "Moves":
        """Return these moves plus each diagonal for which both ways round the corner are open."""
        masks = dict(self.masks)
        for dx, dy in _DIAGONALS:
            across, down = masks[dx, 0], masks[0, dy]
            onward = self.moved(down, (-dx, 0)) & self.moved(across, (0, -dy))
            masks[dx, dy] = across & down & onward
        return self._replace(masks=masks)

    def avoiding(self, cells: set[Cell]) -> "Moves":
        """Return these moves less every step onto one of `cells`."""
        blocked = Region(filter(self.frame.box.holds, cells)).mask_in(self.frame)
        masks = {
            (dx, dy): mask & ~self.moved(blocked, (-dx, -dy))
            for (dx, dy), mask in self.masks.items()
        }
        return Moves(self.frame, masks, [leap for leap in self.leaps if leap[1] not in cells])

    def backwards(self) -> "Moves":
        """Return these moves reversed, so that each leads from where it ended to where it began."""
        masks = {(-dx, -dy): self.moved(mask, (dx, dy)) for (dx, dy), mask in self.masks.items()}
        return Moves(self.frame, masks, [(b, a) for a, b in self.leaps])

    def moved(self, mask: int, way: Direction) -> int:
        shift = way[1] * self.frame.stride + way[0]
        return mask << shift if shift > 0 else mask >> -shift


class Ripple:
    """The number of steps from the nearest of some cells, to each cell within `limit` steps."""

    def __init__(self, moves: Moves, starts: Iterable[Cell], limit: float) -> None:
        frame = self._frame = moves.frame
        stride = frame.stride
        north, east, south, west = map(moves.masks.__getitem__, DIRECTIONS)
        slanting = [(way, moves.masks[way]) for way in _DIAGONALS if way in moves.masks]
        leaps = [(frame.bit(a), frame.bit(b)) for a, b in moves.leaps]
        leaping = frame.bits(a for a, _ in moves.leaps)
        ring = frame.bits(starts)
        ahead = frame.all ^ ring
        # Counting in Gray's code changes one bit at each step, so one plane for each ring.
        gray = [0] * frame.all.bit_length().bit_length()
        count = 0
        for count in range(1, int(min(limit, frame.all.bit_length())) + 1):
            gray[(count & -count).bit_length() - 1] ^= ahead
            reached = (
                (ring & north) >> stride
                | (ring & east) << 1
                | (ring & south) << stride
                | (ring & west) >> 1
            )
            if slanting or leaping:
                for way, mask in slanting:
                    reached |= moves.moved(ring & mask, way)
                if ring & leaping:
                    reached |= sum({end for start, end in leaps if ring & start})
            if not (ring := reached & ahead):
                break
            ahead ^= ring
        self.is_cut_short = bool(ring)
        """Whether the search stopped at the limit, and so might have gone further."""
        self._reached = frame.all ^ ahead
        self._planes = list(accumulate(reversed(gray[: count.bit_length()]), xor))[::-1]

    def steps(self, cell: Cell) -> int | None:
        """Return the number of steps to a cell, or None if it was not reached."""
        if (place := self._frame.place(cell)) is None:
            return None
        byte, bit = place >> 3, place & 7
        reached, *planes = self._in_bytes
        if not reached[byte] >> bit & 1:
            return None
        return sum([(plane[byte] >> bit & 1) << number for number, plane in enumerate(planes)])

    def counts(self) -> dict[Cell, int]:
        """Return the steps to each cell that was reached: nearest first, then in reading order."""
        frame = self._frame
        length, stride = frame.all.bit_length(), frame.stride
        left, top, _, _ = frame.box

        def one_byte_per_cell(mask: int) -> bytes:
            return f"{mask:0{length}b}"[::-1].encode().translate(_DIGITS)

        table = bytearray(4 * length)
        for byte, first in enumerate(range(0, len(self._planes), 8)):
            planes = map(one_byte_per_cell, self._planes[first : first + 8])
            packed = sum(int.from_bytes(plane) << bit for bit, plane in enumerate(planes))
            table[byte if byteorder == "little" else 3 - byte :: 4] = packed.to_bytes(length)
        steps = array("I", table)
        places = compress(range(length), one_byte_per_cell(self._reached))
        return {
            (place % stride + left, place // stride + top): steps[place]
            for place in sorted(places, key=steps.__getitem__)
        }

    def downhill(self, moves: Moves) -> list[tuple[bytes, Direction]]:
        """Return each direction with a bitmap of the cells whose count that step lowers by one."""
        one_less = []
        borrow = self._reached
        for plane in self._planes:
            one_less.append(plane ^ borrow)
            borrow &= ~plane
        compared = [(self._reached, self._reached), *zip(self._planes, one_less, strict=True)]
        found = []
        for (dx, dy), mask in moves.masks.items():
            differs = borrow  # which now has the cells whose count is 0
            shift = dy * self._frame.stride + dx
            for plane, wanted in compared:
                differs |= (plane >> shift if shift > 0 else plane << -shift) ^ wanted
            steps = mask & self._reached
            found.append((self._as_bytes(steps ^ steps & differs), (dx, dy)))
        return found

    @cached_property
    def _in_bytes(self) -> list[bytes]:
        """Return the reached mask and the planes as bytes, in which one bit is quick to read."""
        return list(map(self._as_bytes, (self._reached, *self._planes)))

    def _as_bytes(self, mask: int) -> bytes:
        return mask.to_bytes(self._frame.all.bit_length() // 8 + 1, "little")
