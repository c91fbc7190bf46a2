"""A Godot scene's navigation mesh: convex polygons, each over a rectangle of floor.

Godot joins two polygons that share a side. So each stands back from its walls, and from any corner
that a wall touches, and meets its neighbours only where a step is free:

    +-------+-------+
    |  _____._____  |
    | |     :     | |
    | |...../_____| |
    | |     |+------+

Godot gives up a search after 4,096 polygons, so cells are merged wherever that stays convex.
"""

from array import array
from collections.abc import Iterator, Mapping, Set
from functools import cache
from itertools import compress, count, pairwise
from operator import ne
from typing import NamedTuple

from thinwall.art.theme.sheet import TILE
from thinwall.formats.godot.conventions import pixels
from thinwall.formats.godot.tscn import Code, Node, vector, vectors
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, Point, middle_of_cell, towards
from thinwall.level.level import Level
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import Room

_MARGIN = 8  # pixels between a wall and the mesh
_LONGEST = 16  # cells. Godot finds crooked paths over long polygons.
_EAST, _SOUTH = 1, 2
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
    """Add the mesh. Godot joins polygons by their points' places, so rooms need share no point."""
    xs, ys = array("H"), array("H")
    polygons = []
    for room in level.rooms:
        numbers: dict[Cell, int] = {}
        for polygon in _floor_polygons(level, room):
            corners = (numbers.setdefault(point, len(xs) + len(numbers)) for point in polygon)
            polygons.append(f"PackedInt32Array({', '.join(map(str, corners))})")
        xs.extend(x for x, _ in numbers)
        ys.extend(y for _, y in numbers)
    mesh = root.file.resource(
        "NavigationPolygon",
        vertices=vectors(zip(xs, ys, strict=True)),
        polygons=Code(f"Array[PackedInt32Array]([{', '.join(polygons)}])"),
    )
    root.add(
        "Navigation", "NavigationRegion2D", navigation_polygon=mesh, use_edge_connections=False
    )


class _Square(NamedTuple):
    """A cell of floor: which sides are closed, and which corners a wall touches, as `_CORNERS`."""

    walls: tuple[bool, ...]
    posts: tuple[bool, ...]

    def joins(self, other: "_Square", side: int) -> bool:
        """Tell whether the polygon can run on straight into that of the cell beyond a side."""
        before, after = side - 1, (side + 1) % 4
        ends = (side, before), (after, after)  # each end's corner, and the side that meets it there
        return not self.walls[side] and all(
            not self.posts[corner] or (self.walls[beside] and other.walls[beside])
            for corner, beside in ends
        )


def _floor_polygons(level: Level, room: Room) -> Iterator[list[Cell]]:
    """Yield navigation polygons that cover a room's floor, a rectangle of cells at a time."""
    squares = _squares_of(level, room)
    left = set(squares)
    for cell in squares:
        if cell in left:
            box = _rectangle_from(cell, squares, left)
            left.difference_update(box.cells())
            yield _polygon_over(box, squares)


def _squares_of(level: Level, room: Room) -> dict[Cell, _Square]:
    """Map each cell of a room to its closed sides, and to the corners where a closed side ends."""
    around = room.ground.box.grown(1)
    rows = level.owner_rows(around)
    closed: set[tuple[Cell, Cell]] = set()
    for y, (above, row) in enumerate(pairwise(rows), around.top + 1):
        closed.update(
            ((x, y), (x + 1, y)) for x in compress(count(around.left), map(ne, above, row))
        )
    for y, row in enumerate(rows, around.top):
        closed.update(
            ((x, y), (x, y + 1)) for x in compress(count(around.left + 1), map(ne, row, row[1:]))
        )
    closed -= {
        way.edge.ends for way in level.passages_in(around) if way.edge and not needs_link(way)
    }
    posts = {corner for ends in closed for corner in ends}

    def square(x: int, y: int) -> _Square:
        a, b, c, d = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        walls = (a, b) in closed, (b, c) in closed, (d, c) in closed, (a, d) in closed
        return _Square(walls, (a in posts, b in posts, c in posts, d in posts))

    return {cell: square(*cell) for cell in room.ground}


def _rectangle_from(corner: Cell, squares: Mapping[Cell, _Square], left: Set[Cell]) -> Box:
    """Return the largest box of cells that are `left`, from this top left cell, that is convex."""

    def joins(x: int, y: int, side: int) -> bool:
        beyond = towards((x, y), DIRECTIONS[side])
        return beyond in left and squares[x, y].joins(squares[beyond], side)

    x, y = corner
    best, most = Box.at(corner), _LONGEST
    for row in range(y, y + _LONGEST):
        width = 0
        while (
            width < most
            and (row == y or joins(x + width, row - 1, _SOUTH))
            and (not width or joins(x + width - 1, row, _EAST))
        ):
            width += 1
        if not (most := width):
            break
        if width * (row + 1 - y) > best.width * best.height:
            best = Box(x, y, x + width, row + 1)
    return best


def _polygon_over(box: Box, squares: Mapping[Cell, _Square]) -> list[Cell]:
    """Return a box's polygon. An open side has a point at each cell, to meet any neighbour's."""
    left, top, right, bottom = box
    corners = (left, top), (right - 1, top), (right - 1, bottom - 1), (left, bottom - 1)
    points: list[Cell] = []
    for side, (x, y) in enumerate(corners):
        square = squares[x, y]
        points += ((x * TILE + dx, y * TILE + dy) for dx, dy in _points_at(side, square))
        (across, down), (at_right, is_low) = DIRECTIONS[(side + 1) % 4], _CORNERS[side]
        for step in range(1, 0 if square.walls[side] else box.size[side % 2]):
            points.append(
                ((x + at_right + step * across) * TILE, (y + is_low + step * down) * TILE)
            )
    return points


@cache
def _points_at(corner: int, square: _Square) -> tuple[Cell, ...]:
    """Return the points of a cell's polygon at one of its corners, in pixels within the cell."""
    walls, (right, low) = square.walls, _CORNERS[corner]
    x, y = right * TILE, low * TILE
    inner_x, inner_y = abs(x - _MARGIN), abs(y - _MARGIN)
    # Where the side before the corner ends, and where the side after it begins.
    before, after = ((x, inner_y), (inner_x, y))[:: -1 if corner % 2 else 1]
    if not square.posts[corner]:
        return ((x, y),)
    if walls[corner - 1] and walls[corner]:
        return ((inner_x, inner_y),)
    if walls[corner - 1] or walls[corner]:
        return (before if walls[corner] else after,)
    return before, after
