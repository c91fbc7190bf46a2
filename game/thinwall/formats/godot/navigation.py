"""A Godot scene's navigation mesh: one convex polygon for each cell of floor.

Godot joins two polygons that share a side. So each stands back from its walls, and from any corner
that a wall touches, and meets its neighbours only where a step is free:

    +-------+-------+
    |  _____._____  |
    | |     :     | |
    | |...../_____| |
    | |     |+------+
"""

from collections.abc import Iterator
from functools import cache

from thinwall.art.theme.sheet import TILE
from thinwall.formats.godot.conventions import pixels
from thinwall.formats.godot.tscn import Code, Node, vector, vectors
from thinwall.geometry.grid import Cell, Edge, Point, middle_of_cell
from thinwall.level.level import Level
from thinwall.level.model.passage import Passage

_MARGIN = 8  # pixels between a wall and the mesh
_CORNERS = (0, 0), (1, 0), (1, 1), (0, 1)  # clockwise; each begins a side, from the north


def needs_link(passage: Passage) -> bool:
    """Tell whether a passage needs a navigation link, which can be one-way or turned off."""
    return passage.traits.leaps or not passage.is_free


def add_link(parent: Node, name: str, passage: Passage, origin: Point) -> None:
    """Add a NavigationLink2D across a passage. It costs one step, however far a gate leads."""
    (ax, ay), (bx, by) = start, end = [
        pixels(middle_of_cell(cell), origin) for cell in passage.ends
    ]
    length = ((ax - bx) ** 2 + (ay - by) ** 2) ** 0.5
    parent.add(
        name,
        "NavigationLink2D",
        bidirectional=not passage.one_way,
        start_position=vector(start),
        end_position=vector(end),
        travel_cost=round(TILE / length, 6),
    )


def add_navigation(root: Node, level: Level) -> None:
    numbers: dict[Cell, int] = {}
    polygons = []
    for polygon in _floor_polygons(level):
        corners = (str(numbers.setdefault(point, len(numbers))) for point in polygon)
        polygons.append(f"PackedInt32Array({', '.join(corners)})")
    mesh = root.file.resource(
        "NavigationPolygon",
        vertices=vectors(numbers),
        polygons=Code(f"Array[PackedInt32Array]([{', '.join(polygons)}])"),
    )
    root.add(
        "Navigation", "NavigationRegion2D", navigation_polygon=mesh, use_edge_connections=False
    )


def _floor_polygons(level: Level) -> Iterator[list[Cell]]:
    linked = (it for it in level.passages if needs_link(it) and not it.traits.leaps)
    closed = {edge.ends for edge in (*level.walls(), *(Edge(*sorted(it.ends)) for it in linked))}
    posts = {corner for ends in closed for corner in ends}
    for room in level.rooms:
        for x, y in room.ground:
            a, b, c, d = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
            walls = (a, b) in closed, (b, c) in closed, (d, c) in closed, (a, d) in closed
            outline = _outline(walls, (a in posts, b in posts, c in posts, d in posts))
            yield [(x * TILE + dx, y * TILE + dy) for dx, dy in outline]


@cache
def _outline(walls: tuple[bool, ...], posts: tuple[bool, ...]) -> list[Cell]:
    """Return a cell's polygon, given which sides are closed and which corners a wall touches."""
    points: list[Cell] = []
    for number, (right, low) in enumerate(_CORNERS):
        x, y = right * TILE, low * TILE
        inner_x, inner_y = abs(x - _MARGIN), abs(y - _MARGIN)
        # Where the side before the corner ends, and where the side after it begins.
        before, after = ((x, inner_y), (inner_x, y))[:: -1 if number % 2 else 1]
        if not posts[number]:
            points.append((x, y))
        elif walls[number - 1] and walls[number]:
            points.append((inner_x, inner_y))
        elif walls[number - 1] or walls[number]:
            points.append(before if walls[number] else after)
        else:
            points += before, after
    return points
