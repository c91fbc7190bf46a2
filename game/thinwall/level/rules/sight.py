"""The rule for seeing, when walls lie on edges."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice, pairwise, product
from math import hypot
from typing import NamedTuple

from thinwall.common.errors import ThinwallError
from thinwall.geometry.grid import Box, Cell
from thinwall.level.model.base_map import BaseMap
from thinwall.level.model.passage import Shut
from thinwall.level.model.room import ROCK

MOST_RADIUS = 128


def sees_across(layout: BaseMap, a: Cell, b: Cell, shut: Shut) -> bool:
    """Tell whether light crosses the edge between two cells that touch."""
    number = layout.flat.grid.number
    return _light_crosses(layout, shut, number(a), number(b))


def hides(layout: BaseMap, cell: Cell) -> bool:
    """Tell whether a cell can be seen but not seen past, as tall grass and columns are."""
    return layout.box.holds(cell) and layout.flat.grid.number(cell) in layout.scenery.hiding


def _light_crosses(layout: BaseMap, shut: Shut, i: int, j: int) -> bool:
    seats = layout.scenery.seats
    if seats[i] == seats[j]:
        return seats[i] != ROCK
    if passage := layout.flat.way(i, j):
        return passage not in shut
    return layout.scenery.brink(seats[i], seats[j])


def visible(layout: BaseMap, eye: Cell, radius: float, shut: Shut) -> set[Cell]:
    """Return the cells within `radius`, but not rock, whose centres are seen from that of `eye`.

    A line of sight is followed edge by edge, so it cannot leak through a wall. A corner lets it
    pass if either way round is open. Tall grass or a column is seen, but hides what is behind it.

    The lines into each quarter are followed all at once: each cell holds those that get to it.
    """
    stride = layout.flat.grid.stride
    origin = layout.flat.grid.number(eye)
    if (reach := int(min(radius, hypot(layout.width, layout.height)))) > MOST_RADIUS:
        raise ThinwallError(f"Sight reaches at most {MOST_RADIUS} cells.")

    clear = _clear_from(layout, shut, origin)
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
                        _corner_clear(clear, here, east, row)
                        if across and down
                        else clear(here, there)
                    ):
                        lines[target] |= crossing
    return seen


def can_see(layout: BaseMap, eye: Cell, target: Cell, shut: Shut) -> bool:
    """Tell whether one cell's centre can be seen from another's. It is one line of `visible`."""
    grid = layout.flat.grid
    origin = grid.number(eye)
    dx, dy = target[0] - eye[0], target[1] - eye[1]
    east, row = 1 if dx >= 0 else -1, grid.stride if dy >= 0 else -grid.stride
    clear = _clear_from(layout, shut, origin)
    here = origin
    for x, y in islice(_line(abs(dx), abs(dy)), 1, None):
        there = origin + y * row + x * east
        is_slanting = there - here == east + row
        if not (_corner_clear(clear, here, east, row) if is_slanting else clear(here, there)):
            return False
        here = there
    return True


def _clear_from(layout: BaseMap, shut: Shut, eye: int) -> Callable[[int, int], bool]:
    """Return a test of whether light from `eye` goes on from one cell to the next."""
    seats, hiding = layout.scenery.seats, layout.scenery.hiding

    def clear(i: int, j: int) -> bool:
        if i in hiding and i != eye:
            return False
        return seats[i] == seats[j] != ROCK or _light_crosses(layout, shut, i, j)

    return clear


def _corner_clear(clear: Callable[[int, int], bool], here: int, across: int, down: int) -> bool:
    """Tell whether either of the two ways round a corner to the diagonal cell is clear."""
    there = here + across + down
    return (clear(here, here + across) and clear(here + across, there)) or (
        clear(here, here + down) and clear(here + down, there)
    )


class _Viewpoint(NamedTuple):
    """A cell south and east of the eye. Bit n of a set of lines is the line to place n."""

    offset: Cell
    onward: list[tuple[int, int, int, int]]
    """The next place, the step across and down to it, and the lines that take that step."""


@lru_cache(maxsize=16)
def _fan(radius: int) -> list[_Viewpoint]:
    """Return one quarter's cells, each with its lines of sight, in an order no line reverses."""
    square = Box(0, 0, radius + 1, radius + 1).cells()
    offsets = [(x, y) for x, y in square if x * x + y * y <= radius * (radius + 1)]
    numbers = {offset: number for number, offset in enumerate(offsets)}
    crossings: dict[tuple[Cell, Cell], int] = defaultdict(int)
    for number, offset in enumerate(offsets):
        bit = 1 << number
        for step in pairwise(_line(*offset)):
            crossings[step] |= bit
    fan = [_Viewpoint(offset, []) for offset in offsets]
    for (a, b), lines in crossings.items():
        fan[numbers[a]].onward.append((numbers[b], b[0] - a[0], b[1] - a[1], lines))
    return fan


def _line(dx: int, dy: int) -> Iterator[Cell]:
    """Yield the cells on the line from (0, 0) to (dx, dy). It passes exact corners diagonally."""
    yield 0, 0
    i = j = 0
    while i < dx or j < dy:
        # Which does the line meet first: the next edge in x, or the next in y?
        x_first = (2 * j + 1) * dx - (2 * i + 1) * dy
        if x_first >= 0:
            i += 1
        if x_first <= 0:
            j += 1
        yield i, j
