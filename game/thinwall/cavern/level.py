"""A finished level, and the questions that the library's users ask of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from thinwall.cavern import moves, walls
from thinwall.cavern.kinds import TREASURE
from thinwall.cavern.layout import Layout
from thinwall.cavern.room import ROCK, AnyRoom, Extras, id_of
from thinwall.cavern.solve import solve
from thinwall.common.frozen import FrozenMap
from thinwall.geometry.grid import AnyCell, Cell, Edge, as_cell


@dataclass(frozen=True, kw_only=True)
class Level(Layout):
    """A layout, with what made it. It never changes."""

    start: Cell
    exit: Cell
    seed: str
    style: str
    theme: str
    """The name of the tile atlas that it is painted with."""
    generator: int
    title: str = ""
    shortfalls: tuple[str, ...] = field(default=(), compare=False)
    """What the recipe asked for and did not get, as sentences."""
    recipe: Mapping[str, Any] | None = field(default=None, repr=False, compare=False)
    """Every setting that it was made with. A level file need not say."""
    extras: Extras = field(default=(), repr=False, compare=False)

    @cached_property
    def treasures(self) -> "ByRoom":
        """Where each secret room's treasure lies, by room id."""
        found = (thing.at for thing in self.things if thing.traits is TREASURE)
        return ByRoom(
            {self.owner(cell): cell for cell in found if self.owner(cell) in self.scenery.secret}
        )

    def walls(self) -> list[Edge]:
        """Each edge of a room that no step crosses: walls, brinks and the sides of solid things.

        `a` is left of or above `b`. One of the two may be off the map.
        """
        return walls.barriers(self)

    def can_step(self, a: AnyCell, b: AnyCell) -> bool:
        """Whether one step leads from `a` to `b`. Every door counts as open, locked ones too."""
        return moves.can_step(self, as_cell(a), as_cell(b))

    def connected(self, a: AnyCell | AnyRoom, b: AnyCell | AnyRoom) -> bool:
        """Whether a walk, gates included, leads from one cell or room to another."""
        return self.shortest_walk(a, b) is not None

    def shortest_walk(self, a: AnyCell | AnyRoom, b: AnyCell | AnyRoom) -> list[Cell] | None:
        """The cells of a shortest walk, both ends included. A gate counts as one step."""
        return moves.route(self, self._place(a), {self._place(b)})

    def solution(self) -> list[Cell] | None:
        """The cells of a short walk from the start to the exit that fetches the keys it needs.

        It uses no secret, and its steps are the level's par. Only a broken level has none.
        """
        return solve(self, self.start, self.exit)

    def _place(self, place: Any) -> Cell:
        """A cell, or the centre of a room."""
        return as_cell(place) if id_of(place) is None else self.room(place).centre


class ByRoom(FrozenMap[int, Cell]):
    """Cells by room id, which can be looked up by the room too."""

    __slots__ = ()

    def __getitem__(self, room: AnyRoom) -> Cell:
        return super().__getitem__(id_of(room) or ROCK)
