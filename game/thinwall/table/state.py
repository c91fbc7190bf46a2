"""The state of the table on one depth. It never changes, so undoing only goes back to another."""

import msgspec

from thinwall.geometry.grid import Cell
from thinwall.level.model.passage import Passage
from thinwall.table.tokens import Token

Ends = tuple[Cell, Cell]


class DepthState(msgspec.Struct, frozen=True):
    tokens: tuple[Token, ...]
    revealed: frozenset[Cell] = frozenset()
    opened: frozenset[Ends] = frozenset()
    """The doors that stand open, each by `ends_of`."""
    found: frozenset[Ends] = frozenset()
    """The secret doors that the players have been shown."""
    uncovered: frozenset[int] = frozenset()
    """The secret rooms and blind hallways that the game master has let the players into."""

    def but(self, **changes: object) -> "DepthState":
        return msgspec.structs.replace(self, **changes)

    @property
    def party(self) -> list[Token]:
        return [token for token in self.tokens if token.side == "party"]


class Moment(msgspec.Struct, frozen=True):
    depths: tuple[DepthState, ...]
    """The state of each depth that has been visited, from the top."""
    here: int = 0


def ends_of(passage: Passage) -> Ends:
    return min(passage.ends), max(passage.ends)
