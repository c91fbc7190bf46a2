"""Walls and rooms as lines through grid corners, for formats that want geometry."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from thinwall.geometry.grid import EAST, Cell, Edge, Point, towards
from thinwall.geometry.region import Region

CornerPath = list[Cell]


def straight_runs(edges: Iterable[Edge]) -> list[CornerPath]:
    """Merge edges that continue one another into straight lines of two corners each."""
    runs: list[CornerPath] = []
    ending: dict[tuple[Cell, bool], CornerPath] = {}
    for start, end in sorted(edge.ends for edge in edges):
        upright = start[0] == end[0]
        if run := ending.pop((start, upright), None):
            run[1] = end
        else:
            run = [start, end]
            runs.append(run)
        ending[end, upright] = run
    return runs


def chained(runs: list[CornerPath]) -> list[CornerPath]:
    """Join two-corner runs end to end into longer lines, though not always the fewest."""
    onward: dict[Cell, list[Cell]] = defaultdict(list)
    for start, end in runs:
        onward[start].append(end)
        onward[end].append(start)
    lines = []
    loose_ends_first = sorted(onward, key=lambda corner: len(onward[corner]) % 2 == 0)
    for corner in loose_ends_first:
        while onward[corner]:
            line = [corner]
            while onward[line[-1]]:
                line.append(onward[line[-1]].pop())
                onward[line[-1]].remove(line[-2])
            lines.append(line)
    return lines


def contour(ground: Region) -> CornerPath:
    """Return the corners of the polygon around a region, clockwise, ignoring its holes."""
    first = next(iter(ground))
    corners = [first]
    corner = towards(first, EAST)
    dx, dy = EAST
    while corner != first:
        # The room is on the right hand. Look at the two cells just ahead.
        x, y = corner
        right = (x + (dx - dy - 1) // 2, y + (dy + dx - 1) // 2) in ground
        left = (x + (dx + dy - 1) // 2, y + (dy - dx - 1) // 2) in ground
        if left or not right:
            dx, dy = (dy, -dx) if left else (-dy, dx)
            corners.append(corner)
        corner = towards(corner, (dx, dy))
    return corners


def without_straights(line: list[Point]) -> list[Point]:
    """Return a line without the inner points at which it does not turn."""
    turns = (
        (x, y)
        for (x0, y0), (x, y), (x1, y1) in zip(line, line[1:], line[2:], strict=False)
        if abs((x - x0) * (y1 - y) - (y - y0) * (x1 - x)) > 1e-9
    )
    return [line[0], *turns, line[-1]]


def traced(edges: Iterable[tuple[Cell, Cell]], place: Callable[[Cell], Point]) -> list[list[Point]]:
    """Join edges, given by their end corners, into lines via each middle and corner's `place`."""

    def points(corners: CornerPath) -> Iterator[Point]:
        yield place(corners[0])
        for (x0, y0), (x1, y1) in pairwise(corners):
            yield (x0 + x1) / 2, (y0 + y1) / 2
            yield place((x1, y1))

    lines = chained(list(map(list, sorted(edges))))
    return [without_straights(list(points(corners))) for corners in lines]
