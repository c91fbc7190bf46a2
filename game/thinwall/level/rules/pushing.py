"""The rule for pushing, and for when a chamber is solved. The player and the solver both ask here.

A piece moves one cell when it is walked into, if that cell is in its room and holds no other.
One that rolls goes on as far as it can. In water or a chasm, a piece sinks and can be walked over.
A beam goes straight until a mirror turns it.

A search asks thousands of times, so a chamber's cells are the bits of an integer.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from thinwall.geometry.grid import Cell
from thinwall.level.model.chamber import Chamber
from thinwall.level.model.passage import Passage

Arrangement = tuple[int, ...]
"""The bit of each of a chamber's pieces, in their order. It is negative once the piece has sunk."""


class Push(NamedTuple):
    behind: int
    """Where the player stands to push."""
    piece: int
    """Where the piece stood, and so where the player ends."""
    after: Arrangement


class Board:
    def __init__(self, chamber: Chamber) -> None:
        self._box = box = chamber.box.grown(2)
        self._stride = box.width
        self.floor, self.holes = self.mask(chamber.floor), self.mask(chamber.holes)
        self.ground = chamber.floor | chamber.holes
        self.needed = self.mask(chamber.needed)
        self.first: Arrangement = tuple(self.bit(piece.at) for piece in chamber.pieces)
        self.plates = self.mask(it.at for it in chamber.goals if it.traits.weighed)
        self.eyes = self.mask(it.at for it in chamber.goals if it.traits.catches)
        self.slants = [piece.traits.slant for piece in chamber.pieces]
        self.rollers = [piece.traits.rolls for piece in chamber.pieces]
        self._outer_lamps = chamber.outer_lamps
        self._lamps = [self.bit(it.at) for it in chamber.things if it.traits.shines]
        self.steps = 1, -1, self._stride, -self._stride

    def bit(self, cell: Cell) -> int:
        """Return the bit that stands for a cell, or 0 if the cell is far from the chamber."""
        box = self._box
        return (
            1 << (cell[1] - box.top) * self._stride + cell[0] - box.left if box.holds(cell) else 0
        )

    def mask(self, cells: Iterable[Cell]) -> int:
        return sum(set(map(self.bit, cells)))

    def cell(self, bit: int) -> Cell:
        """Return the cell of a bit, whether or not the bit is negated."""
        y, x = divmod(abs(bit).bit_length() - 1, self._stride)
        return self._box.left + x, self._box.top + y

    def free(self, pieces: Arrangement) -> int:
        """Return the mask of the cells where the player can stand."""
        ground = self.floor
        taken = 0
        for bit in pieces:
            if bit > 0:
                taken |= bit
            else:
                ground |= -bit
        return ground & ~taken

    def reach(self, pieces: Arrangement, start: int) -> int:
        """Return the mask of the cells that can be walked to from `start`, pushing nothing."""
        free = self.free(pieces)
        stride = self._stride
        before = 0
        while start != before:
            before = start
            start = free & (start | start << 1 | start >> 1 | start << stride | start >> stride)
        return start

    def pushes(self, pieces: Arrangement, standing: int) -> Iterator[Push]:
        """Yield every push that can be made from any cell in the mask `standing`."""
        free = self.free(pieces)
        stride = self._stride
        holes = self.holes
        for bit in pieces:
            holes &= ~abs(bit)
        for index, bit in enumerate(pieces):
            if bit < 0:
                continue
            west, east, north, south = bit >> 1, bit << 1, bit >> stride, bit << stride
            for behind, ahead in (west, east), (east, west), (north, south), (south, north):
                if behind & standing and ahead & (free | holes):
                    if self.rollers[index]:
                        step = ahead.bit_length() - bit.bit_length()
                        while ahead & free and shifted(ahead, step) & (free | holes):
                            ahead = shifted(ahead, step)
                    moved = ahead if ahead & free else -ahead
                    yield Push(behind, bit, (*pieces[:index], moved, *pieces[index + 1 :]))

    def is_solved(self, pieces: Arrangement, shutters: Container[Passage] = ()) -> bool:
        """Tell whether every plate is covered and every eye is lit."""
        if self.plates & self.free(pieces):
            return False
        return not self.eyes or not self.eyes & ~self.lit(pieces, shutters)

    def lit(self, pieces: Arrangement, shutters: Container[Passage] = ()) -> int:
        """Return the mask of the cells at which beams end."""
        ends = 0
        for beam in self.beams(pieces, shutters):
            ends |= beam[-1]
        return ends

    def beams(
        self, pieces: Arrangement, shutters: Container[Passage] = ()
    ) -> Iterator[Sequence[int]]:
        """Yield each beam as the bits of its cells, from its lamp to whatever stops it."""
        for lamp in self._lamps:
            for step in self.steps:
                if shifted(lamp, step) & (self.floor | self.holes):
                    yield self.beam(pieces, lamp, step)
        for cells, doorway in self._outer_lamps:
            *outside, last = map(self.bit, cells)
            inside = self.bit(doorway.beyond(cells[-1]))
            if doorway in shutters:
                yield [*outside, last, inside]
            else:
                yield outside + self.beam(pieces, last, inside.bit_length() - last.bit_length())

    def beam(self, pieces: Arrangement, source: int, step: int) -> list[int]:
        """Return the bit of each cell of a beam, from `source` until it stops or comes back."""
        clear = (self.floor | self.holes) & ~source
        beam = [source]
        while True:
            here = shifted(beam[-1], step)
            beam.append(here)
            if here in pieces and (slant := self.slants[pieces.index(here)]):
                step = self.turned(step, slant)
            elif here in pieces:
                return beam
            if not here & clear:
                return beam

    def turned(self, step: int, slant: int) -> int:
        """Return the step that a beam takes after it meets a mirror of this slant."""
        return slant * (step * self._stride if abs(step) == 1 else step // self._stride)


def shifted(bit: int, step: int) -> int:
    return bit << step if step > 0 else bit >> -step


@lru_cache(maxsize=256)
def board_of(chamber: Chamber) -> Board:
    return Board(chamber)
