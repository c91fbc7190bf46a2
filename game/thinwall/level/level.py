"""A finished level, and the questions that the library's users ask of it.

`shut` is any collection of passages that count as shut. With none, every door is open, secret and
locked ones too. The examples here are run as tests.
"""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, SupportsFloat

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.frozen import FrozenMap
from thinwall.common.values import expect, plain_numbers
from thinwall.geometry.grid import AnyCell, Cell, Edge, as_cell
from thinwall.level.model.kinds import TREASURE
from thinwall.level.model.layout import FinishedLayout
from thinwall.level.model.passage import Passage, Shut
from thinwall.level.model.room import ROCK, AnyRoom, Extras, id_of
from thinwall.level.proof.solve import solve
from thinwall.level.rules import links, moves, sight, walls
from thinwall.level.rules.links import Link
from thinwall.level.rules.tile_grid import Tiles, tiles_of

AnyShut = Iterable[Passage] | Container[Passage]


@dataclass(frozen=True, kw_only=True)
class Level(FinishedLayout):
    """A layout, with what made it. It never changes."""

    seed: str
    style: str
    theme: str
    """The name of the tile atlas that it is painted with, unless its recipe has its own."""
    generator: int
    title: str = ""
    shortfalls: tuple[str, ...] = field(default=(), compare=False)
    """What the recipe asked for and did not get, as sentences."""
    recipe: Mapping[str, Any] | None = field(default=None, repr=False, compare=False)
    """Every setting that it was made with. A level file need not say."""
    extras: Extras = field(default=(), repr=False, compare=False)
    deepest: bool = field(default=False, repr=False, compare=False)
    """Whether it is the last of several depths in a printout, where no stairs may lead on."""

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

    def can_step(self, a: AnyCell, b: AnyCell, shut: AnyShut = ()) -> bool:
        """Whether one step leads from `a` to the cell `b` beside it.

        >>> level = thinwall.generate("moss", "halls")
        >>> door = next(way for way in level.passages if way.kind == "door")
        >>> level.can_step(door.a, door.b), level.can_step(door.a, door.b, shut=[door])
        (True, False)
        """
        return moves.can_step(self, as_cell(a), as_cell(b), _shut(shut))

    def neighbours(self, cell: AnyCell, shut: AnyShut = ()) -> list[Cell]:
        """The cells that are one step on, in reading order. A gate counts as a step.

        >>> level = thinwall.generate("moss", "islands")
        >>> gate = next(way for way in level.passages if way.kind == "gate")
        >>> gate.b in level.neighbours(gate.a), gate.b in level.neighbours(gate.a, shut=[gate])
        (True, False)
        """
        return moves.neighbours(self, as_cell(cell), _shut(shut))

    def distances(self, *cells: AnyCell, shut: AnyShut = ()) -> dict[Cell, int]:
        """The steps from the nearest of `cells`, for each cell that can be reached. Nearest first.

        A monster chases the player by stepping to the neighbour with the least.

        >>> level = thinwall.generate("moss")
        >>> steps = level.distances(level.start)
        >>> closer = min(level.neighbours(level.exit), key=steps.get)
        >>> steps[level.start], steps[level.exit] - steps[closer]
        (0, 1)
        >>> locked = [way for way in level.passages if way.lock]
        >>> level.exit in level.distances(level.start, shut=locked)
        False
        """
        return moves.distances(self, list(map(as_cell, cells)), _shut(shut))

    def visible(self, cell: AnyCell, radius: SupportsFloat, shut: AnyShut = ()) -> set[Cell]:
        """The cells within `radius` that can be seen from `cell`, water and furniture included.

        >>> level = thinwall.generate("moss", "halls")
        >>> door = next(way for way in level.passages if way.kind == "door")
        >>> door.b in level.visible(door.a, 8), door.b in level.visible(door.a, 8, shut=[door])
        (True, False)
        """
        reach, cell = plain_numbers(radius), as_cell(cell)
        if type(reach) not in (int, float) or not reach >= 0:
            raise ThinwallError(f"A radius is a number from 0 up, not {quoted(radius)}.")
        return (
            sight.visible(self, cell, reach, _shut(shut))
            if self.box.holds(cell) and self.seat(cell)
            else set()
        )

    def links(self, room: AnyRoom, shut: AnyShut = ()) -> list[Link]:
        """The ways out of a room: each is the `room` that it leads to, and its `passage`.

        >>> level = thinwall.generate("moss")
        >>> room, passage = level.links(level.room_at(level.start))[0]
        >>> room in (level.room_at(passage.a), level.room_at(passage.b))
        True
        """
        return list(links.links_from(self, self.room(room), _shut(shut)))

    def chokepoints(self, shut: AnyShut = ()) -> list[Passage]:
        """The passages that are each the only way from the start to some room.

        >>> level = thinwall.generate("moss")
        >>> guarded = level.chokepoints()[0]
        >>> len(level.distances(level.start, shut=[guarded])) < len(level.distances(level.start))
        True
        """
        return links.chokepoints(self, self.room(self.owner(self.start)), _shut(shut))

    def tiles(self, shut: AnyShut = ()) -> Tiles:
        """The level with walls as whole tiles, for numpy, python-tcod and the like.

        >>> level = thinwall.generate("moss")
        >>> tiles = level.tiles()
        >>> x, y = tiles.to_tile(level.start)
        >>> tiles.walkable[y][x], tiles.to_cell((x, y)) == level.start, tiles.width
        (True, True, 129)
        """
        return tiles_of(self, _shut(shut))

    def connected(self, a: AnyCell | AnyRoom, b: AnyCell | AnyRoom, shut: AnyShut = ()) -> bool:
        """Whether a walk, gates included, leads from one cell or room to another."""
        return self.shortest_walk(a, b, shut) is not None

    def shortest_walk(
        self, a: AnyCell | AnyRoom, b: AnyCell | AnyRoom, shut: AnyShut = ()
    ) -> list[Cell] | None:
        """The cells of a shortest walk, both ends included. A gate counts as one step.

        >>> level = thinwall.generate("moss")
        >>> level.shortest_walk(level.start, level.exit)[-1] == level.exit
        True
        >>> print(level.shortest_walk(level.start, level.exit, shut=level.passages))
        None
        """
        return moves.route(self, self._place(a), {self._place(b)}, _shut(shut))

    def solution(self) -> list[Cell] | None:
        """The cells of a short walk from the start to the exit that fetches the keys it needs.

        It uses no secret, and its steps are the level's par. Only a broken level has none.
        """
        return solve(self, self.start, self.exit)

    def _place(self, place: Any) -> Cell:
        """A cell, or the centre of a room."""
        return as_cell(place) if id_of(place) is None else self.room(place).centre

    def _repr_png_(self) -> bytes:
        """For Jupyter. A level knows nothing of pictures, so the library is found by name."""
        picture: bytes = import_module("thinwall.library").thumbnail(self)
        return picture


def _shut(shut: AnyShut) -> Shut:
    if isinstance(shut, Iterable):
        return frozenset(expect(passage, Passage) for passage in shut)
    if not isinstance(shut, Container):
        raise ThinwallError(f"shut is a collection of passages, not {quoted(shut)}.")
    return shut


class ByRoom(FrozenMap[int, Cell]):
    """Cells by room id, which can be looked up by the room too."""

    __slots__ = ()

    def __getitem__(self, room: AnyRoom) -> Cell:
        return super().__getitem__(id_of(room) or ROCK)
