"""Where the game master's numbers and names go. None covers another, a door or a thing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from math import cos, dist, floor, sin, tau
from typing import NamedTuple

from thinwall.art.ink.drawing import (
    BLACK,
    WHITE,
    Element,
    Figure,
    Text,
    Typeface,
    circle,
    rectangle,
    width_of,
)
from thinwall.art.ink.signs import sign
from thinwall.art.labels import label_lines, labelled
from thinwall.art.marks import Mark
from thinwall.art.scene import Scene
from thinwall.geometry.grid import Box, Cell, Point
from thinwall.level.model.room import ROCK, Room
from thinwall.level.words.listing import numbered_rooms

_SMALL = 16  # cells
_MARK = 0.46  # half the side of what a sign covers
_LOCK = 0.95  # the width of a lock's sign, beside the size of its name's letters
_NAME = 0.85  # the size of a name's letters, beside a number's


class InkLabel(NamedTuple):
    words: str
    at: Point
    half: Point
    """Half its width and half its height."""
    size: float
    points_at: Point | None
    """Where its leader line ends, if the label is too far from its subject to do without."""
    ringed: bool
    lock: Mark | None = None
    """A lock, whose sign comes before the words."""

    def leader_line(self) -> Iterator[Element]:
        if self.points_at:
            yield Figure([[self.at, self.points_at]], stroke=BLACK, width=0.04)

    def items(self) -> Iterator[Element]:
        x, y = self.at
        across, down = self.half
        if self.ringed:
            yield Figure([circle(x, y, across - 0.03)], WHITE, BLACK, 0.055)
        else:
            yield Figure([rectangle(x - across, y - down, x + across, y + down)], WHITE)
        if self.lock:
            yield sign(self.lock, (x - across + self.size * _LOCK / 2, y), self.size * _LOCK / 0.62)
            x += self.size * _LOCK / 2
        lines = self.words.split("\n")
        for number, line in enumerate(lines):
            base = (0.33 if self.ringed else 0.25) + 0.96 * (number - (len(lines) - 1) / 2)
            face: Typeface = "Bold" if self.ringed else "Italic"
            yield Text(line, x, y + self.size * base, self.size, face, 0.5)


def labels(scene: Scene, marks: list[Mark], size: float) -> list[InkLabel]:
    """Place the rooms' numbers and the marks' names. `size` is that of a number, in cells."""
    space = _Space()
    found: list[InkLabel] = []
    for mark in marks:
        reach = 0.8 if mark.kind.secret else _MARK  # an S follows its wall off the grid
        along = (mark.width - 1) / 2
        upright = mark.cells[0][1] == mark.cells[-1][1]
        space.reserve(mark.middle, (reach, reach + along) if upright else (reach + along, reach))
    rooms = sorted(numbered_rooms(scene.level), key=lambda room: room.size)
    # A small room has few places for its number, so it chooses before any name does.
    found += [_place_number(scene, room, size, space) for room in rooms if room.size <= _SMALL]
    named = (it for it in labelled(marks) if not it.kind.secret)
    found += [_place_name(scene, it, size * _NAME, space) for it in named]
    return found + [_place_number(scene, room, size, space) for room in rooms if room.size > _SMALL]


def _place_name(scene: Scene, mark: Mark, size: float, space: "_Space") -> InkLabel:
    """Return a mark's label, claiming space for it nearby, with a leader line if it lands far."""
    lines = label_lines(mark.label)
    lock = mark if mark.is_lock else None
    width = max(width_of(it, size, "Italic") for it in lines) + (size * _LOCK if lock else 0)
    half = width / 2 + 0.08, size * 0.48 * len(lines)
    near = (it for it in islice(_spots_round(mark.middle, half), 64) if _is_clear(scene, it, half))
    at = space.claim(chain(near, _spots_round(mark.middle, half)), half)
    far = max(abs(at[axis] - mark.middle[axis]) - half[axis] for axis in (0, 1)) > 0.85
    return InkLabel("\n".join(lines), at, half, size, mark.middle if far else None, False, lock)


def _place_number(scene: Scene, room: Room, size: float, space: "_Space") -> InkLabel:
    """Place a room's number inside it, or else close by with a line that leads to it."""

    def owner(spot: Point) -> int:
        return scene.owner((floor(spot[0]), floor(spot[1])))

    size *= 0.85 if room.hallway or room.secret else 1
    radius = max(size * 0.66, width_of(str(room.id), size, "Bold") / 2 + size * 0.22)
    home, half = (room.centre[0] + 0.5, room.centre[1] + 0.5), (radius, radius)
    on_rock = (spot for spot in islice(_spots_round(home, half), 96) if owner(spot) <= ROCK)
    at = space.claim(chain(_spots_inside(scene, room), on_rock, _spots_round(home, half)), half)
    return InkLabel(str(room.id), at, half, size, None if owner(at) == room.id else home, True)


def _is_clear(scene: Scene, at: Point, half: Point) -> bool:
    """Tell whether a label centred on `at`, with half-size `half`, would cover no wall."""
    return len(set(map(scene.owner, _cells_under(at, (half[0] + 0.12, half[1] + 0.08))))) == 1


def _spots_inside(scene: Scene, room: Room) -> Iterator[Point]:
    """Yield the middles of a room's cells, best for a label first: clear of walls, and central."""

    def foreign_neighbours(cell: Cell) -> int:
        return sum(ROCK < scene.owner(near) != room.id for near in Box.at(cell).grown(1).cells())

    def centre_distance(cell: Cell) -> float:
        return dist(cell, room.centre)

    yield from ((x + 0.5, y + 0.5) for x, y in sorted(room.ground.inner(), key=centre_distance))
    others = sorted(room.ground, key=lambda it: (foreign_neighbours(it), centre_distance(it)))
    yield from ((x + 0.5, y + 0.5) for x, y in others)


def _spots_round(point: Point, half: Point) -> Iterator[Point]:
    """Yield endless centres for a label: just clear of a sign at `point`, then ever further out."""
    for ring in count():
        across, down = (side + _MARK + 0.04 + 0.35 * ring for side in half)
        for turn in (0.25, 0.75, 0, 0.5, *(n / 16 for n in range(16) if n % 4)):
            x, y = cos(tau * turn), sin(tau * turn)
            longer = max(abs(x), abs(y))
            yield point[0] + across * x / longer, point[1] + down * y / longer


class _Space:
    def __init__(self) -> None:
        self._near: dict[Cell, list[tuple[Point, Point]]] = defaultdict(list)

    def reserve(self, at: Point, half: Point) -> None:
        for cell in _cells_under(at, half):
            self._near[cell].append((at, half))

    def claim(self, spots: Iterable[Point], half: Point) -> Point:
        """Return the first free spot for a label of half-size `half`, and mark it as covered."""
        at = next(spot for spot in spots if self._is_free(spot, half))
        self.reserve(at, half)
        return at

    def _is_free(self, at: Point, half: Point) -> bool:
        return not any(
            abs(at[0] - other[0]) < half[0] + size[0] and abs(at[1] - other[1]) < half[1] + size[1]
            for cell in _cells_under(at, half)
            for other, size in self._near.get(cell, ())
        )


def _cells_under(at: Point, half: Point) -> Iterator[Cell]:
    x, y = at
    across, down = half
    return Box(
        floor(x - across), floor(y - down), floor(x + across) + 1, floor(y + down) + 1
    ).cells()
