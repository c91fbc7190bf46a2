"""The rock behind walls, in small turned bundles of strokes."""

from cmath import rect
from collections.abc import Iterable, Iterator
from math import ceil, floor, pi, sqrt

from thinwall.art.ink.drawing import BLACK, Figure, Polyline
from thinwall.art.painted.decor import hash_place
from thinwall.geometry.grid import Cell, Point

_PITCH, _DEPTH = 0.56, 0.62  # cells: between two bundles, and from a wall to the furthest
_SHADE = "#e9e6e0"
_BLANK = -0.64 - 0.55j, 0.64 - 0.55j, 0.64 + 0.55j, -0.64 + 0.55j, -0.64 - 0.55j


def hatching(places: Iterable[Point]) -> Iterator[Figure]:
    """Yield the figures that hatch the rock round these points."""
    spots: set[Cell] = set()
    for x, y in places:
        for i in range(ceil((x - _DEPTH) / _PITCH), floor((x + _DEPTH) / _PITCH) + 1):
            half = sqrt(max(0, _DEPTH**2 - (i * _PITCH - x) ** 2))
            for j in range(ceil((y - half) / _PITCH), floor((y + half) / _PITCH) + 1):
                spots.add((i, j))
    in_order = sorted(spots)
    dots: list[Polyline] = [
        [(i * _PITCH, j * _PITCH), (i * _PITCH + 0.05, j * _PITCH)] for i, j in in_order
    ]
    yield Figure(dots, stroke=_SHADE, width=1.45 * _PITCH)
    # Each bundle blanks out those under it, so that no two strokes cross.
    for layer in (0, 0), (1, 1), (0, 1), (1, 0):  # the bundles of one layer never meet
        bundles = [_bundle(i, j) for i, j in in_order if (i % 2, j % 2) == layer]
        yield Figure([blank for blank, _ in bundles], _SHADE)
        yield Figure([line for _, lines in bundles for line in lines], stroke=BLACK, width=0.04)


def _bundle(i: int, j: int) -> tuple[Polyline, list[Polyline]]:
    """Return the blanking outline and the four strokes of the bundle at a lattice point."""
    chance = hash_place(i, j, 7)
    middle = complex(i + (chance & 15) / 100, j + (chance >> 4 & 15) / 100) * _PITCH
    # Neighbours are turned well away from one another.
    along = rect(_PITCH, (i + j) % 2 * pi / 2 + i % 2 * 0.5 + (chance >> 8 & 63) / 63 * 1.0)

    blank = [((at := middle + along * corner).real, at.imag) for corner in _BLANK]
    strokes: list[Polyline] = []
    for number in range(4):
        length, centre = 0.48 + (chance >> 14 + 3 * number & 7) / 45, (number - 1.5) * 0.28j
        start, end = middle + along * (centre - length), middle + along * (centre + length)
        strokes.append([(start.real, start.imag), (end.real, end.imag)])
    return blank, strokes
