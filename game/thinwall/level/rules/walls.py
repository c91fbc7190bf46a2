"""Where walls stand. Moving and seeing have rules of their own."""

from thinwall.geometry.grid import Cell, Edge
from thinwall.level.model.layout import Layout
from thinwall.level.model.scenery import Scenery


def wall_stands(scenery: Scenery, one: int, other: int, doorway: bool) -> bool:
    """Tell whether a wall stands between two seats. A doorway, brink or table's side has none."""
    return one != other and not doorway and not scenery.brink(one, other)


def has_wall(layout: Layout, a: Cell, b: Cell) -> bool:
    number = layout.flat.grid.number
    doorway = layout.flat.way(number(a), number(b)) is not None
    return wall_stands(layout.scenery, layout.seat(a), layout.seat(b), doorway)


def barriers(layout: Layout) -> list[Edge]:
    """Return each room edge with no passage: walls, brinks and the sides of solid things."""
    flat = layout.flat
    cell = layout.flat.grid.cell
    return [Edge(cell(i), cell(j)) for i, j in flat.borders() if not flat.way(i, j)]
