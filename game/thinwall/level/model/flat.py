"""A layout as flat lists, for the tight loops of moving and seeing. It stays inside `level`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, count, islice
from operator import ne
from types import MappingProxyType
from typing import NamedTuple

from thinwall.geometry.grid import Box, Grid
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import ROCK, Room


class Flat(NamedTuple):
    """A map's owners and passages, indexed by each cell's `grid.number`."""

    grid: Grid
    owners: Sequence[int]
    ways: Mapping[int, tuple[tuple[int, Passage], ...]]
    """For each cell with passages: the cell at the other end of each, and the passage."""

    @classmethod
    def of(cls, grid: Grid, owners: Iterable[int], passages: Iterable[Passage]) -> "Flat":
        ways: dict[int, tuple[tuple[int, Passage], ...]] = {}
        for passage in passages:
            a, b = grid.number(passage.a), grid.number(passage.b)
            ways[a] = (*ways.get(a, ()), (b, passage))
            ways[b] = (*ways.get(b, ()), (a, passage))
        return cls(grid, tuple(owners), MappingProxyType(ways))

    def way(self, i: int, j: int) -> Passage | None:
        """Return the passage between the cells numbered `i` and `j`, if any."""
        for end, passage in self.ways.get(i, ()):
            if end == j:
                return passage
        return None

    def borders(self) -> Iterator[tuple[int, int]]:
        """Yield the numbers of each two cells that touch and have different owners."""
        for step in (1, self.grid.stride):
            for i in compress(count(), map(ne, self.owners, islice(self.owners, step, None))):
                yield i, i + step

    def numbers(self, box: Box) -> Iterator[range]:
        """Yield the range of cell numbers in each row of `box`, clipped to the map."""
        box = box.within(self.grid.box)
        firsts = (self.grid.number((box.left, y)) for y in range(box.top, box.bottom))
        return (range(first, first + box.width) for first in firsts)


def owner_of_each_cell(grid: Grid, rooms: Iterable[Room]) -> list[int]:
    owners = [ROCK] * grid.length
    for room in rooms:
        room.ground.stamp(grid, owners, room.id)
    return owners
