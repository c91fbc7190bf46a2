"""A level as it appears: with secrets shown or disguised, and doors open or shut."""

from collections.abc import Container, Iterator
from typing import Literal
from zlib import crc32

from thinwall.art.atlas import atlas
from thinwall.cavern.layout import Layout
from thinwall.cavern.level import Level
from thinwall.cavern.room import ROCK, Passage
from thinwall.common.wording import plain
from thinwall.geometry.grid import Box, Cell, Edge
from thinwall.system.resources import theme_for

Secrets = Literal["shown", "unmarked", "walked", "mapped"]


class Scene:
    """What the window, the pictures and the Tiled map are all drawn from.

    Args:
        secrets: how a secret room looks while its door is shut.
            "shown": as it is, with a tell on the door.
            "unmarked": as it is, behind plain wall. For a tabletop, whose fog hides the room.
            "walked": as rock, with a tell. For someone standing in the level.
            "mapped": as rock, with no tell. For the players' map.
            In a level with no other rock, rock would give it away. It then looks like any unseen
            room when walked, and like part of the room that it opens from when mapped.
        opened: the doors that stand open.
        taken: the ids of the secret rooms whose treasure is gone.
    """

    def __init__(
        self,
        level: Level,
        secrets: Secrets = "shown",
        opened: Container[Passage] = (),
        taken: Container[int] = (),
    ) -> None:
        self.level = level
        self.layout: Layout = level
        """What is drawn: the level, or a moment of its building."""
        self.atlas = atlas(theme_for(level.theme, plain(level.style)))
        self.salt = crc32(level.seed.encode())
        self.opened, self.taken = opened, taken
        self._tells = secrets in ("shown", "walked")
        self.disguises: dict[int, int] = {}
        """For each secret room that is hidden, the owner that its cells seem to have."""
        has_rock = level.owners.count(ROCK) > level.grid.length - level.width * level.height
        for door in level.passages if secrets in ("walked", "mapped") else ():
            if door.kind == "secret" and door not in opened:
                self._hide(door, "rock" if has_rock else secrets)

    def reveal(self, door: Passage) -> None:
        for cell in (door.a, door.b):
            self.disguises.pop(self.level.owner(cell), None)

    def owner(self, cell: Cell) -> int:
        owner = self.layout.owner(cell)
        return self.disguises.get(owner, owner)

    def owners(self, box: Box) -> list[list[int]]:
        """What `owner` gives for each cell of `box`, row by row. It may reach off the map."""
        layout, disguised = self.layout, self.disguises.get
        inside = box.within(layout.grid.box)
        rows = [[ROCK] * box.width for _ in range(box.height)]
        for y in range(inside.top, inside.bottom) if inside.width else ():
            first = layout.grid.index((inside.left, y))
            row = layout.owners[first : first + inside.width]
            columns = slice(inside.left - box.left, inside.right - box.left)
            rows[y - box.top][columns] = map(disguised, row, row)
        return rows

    def wall_between(self, a: Cell, b: Cell) -> bool:
        """Whether a wall appears on an edge. A shut secret door is one."""
        one, other = self.owner(a), self.owner(b)
        if one == other:
            return False
        if one == ROCK or other == ROCK or not self.layout.can_step(a, b):
            return True
        passage = self.layout.passage_between(a, b)
        return passage is not None and self.looks_like_wall(passage)

    def looks_like_wall(self, passage: Passage) -> bool:
        return passage.kind == "secret" and passage not in self.opened

    def marks(self, passage: Passage) -> bool:
        """Whether a passage has a sign of its own. For a shut secret door, that is the tell."""
        return self._tells or not self.looks_like_wall(passage)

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

    def passages(self, box: Box) -> list[Passage]:
        """The passages with a cell in `box`. Doors to hidden rooms are among them."""
        ways, grid = self.layout.ways, self.layout.grid
        box = box.within(grid.box)
        found: dict[Passage, None] = {}
        for y in range(box.top, box.bottom):
            first = grid.index((box.left, y))
            for index in filter(ways.__contains__, range(first, first + box.width)):
                found.update(dict.fromkeys(ways[index].values()))
        return sorted(found, key=lambda way: (way.a[1] + way.b[1], way.a, way.b))

    def hidden(self, passage: Passage) -> bool:
        return any(self.layout.owner(cell) in self.disguises for cell in (passage.a, passage.b))

    @property
    def finished(self) -> bool:
        """Whether the start, the exit and the treasures are there yet."""
        return isinstance(self.layout, Level)

    def _hide(self, door: Passage, how: str) -> None:
        a, b = self.level.owner(door.a), self.level.owner(door.b)
        for inside, outside in ((a, b), (b, a)):
            if self.level.room(inside).role == "secret":
                self.disguises[inside] = {"rock": ROCK, "walked": inside, "mapped": outside}[how]
