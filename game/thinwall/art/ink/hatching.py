"""The rock behind walls, in small turned bundles of strokes."""

from cmath import rect
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product, starmap
from math import ceil, floor, pi, sqrt

from thinwall.art.ink.drawing import BLACK, Figure, Polyline, Stamp, Stamps
from thinwall.art.painted.decor import hash_place
from thinwall.geometry.grid import Cell, Point

_PITCH, _DEPTH = 0.56, 0.62  # cells: between two bundles, and from a wall to the furthest
_LAYERS = (0, 0), (1, 1), (0, 1), (1, 0)  # the bundles of one layer never meet
_VARIANTS = 16
_SHADE = "#e9e6e0"
_BLANK = -0.64 - 0.55j, 0.64 - 0.55j, 0.64 + 0.55j, -0.64 + 0.55j, -0.64 - 0.55j


def hatching(places: Iterable[Point]) -> Iterator[Figure | Stamps]:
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
    bundles = [
        _bundle_at(i, j) for layer in _LAYERS for i, j in in_order if (i % 2, j % 2) == layer
    ]
    yield Stamps(_bundles(), bundles, _SHADE, BLACK, 0.04)


def _bundle_at(i: int, j: int) -> tuple[int, float, float]:
    """Return which of `_bundles` goes at a lattice point, and where."""
    chance = hash_place(i, j, 7)
    number = (i % 2 * 2 + j % 2) * _VARIANTS + (chance >> 8) % _VARIANTS
    return number, (i + (chance & 15) / 100) * _PITCH, (j + (chance >> 4 & 15) / 100) * _PITCH


@cache
def _bundles() -> tuple[Stamp, ...]:
    """Return the bundles, each of four strokes, for even and odd columns and rows in turn."""

    def bundle(i: int, j: int, variant: int) -> Stamp:
        # Neighbours are turned well away from one another.
        along = rect(_PITCH, (i + j) % 2 * pi / 2 + i * 0.5 + variant / (_VARIANTS - 1))

        def turned(*points: complex) -> tuple[Point, ...]:
            return tuple(((at := along * point).real, at.imag) for point in points)

        lengths = (0.48 + hash_place(variant, 2 * i + j, number) % 8 / 45 for number in range(4))
        across = ((number - 1.5) * 0.28j for number in range(4))
        strokes = (
            turned(middle - half, middle + half)
            for middle, half in zip(across, lengths, strict=True)
        )
        return Stamp(turned(*_BLANK), tuple(strokes))

    return tuple(starmap(bundle, product((0, 1), (0, 1), range(_VARIANTS))))
