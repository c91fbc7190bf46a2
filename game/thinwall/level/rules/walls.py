"""Where walls stand. Moving and seeing have rules of their own."""

from thinwall.geometry.grid import Cell, Edge
from thinwall.level.model.layout import Layout


def has_wall(layout: Layout, a: Cell, b: Cell) -> bool:
    """Whether a wall stands on the edge between two cells that touch.

    A brink has none, and nor has the side of a table.
    """
    one, other, number = layout.seat(a), layout.seat(b), layout.flat.grid.number
    if one == other or layout.scenery.brink(one, other):
        return False
    return not layout.flat.way(number(a), number(b))


def barriers(layout: Layout) -> list[Edge]:
    """Each edge of a room that has no passage: walls, brinks and the sides of solid things."""
    flat, cell = layout.flat, layout.flat.grid.cell
    return [Edge(cell(i), cell(j)) for i, j in flat.borders() if not flat.way(i, j)]
