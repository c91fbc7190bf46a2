"""Where a wall slopes. Corner (x, y) is the top left of cell (x, y).

Where a cave's wall bends, it cuts across the corner of the cell inside the bend:

    . . | . .        . . / . .
    . . | . .        . ./. . .
    ----+ . .        --/ . . .

A run of steps is one slope, and a lone bend is worn round. Every wall still passes through
the middle of its edges.
"""

from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from thinwall.geometry.grid import Cell, Point
from thinwall.level.model.furnished_map import FurnishedMap
from thinwall.level.model.room import ROCK

# The quarters are north-west, north-east, south-west and south-east. These are the two on each
# side of the north, east, south and west edge.
EDGES = (0, 1), (1, 3), (2, 3), (0, 2)
INSIDE_OF_BEND: dict[tuple[bool, ...], int] = {
    tuple(quarter in edge for edge in EDGES): quarter for quarter in range(4)
}
NATURAL = {"cave", "squiggle"}  # shapes of rooms
WORN = NATURAL | {"round", "diamond"}
BUILT = {"rectangle", "polyomino"}

SHEET_WITHOUT_SLOPES = 648  # its height in pixels

SeatOf = Callable[[Cell], int]


class Slope(NamedTuple):
    """A wall that bends across one quarter of a corner, from edge to edge."""

    cut: int
    """That quarter: north-west, north-east, south-west or south-east."""
    runs_across: bool
    """Whether it runs on at a slant at its east or west end. Otherwise it straightens."""
    runs_down: bool

    @property
    def number(self) -> int:
        """Return a number from 0 to 15 that tells this slope from all others."""
        return 4 * self.cut + 2 * self.runs_down + self.runs_across

    def middle(self, corner: Cell) -> Point:
        """Return the point, in cells, at which the sloped wall passes a grid corner."""
        inward = (0.16, 0.2, 0.25)[self.runs_across + self.runs_down]
        across, down = (inward if self.cut & bit else -inward for bit in (1, 2))
        return round(corner[0] + across, 2), round(corner[1] + down, 2)


def quarters(corner: Cell) -> list[Cell]:
    """Return the four cells round a grid corner, in reading order."""
    x, y = corner
    return [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)]


def slope_of(
    layout: FurnishedMap, seat_of: SeatOf, corner: Cell, seats: Sequence[int], cut: int
) -> Slope | None:
    """Return the slope of a wall that bends round one quarter of a corner, if it has one."""
    cells = quarters(corner)
    shapes = {layout.room(seat).shape for seat in seats if seat > ROCK}
    if shapes and shapes <= BUILT:
        return None
    if not layout.chambers.keys().isdisjoint(seats):  # a puzzle's squares must be plain to see
        return None
    if seats[cut] > ROCK and not layout.owner(cells[cut]):  # something solid stands there
        return None
    runs = bend_runs_on(seat_of, cells, cut)
    # In a hallway or a vault, only a run of steps is a slope.
    return Slope(cut, *runs) if shapes <= WORN or any(runs) else None


def bend_runs_on(seat_of: SeatOf, cells: list[Cell], cut: int) -> tuple[bool, bool]:
    """Tell whether a bend round the quarter `cut` is followed by another step, across and down."""
    x, y = cells[cut]
    across = 1 if cut & 1 else -1
    down = 1 if cut & 2 else -1
    own = seat_of((x, y))
    return seat_of((x + across, y - down)) == own, seat_of((x - across, y + down)) == own


def is_painted_with_slopes(recipe: Mapping[str, Any] | None) -> bool:
    """Tell whether a level's theme has slopes. A user's own sheet may leave them out."""
    png = str((recipe or {}).get("tiles", "")).partition(",")[2]
    with suppress(ValueError):
        return int.from_bytes(b64decode(png[:32])[20:24]) != SHEET_WITHOUT_SLOPES
    return True
