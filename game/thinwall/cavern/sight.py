"""The rule for seeing, when walls lie on edges."""

from functools import lru_cache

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
    return _clear(layout, shut, number(a), number(b))


def _clear(layout: Layout, shut: Shut, i: int, j: int) -> bool:
    seats = layout.scenery.seats
    if seats[i] == seats[j]:
        return seats[i] != ROCK
    if passage := layout.flat.way(i, j):
        return passage not in shut
    return layout.scenery.brink(seats[i], seats[j])


def visible(layout: Layout, eye: Cell, radius: int, shut: Shut) -> set[Cell]:
    """The cells within `radius`, rock apart, whose centre can be seen from the centre of `eye`.

    A line of sight is followed edge by edge, so it cannot leak through a wall.
    A corner lets it pass if either way round is open. Tall grass or a
    column is seen, but hides what is behind it.
    """
    origin = layout.flat.grid.number(eye)
    hiding = layout.scenery.hiding

    def clear(i: int, j: int) -> bool:
        return (i not in hiding or i == origin) and _clear(layout, shut, i, j)

    seen = {eye}
    for (dx, dy), moves in _lines(radius, layout.flat.grid.stride):
        target = eye[0] + dx, eye[1] + dy
        if not (
            0 <= target[0] < layout.width and 0 <= target[1] < layout.height and layout.seat(target)
        ):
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
