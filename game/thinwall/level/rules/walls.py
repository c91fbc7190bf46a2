"""Where walls stand. Moving and seeing have rules of their own."""

from thinwall.geometry.grid import Cell, Edge
from thinwall.level.model.layout import Layout
from thinwall.level.model.scenery import Scenery


def wall_stands(scenery: Scenery, one: int, other: int, doorway: bool) -> bool:
    """The rule for walls, given the seats of two cells and whether a doorway lies between them.

    A brink has no wall, and nor has the side of a table.
    """
    return one != other and not doorway and not scenery.brink(one, other)


def has_wall(layout: Layout, a: Cell, b: Cell) -> bool:
    """Whether a wall stands on the edge between two cells that touch."""
    number = layout.flat.grid.number
    doorway = layout.flat.way(number(a), number(b)) is not None
    return wall_stands(layout.scenery, layout.seat(a), layout.seat(b), doorway)


def barriers(layout: Layout) -> list[Edge]:
    """Each edge of a room that has no passage: walls, brinks and the sides of solid things."""
    flat = layout.flat
    cell = layout.flat.grid.cell
    return [Edge(cell(i), cell(j)) for i, j in flat.borders() if not flat.way(i, j)]
