"""Where the game master's numbers and names go. None covers another, a door or a thing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from math import cos, dist, floor, sin, tau
from typing import NamedTuple

from thinwall.art.ink.drawing import (
    BLACK,
    WHITE,
    Item,
    Shape,
    Text,
    circle,
    rectangle,
    width_of,
)
from thinwall.art.labels import labelled
from thinwall.art.marks import Mark
from thinwall.art.scene import Scene
from thinwall.common.wording import shortened
from thinwall.geometry.grid import Box, Cell, Point
from thinwall.level.model.room import Room

_MARK = 0.46  # half the side of what a sign covers
_NAME = 0.85  # the size of a name's letters, beside a number's


class Label(NamedTuple):
    words: str
    at: Point
    half: Point
    """Of its width and height."""
    size: float
    points_at: Point | None
    """What it belongs to, if that is too far off to tell."""
    ringed: bool

    def leader(self) -> Iterator[Item]:
        if self.points_at:
            yield Shape([[self.at, self.points_at]], stroke=BLACK, width=0.04)

    def items(self) -> Iterator[Item]:
        (x, y), (across, down) = self.at, self.half
        if self.ringed:
            yield Shape([circle(x, y, across - 0.03)], WHITE, BLACK, 0.055)
        else:
            yield Shape([rectangle(x - across, y - down, x + across, y + down)], WHITE)
        base = y + self.size * (0.33 if self.ringed else 0.25)
        yield Text(self.words, x, base, self.size, "Bold" if self.ringed else "Italic", 0.5)


def labels(scene: Scene, marks: list[Mark], size: float) -> list[Label]:
    """`size` is that of a number's figures, in cells."""
    space, found = _Space(), []
    for mark in marks:
        reach = 0.8 if mark.kind.secret else _MARK  # an S follows its wall off the grid
        space.cover(mark.middle, (reach, reach))
    for mark in labelled(marks):
        if not mark.kind.secret:
            words = shortened(mark.label, 12)
            half = width_of(words, size * _NAME, "Italic") / 2 + 0.08, size * _NAME * 0.48
            near = (it for it in islice(_round(mark.middle, half), 64) if _clear(scene, it, half))
            at = space.claim(chain(near, _round(mark.middle, half)), half)
            far = max(abs(at[axis] - mark.middle[axis]) - half[axis] for axis in (0, 1)) > 0.85
            found.append(Label(words, at, half, size * _NAME, mark.middle if far else None, False))
    for room in sorted(scene.level.rooms, key=lambda room: room.size):
        own = size * (0.85 if room.hallway or room.secret else 1)
        radius = max(own * 0.66, width_of(str(room.id), own, "Bold") / 2 + own * 0.22)
        home = room.centre[0] + 0.5, room.centre[1] + 0.5
        spots = chain(_inside(room), _round(home, (radius, radius)))
        x, y = at = space.claim(spots, (radius, radius))
        outside = scene.owner((floor(x), floor(y))) != room.id
        found.append(
            Label(str(room.id), at, (radius, radius), own, home if outside else None, True)
        )
    return found


def _clear(scene: Scene, at: Point, half: Point) -> bool:
    """Whether a label there would cover no wall."""
    return len(set(map(scene.owner, _cells(at, (half[0] + 0.12, half[1] + 0.08))))) == 1


def _inside(room: Room) -> Iterator[Point]:
    """The middles of its cells from the centre out, those clear of its walls first."""
    for ground in room.ground.inner(), room.ground:
        yield from (
            (x + 0.5, y + 0.5) for x, y in sorted(ground, key=lambda cell: dist(cell, room.centre))
        )


def _round(point: Point, half: Point) -> Iterator[Point]:
    """Spots just clear of a sign, and then ever further out."""
    for ring in count():
        across, down = (side + _MARK + 0.04 + 0.35 * ring for side in half)
        for turn in (0.25, 0.75, 0, 0.5, *(n / 16 for n in range(16) if n % 4)):
            x, y = cos(tau * turn), sin(tau * turn)
            longer = max(abs(x), abs(y))
            yield point[0] + across * x / longer, point[1] + down * y / longer


class _Space:
    def __init__(self) -> None:
        self._near: dict[Cell, list[tuple[Point, Point]]] = defaultdict(list)

    def cover(self, at: Point, half: Point) -> None:
        for cell in _cells(at, half):
            self._near[cell].append((at, half))

    def claim(self, spots: Iterable[Point], half: Point) -> Point:
        """The first of the spots that is free."""
        self.cover(at := next(spot for spot in spots if self._free(spot, half)), half)
        return at

    def _free(self, at: Point, half: Point) -> bool:
        return not any(
            abs(at[0] - other[0]) < half[0] + size[0] and abs(at[1] - other[1]) < half[1] + size[1]
            for cell in _cells(at, half)
            for other, size in self._near.get(cell, ())
        )


def _cells(at: Point, half: Point) -> Iterator[Cell]:
    (x, y), (across, down) = at, half
    return Box(
        floor(x - across), floor(y - down), floor(x + across) + 1, floor(y + down) + 1
    ).cells()
