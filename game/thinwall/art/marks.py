"""A mark is whatever a map shows beside floors and walls: a door, the stairs, a chest.

`Scene.marks` lists them once. The window, the pictures and each format only draw that list.
"""

from collections.abc import Iterator
from typing import NamedTuple

from thinwall.geometry.grid import Cell, Edge
from thinwall.level.model.chamber import Chamber
from thinwall.level.model.kinds import BLOCK, EXIT, Kind
from thinwall.level.model.locks import look_of
from thinwall.level.rules.play import State
from thinwall.level.rules.pushing import board_of


class Mark(NamedTuple):
    kind: Kind
    cells: tuple[Cell, ...]
    """The cell that it stands on, or the two whose edge it lies on."""
    label: str = ""
    """For the game master. Marks that belong together have the same one."""
    used: bool = False
    """Whether it has been opened or taken."""
    hint: bool = False
    """Whether it is only the crack of a secret door, which shows from close by."""
    lock: str | None = None
    """The lock that it bears, or opens."""
    twin: int = 0
    """Which pair of gates it belongs to, from 1."""
    sign: str = ""
    """The letter that a lever shares with what it opens."""
    width: int = 1
    """The width of its doorway. A wide one has a mark on each edge, but one lock."""
    leaf: int = 0
    """Which edge of the doorway it is on, from the left or the top."""

    @property
    def is_main(self) -> bool:
        """Tell whether this mark stands for its whole doorway. A mark on a cell always does."""
        return self.leaf == self.width // 2

    @property
    def is_lock(self) -> bool:
        """Tell whether the mark is a lock itself, and not the thing that opens one."""
        return bool(self.lock) and not self.kind.seal

    @property
    def colour(self) -> str:
        """Return the colour of the mark's pair of gates, or else of its lock, or of its kind."""
        if self.twin:
            return f"hsv({self.twin * 137 % 360}, 55%, 100%)"
        return look_of(self.lock).colour if self.lock else self.kind.colour

    @property
    def edge(self) -> Edge | None:
        return Edge(*self.cells) if len(self.cells) == 2 else None

    @property
    def middle(self) -> tuple[float, float]:
        """Return the centre of the mark, or of its whole doorway, in cells."""
        ax, ay = self.cells[0]
        bx, by = self.cells[-1]
        along = self.width - 1 - 2 * self.leaf
        return (ax + bx + 1 + along * abs(ay - by)) / 2, (ay + by + 1 + along * abs(ax - bx)) / 2

    @property
    def notable(self) -> bool:
        """Tell whether a player would stop for the mark: an unused hint or pick-up, or the exit."""
        return not self.used and bool(self.kind.hint or self.kind.taken or self.kind is EXIT)

    @property
    def walled(self) -> bool:
        """Tell whether the mark is a shut secret door, behind which the wall runs on."""
        return self.kind.secret and not self.used


def marks_of(chamber: Chamber, state: State) -> Iterator[Mark]:
    """Yield a chamber's marks: sunk blocks, then plates and eyes, then the standing pieces."""
    board, pieces = board_of(chamber), state.pieces_of(chamber)
    yield from (Mark(BLOCK, (board.cell(bit),), used=True) for bit in pieces if bit < 0)
    lit = board.lit(pieces, chamber.shutters(state.opened))
    working = lit & board.eyes | board.plates & ~board.free(pieces)
    for number, goal in enumerate(chamber.goals):
        label = "" if number else chamber.lock
        works = bool(board.bit(goal.at) & working)
        yield Mark(goal.traits, (goal.at,), label, works, lock=goal.opens)
    for piece, bit in zip(chamber.pieces, pieces, strict=True):
        if bit > 0:
            yield Mark(piece.traits, (board.cell(bit),))
