"""Where each sign is drawn, so that none touches another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from thinwall.art.ink.rooms import Outlines
from thinwall.art.ink.signs import SECRET_RADIUS
from thinwall.art.marks import Mark
from thinwall.geometry.grid import DIRECTIONS, Cell, Point, towards

_SMALLER = 0.68  # for a sign on a square that also has a doorway
_HALF = 0.46  # of the side of what a sign covers


class Placed(NamedTuple):
    mark: Mark
    at: Point
    scale: float = 1


def placed_signs(marks: Sequence[Mark], outlines: Outlines) -> Iterator[Placed]:
    """Yield the place and scale of each mark's sign, but not a lock's, which goes by its name."""
    at_doors = {cell for mark in marks if mark.edge for cell in _along(mark)}
    taken = {mark.cells[0] for mark in marks if not mark.edge}
    for mark in (it for it in marks if not it.is_lock):
        if not mark.edge:
            yield Placed(mark, mark.middle, _SMALLER if mark.cells[0] in at_doors else 1)
        elif mark.kind.secret:
            yield _secret(mark, outlines, taken)
        else:
            yield Placed(mark, mark.middle)


def _along(mark: Mark) -> Iterator[Cell]:
    """Yield the cells on both sides of a mark's whole doorway."""
    (ax, ay), (bx, by) = mark.cells
    for leaf in range(-mark.leaf, mark.width - mark.leaf):
        yield from ((x + leaf * abs(ay - by), y + leaf * abs(ax - bx)) for x, y in mark.cells)


def _secret(mark: Mark, outlines: Outlines, taken: set[Cell]) -> Placed:
    """Place a secret door's sign on the drawn wall. Beside another sign, move or shrink it."""
    assert mark.edge
    x, y = mark.middle
    crowded = [cell for cell in mark.cells if cell in taken]
    if len(crowded) == 1:
        clear = (SECRET_RADIUS + _HALF * _SMALLER) / 0.5
        middle = crowded[0][0] + 0.5, crowded[0][1] + 0.5
        return Placed(
            mark, (middle[0] + (x - middle[0]) * clear, middle[1] + (y - middle[1]) * clear)
        )
    if crowded:
        return Placed(mark, (x, y), (0.5 - _HALF * _SMALLER) / SECRET_RADIUS)
    near = (towards(cell, way) for cell in mark.cells for way in DIRECTIONS)
    curve = outlines.curve(mark.edge.ends)
    follows = mark.width == 1 and len(curve) > 2 and taken.isdisjoint(near)
    return Placed(mark, curve[len(curve) // 2] if follows else (x, y))
