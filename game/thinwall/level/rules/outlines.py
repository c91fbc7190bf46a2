"""Outlines: walls and brinks as they are painted, and where they stop a body (rule 21)."""

from collections.abc import Container, Iterator
from itertools import compress, count
from operator import ne, or_
from typing import Literal, NamedTuple

from thinwall.geometry.contours import traced
from thinwall.geometry.grid import Box, Cell, Point
from thinwall.level.model.furnished_map import FurnishedMap
from thinwall.level.model.passage import Passage
from thinwall.level.model.scenery import OPEN
from thinwall.level.rules.slopes import INSIDE_OF_BEND, Slope, quarters, slope_of
from thinwall.level.rules.walls import wall_stands

OutlineKind = Literal["wall", "brink"]
KINDS: tuple[OutlineKind, ...] = "wall", "brink"
Ends = tuple[Cell, Cell]
"""An edge, by the grid corners at its ends: the upper or left one first."""


class Outline(NamedTuple):
    """A line that no step crosses. One that ends where it began is closed."""

    points: tuple[Point, ...]
    """In cells. (0, 0) is the top left corner of the map, and y grows down."""
    kind: OutlineKind
    """A brink is the edge of water, a chasm or a piece of furniture."""


class Tracing:
    """The outlines on the top and left edges of the cells in a box.

    Args:
        sloped: whether the walls are painted with slopes.
        opened: the secret doors that no longer look like wall.
    """

    def __init__(
        self,
        layout: FurnishedMap,
        box: Box | None = None,
        sloped: bool = True,
        opened: Container[Passage] = (),
    ) -> None:
        self._layout, self._sloped = layout, sloped
        self._box = box or layout.box.grown(1)
        around = self._box.grown(1)
        self._passages = {way.edge.ends: way for way in layout.passages_in(around) if way.edge}
        self._kinds: dict[Ends, OutlineKind | Literal["doorway"]] = dict(self._borders(around))
        for ends, way in self._passages.items():
            self._kinds[ends] = "wall" if way.traits.secret and way not in opened else "doorway"

    def outlines(self) -> list[Outline]:
        """Return the walls and then the brinks. Every passage is left open."""
        edges = [it for it in self._kinds.items() if it[0] not in self._passages]
        return [
            Outline(tuple(points), kind)
            for kind in KINDS
            for points in traced(
                (ends for ends, own in edges if own == kind and self._holds(ends)), self.place
            )
        ]

    def doorways(self) -> Iterator[tuple[Passage, list[Point]]]:
        """Yield each passage that lies on an edge, with the line that it closes when it is shut."""
        for ends, way in self._passages.items():
            if self._holds(ends):
                yield way, traced([ends], self.place)[0]

    def place(self, corner: Cell) -> Point:
        """Return where the outlines that meet at a grid corner pass it."""
        return slope.middle(corner) if (slope := self.slope(corner)) else corner

    def slope(self, corner: Cell) -> Slope | None:
        """Return how the wall or brink is cut at a grid corner, or None if it stays square."""
        x, y = corner
        kind_of = self._kinds.get
        arms = (
            kind_of(((x, y - 1), corner)),
            kind_of((corner, (x + 1, y))),
            kind_of((corner, (x, y + 1))),
            kind_of(((x - 1, y), corner)),
        )
        kind = "wall" if "wall" in arms else "brink"
        north, east, south, west = arms
        cut = INSIDE_OF_BEND.get((north == kind, east == kind, south == kind, west == kind))
        if cut is None or "doorway" in arms or not self._sloped:
            return None
        layout = self._layout
        seats = list(map(layout.seat, quarters(corner)))
        if kind == "brink":
            return self._worn_brink(corner, seats, cut)
        return slope_of(layout, layout.seat, corner, seats, cut)

    def _worn_brink(self, corner: Cell, seats: list[int], cut: int) -> Slope | None:
        """Cut a shore's corner as a run of steps is cut, and round off a piece of furniture."""
        layout = self._layout
        cells = quarters(corner)
        if any(kind and kind.spans for kind in map(layout.terrain_kind, cells)):
            return None
        if OPEN in seats:
            return Slope(cut, runs_across=True, runs_down=True)
        return None if layout.owner(cells[cut]) else Slope(cut, runs_across=False, runs_down=False)

    def _borders(self, box: Box) -> Iterator[tuple[Ends, OutlineKind]]:
        """Yield the walls and brinks on the top and left edges of the cells in `box`."""
        layout, scenery = self._layout, self._layout.scenery
        wider = Box(box.left - 1, box.top - 1, box.right, box.bottom)
        seats, owners = layout.seats(wider), layout.owner_rows(wider)
        for row, y in enumerate(range(box.top, box.bottom), 1):
            here, owned = seats[row][1:], owners[row][1:]
            to_the_left = seats[row], owners[row], (0, 1)
            above = seats[row - 1][1:], owners[row - 1][1:], (1, 0)
            for there, owned_there, (across, down) in to_the_left, above:
                differ = map(or_, map(ne, here, there), map(ne, owned, owned_there))
                for at in compress(count(), differ):
                    x = box.left + at
                    is_wall = wall_stands(scenery, there[at], here[at], doorway=False)
                    if is_wall or owned[at] != owned_there[at]:
                        yield ((x, y), (x + across, y + down)), "wall" if is_wall else "brink"

    def _holds(self, ends: Ends) -> bool:
        """Tell whether an edge is in the box, and not along a sea that runs on beyond the map."""
        (x, y), (right, bottom) = ends
        on_map = x >= 0 and y >= 0 and right <= self._layout.width and bottom <= self._layout.height
        return on_map and self._box.holds((x, y))
