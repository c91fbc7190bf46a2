"""The cell and the edges that a point between cells stands for."""

from math import floor

from thinwall.geometry.grid import DIRECTIONS, Cell, Edge, Point, towards

AT_AN_EDGE = 0.28  # cells from it, within which a pointer means a passage and not a cell


def cell_at(point: Point) -> Cell:
    return floor(point[0]), floor(point[1])


def edges_near(point: Point) -> list[tuple[float, Edge]]:
    """Return (distance, edge) for the four edges of the cell at a point, nearest first."""
    cell = cell_at(point)
    x, y = point[0] - cell[0] - 0.5, point[1] - cell[1] - 0.5
    edges = ((0.5 - x * way[0] - y * way[1], Edge(cell, towards(cell, way))) for way in DIRECTIONS)
    return sorted(edges, key=lambda it: it[0])
