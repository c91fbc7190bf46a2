"""The steps by which a level was built, and playing them back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from thinwall.cavern.layout import Layout
from thinwall.cavern.level import Level
from thinwall.cavern.room import ROCK, Passage, Room
from thinwall.geometry.grid import Cell, Grid
from thinwall.geometry.patch import Patch


@dataclass(frozen=True, slots=True)
class Transfer:
    """Cells that passed from one owner to another. None stands for rock."""

    ground: Patch
    giver: Room | None
    taker: Room | None


@dataclass(frozen=True, slots=True)
class Step:
    caption: str
    progress: float
    """Roughly how much of the work is done, from 0 to 1."""
    passages: tuple[Passage, ...] = ()
    """The passages newly opened."""
    transfers: tuple[Transfer, ...] = field(default=(), repr=False)
    level: Level | None = None
    """The finished level, on the last step only."""

    @property
    def cells(self) -> list[tuple[int, int, int]]:
        """The (x, y, room id) that changed. 0 gives a cell back to rock."""
        return [
            (x, y, transfer.taker.id if transfer.taker else ROCK)
            for transfer in self.transfers
            for x, y in transfer.ground
        ]

    @property
    def touched(self) -> list[Cell]:
        """Every cell that looks different after this step."""
        cells = [cell for transfer in self.transfers for cell in transfer.ground]
        cells += [cell for passage in self.passages for cell in (passage.a, passage.b)]
        return [*cells, self.level.start, self.level.exit] if self.level else cells


class Replay:
    """The true state of the map after any number of steps, forwards or backwards."""

    def __init__(self, steps: Sequence[Step], width: int, height: int) -> None:
        self.steps = steps
        self.done = 0
        self._grid = Grid(width, height)
        self._owners = [ROCK] * self._grid.length
        self._rooms: dict[int, Room] = {}
        self._passages: list[Passage] = []

    def seek(self, done: int) -> Sequence[Step]:
        """Go to the moment after `done` steps. Returns the steps that were passed."""
        before, done = self.done, min(max(done, 0), len(self.steps))
        for step in self.steps[before:done]:
            for transfer in step.transfers:
                self._give(transfer.ground, transfer.taker)
            self._passages += step.passages
        for step in reversed(self.steps[done:before]):
            for transfer in reversed(step.transfers):
                self._give(transfer.ground, transfer.giver)
            del self._passages[len(self._passages) - len(step.passages) :]
        self.done = done
        return self.steps[min(before, done) : max(before, done)]

    @property
    def caption(self) -> str:
        return self.steps[self.done - 1].caption if self.done else "Solid rock"

    def layout(self) -> Layout:
        """The map at this moment. Its rooms are for painting: some may own no cells just now."""
        if self.done and (level := self.steps[self.done - 1].level):
            return level
        box, rooms = self._grid.box, tuple(self._rooms.values())
        return Layout(box.width, box.height, tuple(self._owners), rooms, tuple(self._passages))

    def _give(self, ground: Patch, room: Room | None) -> None:
        ground.stamp(self._owners, self._grid, room.id if room else ROCK)
        if room:
            self._rooms[room.id] = room
