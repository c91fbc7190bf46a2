"""A first drawing of a graph, cramped but with no crossing, from its faces.

By Tutte's theorem, if the outside is pinned to a ring and every other node lies at the mean of its
neighbours, no links cross. That needs a stiff graph, so each face is braced with helper nodes.

Only + - * / and `sqrt` are used, as they give the same result on every machine (rule 7).
"""

from collections.abc import Sequence
from itertools import combinations
from math import sqrt
from random import Random

from thinwall.generation.plans.embedding import GraphEdge, GraphFace
from thinwall.geometry.grid import Point

_SWEEPS, _MOST_ROUNDS = 30, 40
_TURN = 4  # directions run from 0 up to this, once round


def first_drawing(
    links: Sequence[GraphEdge], faces: list[GraphFace], pins: dict[int, Point], rng: Random
) -> list[Point] | None:
    """Return a point within 1 of (0, 0) for each node, with no links crossing, or else None.

    The nodes are numbered from 0. The one or two nodes of `pins` lie towards their points.
    """
    count = 1 + max(map(max, links))
    outside = max(faces, key=lambda face: len(face) * (1 + len(pins.keys() & set(face))))
    ring = _ring(outside, pins, rng)
    ties: list[list[int]] = [[] for _ in range(count)]

    def tie(a: int, b: int) -> None:
        ties[a].append(b)
        ties[b].append(a)

    for link in links:
        tie(*link)
    for face in faces:
        if face is not outside:
            middle, size = len(ties), len(face)
            ties += [[] for _ in range(size + 1)]
            for place, node in enumerate(face):
                corner = middle + 1 + place
                for other in (node, middle, middle + 1 + (place + 1) % size):
                    tie(corner, other)
    for place, node in enumerate(outside):
        ties[node].append(len(ties) + place)

    xs, ys = ([0.0] * len(ties) + [point[axis] for point in ring] for axis in (0, 1))
    for _ in range(_MOST_ROUNDS):
        for _ in range(_SWEEPS):
            for node, others in enumerate(ties):
                x = y = 0.0
                for other in others:
                    x += xs[other]
                    y += ys[other]
                xs[node], ys[node] = x / len(others), y / len(others)
        if not crosses(points := list(zip(xs[:count], ys, strict=False)), links):
            return points
    return None


def crosses(points: Sequence[Point], links: Sequence[GraphEdge]) -> bool:
    """Tell whether any two links with no node in common meet."""

    def side(a: int, b: int, c: int) -> float:
        ax, ay = points[a]
        bx, by = points[b]
        cx, cy = points[c]
        return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)

    return any(
        c != a != d
        and c != b != d
        and side(a, b, c) * side(a, b, d) <= 0
        and side(c, d, a) * side(c, d, b) <= 0
        for (a, b), (c, d) in combinations(links, 2)
    )


def _ring(outside: GraphFace, pins: dict[int, Point], rng: Random) -> list[Point]:
    """Return a point on a circle for each corner of the outer face, with the pins far apart."""
    size = len(outside)
    corners = [[n for n, node in enumerate(outside) if node == pin] for pin in pins]
    own = corners[0]
    others = [corner for more in corners[1:] for corner in more]
    first = rng.choice(own or [corner + size // 2 for corner in others] or range(size))
    steps = [(corner - first) % size for corner in others] or [size // 2]
    half = min(steps, key=lambda step: abs(2 * step - size))
    begin, *more = map(_pseudo_angle_of, pins.values())
    span = (more[0] - begin) % _TURN if more else _TURN / 2
    ring = []
    for place in range(size):
        step = (place - first) % size + rng.uniform(-0.4, 0.4)  # or a chain would lie in one line
        if step <= half:
            ring.append(_on_circle(begin + span * step / half))
        else:
            ring.append(_on_circle(begin + span + (_TURN - span) * (step - half) / (size - half)))
    return ring


def _pseudo_angle_of(point: Point) -> float:
    """Return a measure from 0 to 4 that rises with the point's angle, without trigonometry."""
    x, y = point
    across = x / (abs(x) + abs(y) or 1)
    return 1 - across if y >= 0 else 3 + across


def _on_circle(direction: float) -> Point:
    """Return the point of the unit circle at a pseudo-angle, of which 4 make a turn."""
    direction %= _TURN
    x = abs(direction - 2) - 1
    y = 1 - abs(x) if direction < 2 else abs(x) - 1
    length = sqrt(x * x + y * y)
    return x / length, y / length
