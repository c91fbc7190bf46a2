"""Where walls stand. Moving and seeing have rules of their own."""

from thinwall.cavern.layout import Layout
from thinwall.geometry.grid import Cell, Edge


def has_wall(layout: Layout, a: Cell, b: Cell) -> bool:
    """Whether the edge between two cells that touch is a border with no passage."""
    number = layout.flat.grid.number
    return layout.owner(a) != layout.owner(b) and not layout.flat.way(number(a), number(b))


def walls(layout: Layout) -> list[Edge]:
    """Each wall once, with `a` left of or above `b`. One of the two may be off the map."""
    cell = layout.flat.grid.cell
    borders = (Edge(cell(i), cell(j)) for i, j in layout.flat.borders())
    return [edge for edge in borders if has_wall(layout, *edge)]
