"""A level as it appears: with secrets shown or disguised, and doors open or shut."""

from collections.abc import Container, Iterator
from functools import cached_property
from typing import Literal
from zlib import crc32

from thinwall.art.atlas import atlas
from thinwall.art.marks import Mark
from thinwall.cavern.kinds import EXIT, START
from thinwall.cavern.layout import Layout
from thinwall.cavern.level import Level
from thinwall.cavern.passage import Passage
from thinwall.cavern.room import ROCK
from thinwall.cavern.things import Thing
from thinwall.cavern.walls import has_wall
from thinwall.common.wording import plain
from thinwall.geometry.grid import Box, Cell, Edge
from thinwall.system.resources import theme_for

Secrets = Literal["shown", "unmarked", "walked", "mapped"]


class Scene:
    """What the window, the pictures and the exports are all drawn from.

    Args:
        secrets: how a secret room looks while its door is shut.
            "shown": as it is, with a tell on the door.
            "unmarked": as it is, behind plain wall. For a tabletop, whose fog hides the room.
            "walked": as rock, with a tell. For someone standing in the level.
            "mapped": as rock, with no tell. For the players' map.
            In a level with no other rock, rock would give it away. It then looks like any unseen
            room when walked, and like part of the room that it opens from when mapped.
        opened: the doors that stand open.
        taken: the things that have been picked up.
    """

    def __init__(
        self,
        level: Level,
        secrets: Secrets = "shown",
        opened: Container[Passage] = (),
        taken: Container[Thing] = (),
    ) -> None:
        self.level = level
        self.layout: Layout = level
        """What is drawn: the level, or a moment of its building."""
        self.atlas = atlas(theme_for(level.theme, plain(level.style)))
        self.salt = crc32(level.seed.encode())
        self._secrets, self._opened, self._taken = secrets, opened, taken
        self.disguises: dict[int, int] = {}
        """For each secret room that is hidden, the owner that its cells seem to have."""
        if secrets in ("walked", "mapped"):
            has_rock = sum(room.size for room in level.rooms) < level.width * level.height
            for door in filter(self.looks_like_wall, level.passages):
                self._hide(door, "rock" if has_rock else secrets)

    def reveal(self, door: Passage) -> None:
        for cell in door.ends:
            self.disguises.pop(self.level.owner(cell), None)

    # Floors and walls

    def owner(self, cell: Cell) -> int:
        owner = self.layout.owner(cell)
        return self.disguises.get(owner, owner)

    def owners(self, box: Box) -> list[list[int]]:
        """What `owner` gives for each cell of `box`, row by row. It may reach off the map."""
        return [list(map(self.disguises.get, row, row)) for row in self.layout.owners(box)]

    def wall_between(self, a: Cell, b: Cell) -> bool:
        """Whether a wall appears on an edge. A shut secret door is one."""
        one, other = self.owner(a), self.owner(b)
        if one == other:
            return False
        if one == ROCK or other == ROCK or has_wall(self.layout, a, b):
            return True
        passage = self.layout.passage_between(a, b)
        return passage is not None and self.looks_like_wall(passage)

    def looks_like_wall(self, passage: Passage) -> bool:
        return passage.traits.secret and passage not in self._opened

    def walls(self, box: Box) -> Iterator[Edge]:
        """The walls that appear on the top and left edges of the cells in `box`."""
        rows = self.owners(Box(box.left - 1, box.top - 1, box.right, box.bottom))
        for y, above, row in zip(range(box.top, box.bottom), rows, rows[1:], strict=False):
            cells = zip(range(box.left, box.right), row, row[1:], above[1:], strict=False)
            for x, west, owner, north in cells:
                if west != owner and self.wall_between((x - 1, y), (x, y)):
                    yield Edge((x - 1, y), (x, y))
                if north != owner and self.wall_between((x, y - 1), (x, y)):
                    yield Edge((x, y - 1), (x, y))

    # All else

    def marks(self, box: Box | None = None) -> list[Mark]:
        """What stands on the cells of `box` or lies on their top and left edges, bottom first."""
        layout = self.layout
        box = box or layout.box
        passages = layout.passages_in(box)
        on_edges = (way for way in passages if not way.traits.leaps and box.holds(max(way.ends)))
        ends = (START, layout.start), (EXIT, layout.exit)
        return [
            *filter(None, map(self._doorway, on_edges)),
            *(Mark(kind, (cell,)) for kind, cell in ends if cell and box.holds(cell)),
            *(
                Mark(way.traits, (cell,), self.names.get(way, ""))
                for way in passages
                for cell in way.ends
                if way.traits.leaps and box.holds(cell)
            ),
            *(
                Mark(thing.traits, (thing.at,), thing.traits.label, thing in self._taken)
                for thing in layout.things_in(box)
                if layout.owner(thing.at) not in self.disguises
            ),
        ]

    @cached_property
    def names(self) -> dict[Passage, str]:
        """G1, G2 and so on, for the gates."""
        gates = (passage for passage in self.level.passages if passage.traits.leaps)
        return {gate: f"{gate.traits.label}{number}" for number, gate in enumerate(gates, 1)}

    def _doorway(self, passage: Passage) -> Mark | None:
        hidden = self.looks_like_wall(passage) and self._secrets != "shown"
        if hidden and self._secrets != "walked":
            return None
        kind = passage.traits
        return Mark(kind, passage.ends, kind.label, passage in self._opened, hint=hidden)

    def _hide(self, door: Passage, how: str) -> None:
        a, b = map(self.level.owner, door.ends)
        for inside, outside in ((a, b), (b, a)):
            if self.level.room(inside).secret:
                self.disguises[inside] = {"rock": ROCK, "walked": inside, "mapped": outside}[how]
