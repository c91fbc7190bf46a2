"""What a tool is, and what the pointer gives it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from thinwall.geometry.grid import Box, Cell, Edge, Point
from thinwall.geometry.pointing import cell_at, edges_near
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.editing.whole_rooms import Placing, Selection
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing

T = TypeVar("T")


class Gesture(NamedTuple):
    """Where the pointer has been, in cells, since a button went down. Before that, where it is."""

    points: tuple[Point, ...]
    erases: bool = False

    @property
    def first(self) -> Cell:
        return cell_at(self.points[0])

    @property
    def last(self) -> Cell:
        return cell_at(self.points[-1])

    def trail(self) -> Iterator[Cell]:
        """Yield the cells that the pointer passed over, with no gaps however fast it went."""
        yield self.first
        for (x, y), (to_x, to_y) in pairwise(map(cell_at, self.points)):
            across, down = abs(to_x - x), abs(to_y - y)
            while (x, y) != (to_x, to_y):
                if (2 * abs(to_x - x) - 1) * down >= (2 * abs(to_y - y) - 1) * across and x != to_x:
                    x += 1 if to_x > x else -1
                else:
                    y += 1 if to_y > y else -1
                yield x, y


class Preview(NamedTuple):
    """What a tool would do, to be shown under the pointer."""

    cells: Region = Region()
    edges: Sequence[Edge] = ()
    things: Sequence[Thing] = ()
    removes: bool = False
    """Whether the tool takes away, or cannot be used. Either is shown in red."""
    lost: Sequence[Edge] = ()
    """The doorways that would be lost besides."""


class AskForWords(NamedTuple):
    """The tool wants text typed: about a part of the level, or with None about the whole."""

    about: Room | Thing | Passage | None


class AskForLabel(NamedTuple):
    """The tool wants a label for a marker at this cell."""

    cell: Cell


class MoveRooms(NamedTuple):
    """The tool wants whole rooms moved, which takes the story with them."""

    selection: Selection
    placing: Placing


Question = AskForWords | AskForLabel | MoveRooms | None


@dataclass
class Option(Generic[T]):
    label: str
    choices: Sequence[T]
    value: T

    def turn(self, steps: int) -> None:
        """Move the value on by `steps` choices, wrapping round."""
        self.value = self.choices[(self.choices.index(self.value) + steps) % len(self.choices)]


class Tool:
    name: str
    key: str
    hint: str
    joins_two = False
    """Whether the tool takes two places: by a drag, or by one click and then another."""

    @property
    def options(self) -> list[Option[object]]:
        return [it for it in vars(self).values() if isinstance(it, Option)]

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        """Return a preview of what `use` would do: by default, the cell under the pointer."""
        return Preview(Region([gesture.last]), removes=gesture.erases)

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Edit the draft as the gesture says, or raise `ThinwallError` with a line for the user."""
        raise NotImplementedError


def border_at(draft: Reshaper, point: Point) -> Edge | None:
    """Return the nearest edge of the cell at a point that lies between two rooms, if any."""
    owner = draft.map.owner
    return next((it for _, it in edges_near(point) if 0 != owner(it.a) != owner(it.b) != 0), None)


def passage_at(draft: Reshaper, point: Point, within: float = 1) -> Passage | None:
    """Return the passage on an edge near a point, or else the gate in its cell, or None."""
    near = (draft.passage_between(*edge) for away, edge in edges_near(point) if away <= within)
    return next(filter(None, near), None) or draft.map.gate_at(cell_at(point))


def brushed(draft: Reshaper, gesture: Gesture, size: int) -> Region:
    """Return the cells that a square brush, `size` wide, covers along the gesture."""
    # A region has no cells left of the map, so the stroke is drawn further right and moved back.
    trail = Region((x + size, y + size) for x, y in gesture.trail())
    back = size + (size - 1) // 2
    return trail.swept(size).moved(-back, -back).within(draft.map.box)


def area_of(draft: Reshaper, box: Box) -> Region:
    """Return the cells of `box` that are on the map."""
    return Region.filling(box.within(draft.map.box))
