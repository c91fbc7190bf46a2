"""The rule for seeing, when walls lie on edges."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise, product
from math import hypot
from typing import NamedTuple

from thinwall.common.errors import ThinwallError
from thinwall.geometry.grid import Box, Cell
from thinwall.level.model.base_map import BaseMap
from thinwall.level.model.passage import Shut
from thinwall.level.model.room import ROCK

MOST_RADIUS = 128


def sees_across(layout: BaseMap, a: Cell, b: Cell, shut: Shut) -> bool:
    """Whether light crosses the edge between two cells that touch."""
    number = layout.flat.grid.number
    return _clear(layout, shut, number(a), number(b))


def _clear(layout: BaseMap, shut: Shut, i: int, j: int) -> bool:
    seats = layout.scenery.seats
    if seats[i] == seats[j]:
        return seats[i] != ROCK
    if passage := layout.flat.way(i, j):
        return passage not in shut
    return layout.scenery.brink(seats[i], seats[j])


def visible(layout: BaseMap, eye: Cell, radius: float, shut: Shut) -> set[Cell]:
    """The cells within `radius`, rock apart, whose centre can be seen from the centre of `eye`.

    A line of sight is followed edge by edge, so it cannot leak through a wall. A corner lets it
    pass if either way round is open. Tall grass or a column is seen, but hides what is behind it.

    The lines into each quarter are followed all at once: each cell holds those that get to it.
    """
    stride = layout.flat.grid.stride
    origin = layout.flat.grid.number(eye)
    seats, hiding = layout.scenery.seats, layout.scenery.hiding
    if (reach := int(min(radius, hypot(layout.width, layout.height)))) > MOST_RADIUS:
        raise ThinwallError(f"Sight reaches at most {MOST_RADIUS} cells.")

    def clear(i: int, j: int) -> bool:
        if i in hiding and i != origin:
            return False
        return seats[i] == seats[j] != ROCK or _clear(layout, shut, i, j)

    fan = _fan(reach)
    seen = set()
    for east, south in product((1, -1), repeat=2):
        lines, row = [-1] + [0] * (len(fan) - 1), south * stride
        for number, ((dx, dy), onward) in enumerate(fan):
            if not (alive := lines[number]):
                continue
            if alive >> number & 1:
                seen.add((eye[0] + dx * east, eye[1] + dy * south))
            here = origin + dy * row + dx * east
            for target, across, down, crossing in onward:
                if crossing := crossing & alive:
                    there = here + across * east + down * row
                    if (
                        (clear(here, here + east) and clear(here + east, there))
                        or (clear(here, here + row) and clear(here + row, there))
                        if across and down
                        else clear(here, there)
                    ):
                        lines[target] |= crossing
    return seen


class _Place(NamedTuple):
    """A cell south and east of the eye. Bit n of a set of lines is the line to place n."""

    offset: Cell
    onward: list[tuple[int, int, int, int]]
    """The next place, the step across and down to it, and the lines that take that step."""


@lru_cache(maxsize=16)
def _fan(radius: int) -> list[_Place]:
    """The lines of sight in one quarter, in reading order so that none comes back on itself."""
    square = Box(0, 0, radius + 1, radius + 1).cells()
    offsets = [(x, y) for x, y in square if x * x + y * y <= radius * (radius + 1)]
    numbers = {offset: number for number, offset in enumerate(offsets)}
    crossings: dict[tuple[Cell, Cell], int] = defaultdict(int)
    for number, offset in enumerate(offsets):
        bit = 1 << number
        for step in pairwise(_line(*offset)):
            crossings[step] |= bit
    fan = [_Place(offset, []) for offset in offsets]
    for (a, b), lines in crossings.items():
        fan[numbers[a]].onward.append((numbers[b], b[0] - a[0], b[1] - a[1], lines))
    return fan


def _line(dx: int, dy: int) -> list[Cell]:
    """The cells from (0, 0) to there. Exactly through a corner, it steps on the slant."""
    cells = [(0, 0)]
    i = j = 0
    while i < dx or j < dy:
        # Which does the line meet first: the next edge in x, or the next in y?
        x_first = (2 * j + 1) * dx - (2 * i + 1) * dy
        if x_first >= 0:
            i += 1
        if x_first <= 0:
            j += 1
        cells.append((i, j))
    return cells
