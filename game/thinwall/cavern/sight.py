"""The rule for seeing, when walls lie on edges."""

from functools import lru_cache, partial

from thinwall.cavern.flat import Flat
from thinwall.cavern.layout import Layout
from thinwall.cavern.passage import Shut
from thinwall.cavern.room import ROCK
from thinwall.geometry.grid import Cell

# One move of a line of sight, as index offsets. Straight across an edge is (offset, 0);
# exactly through a corner is (x offset, y offset).
_Move = tuple[int, int]


def sees_across(layout: Layout, a: Cell, b: Cell, shut: Shut) -> bool:
    """Whether light crosses the edge between two cells that touch."""
    number = layout.flat.grid.number
    return _clear(layout.flat, shut, number(a), number(b))


def _clear(flat: Flat, shut: Shut, i: int, j: int) -> bool:
    if flat.owners[i] == flat.owners[j]:
        return flat.owners[i] != ROCK
    return (passage := flat.way(i, j)) is not None and passage not in shut


def visible(layout: Layout, eye: Cell, radius: int, shut: Shut) -> set[Cell]:
    """The floor cells within `radius` whose centre can be seen from the centre of `eye`.

    A line of sight is followed edge by edge, so it cannot leak through a wall.
    A corner lets it pass if either way round is open.
    """
    clear = partial(_clear, layout.flat, shut)
    origin = layout.flat.grid.number(eye)
    seen = {eye}
    for (dx, dy), moves in _lines(radius, layout.flat.grid.stride):
        target = eye[0] + dx, eye[1] + dy
        if not layout.owner(target):
            continue
        here = origin
        for one, other in moves:
            there = here + one + other
            if other:
                if not (
                    (clear(here, here + one) and clear(here + one, there))
                    or (clear(here, here + other) and clear(here + other, there))
                ):
                    break
            elif not clear(here, there):
                break
            here = there
        else:
            seen.add(target)
    return seen


@lru_cache(maxsize=16)
def _lines(radius: int, stride: int) -> list[tuple[Cell, list[_Move]]]:
    span = range(-radius, radius + 1)
    return [
        ((dx, dy), _line(dx, dy, stride))
        for dy in span
        for dx in span
        if dx * dx + dy * dy <= radius * (radius + 1)
    ]


def _line(dx: int, dy: int, stride: int) -> list[_Move]:
    across, down = (1 if dx > 0 else -1), (stride if dy > 0 else -stride)
    moves = []
    i = j = 0
    while i < abs(dx) or j < abs(dy):
        # Which does the line meet first: the next edge in x, or the next in y?
        x_first = (2 * j + 1) * abs(dx) - (2 * i + 1) * abs(dy)
        i, j = i + (x_first >= 0), j + (x_first <= 0)
        moves.append((across, down) if x_first == 0 else (across if x_first > 0 else down, 0))
    return moves
