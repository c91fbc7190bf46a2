"""A finished level."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from thinwall.cavern.layout import Layout
from thinwall.cavern.room import ROCK, AnyRoom, Extras, Room, id_of
from thinwall.geometry.grid import Cell, Grid
from thinwall.geometry.patch import Patch


@dataclass(frozen=True)
class Level(Layout):
    """A layout, with where to start and leave and what made it. It never changes."""

    start: Cell
    exit: Cell
    seed: str
    style: str
    theme: str
    """The name of the tile atlas that it is painted with."""
    generator: int
    extras: Extras = field(default=(), repr=False, compare=False)

    @cached_property
    def treasures(self) -> "ByRoom":
        """Where each secret room's treasure lies, by room id."""
        return ByRoom({room.id: room.centre for room in self.rooms if room.role == "secret"})


class ByRoom(Mapping[int, Cell]):
    """Cells by room id, which can be looked up by the room too."""

    def __init__(self, cells: dict[int, Cell]) -> None:
        self._cells = cells

    def __getitem__(self, room: AnyRoom) -> Cell:
        return self._cells[id_of(room) or ROCK]

    def __iter__(self) -> Iterator[int]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def __repr__(self) -> str:
        return repr(self._cells)


def from_rows(
    rows: Sequence[Sequence[int]], rooms: Iterable[Room]
) -> tuple[tuple[int, ...], tuple[Room, ...]]:
    """A layout's `owners` and `rooms`, from rows of room ids and rooms that lack their ground."""
    grid = Grid(len(rows[0]), len(rows))
    owners = [ROCK] * grid.length
    ground: dict[int, Patch] = defaultdict(Patch)
    for y, row in enumerate(rows):
        first = grid.index((0, y))
        owners[first : first + len(row)] = row
        x = 0
        for owner, run in groupby(row):
            length = len(list(run))
            ground[owner].add(Patch({y: ((1 << length) - 1) << x}))
            x += length
    listed = sorted(rooms, key=lambda room: room.id)
    nests: dict[int | None, list[int]] = defaultdict(list)
    for room in listed:
        nests[room.host].append(room.id)
    return tuple(owners), tuple(
        replace(room, ground=ground[room.id], nests=tuple(nests[room.id])) for room in listed
    )
