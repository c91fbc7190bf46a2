"""Bats, fish and moths. They are harmless, and no part of the state of play."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import dist, sin
from random import Random

from thinwall.art.painted.decor import hash_place
from thinwall.art.theme.sheet import TILE, Piece, Placement
from thinwall.geometry.grid import DIRECTIONS, Cell, Point, towards
from thinwall.level.rules.sight import sees_across
from thinwall.play.walking.walk import Walk

_MOST, _FORGOTTEN = 10, 22  # creatures; cells from the player
_ONE_IN = 70  # cells that are newly seen
_SENSE = 4.5  # cells from the torch
_SPEEDS = {"bat": 2.5, "fish": 0.9, "moth": 1.6}  # cells a second, and thrice that in flight


@dataclass
class Creature:
    kind: str
    at: Point
    goal: Cell


class Creatures:
    def __init__(self, walk: Walk) -> None:
        self._walk = walk
        self._rng = Random(walk.scene.salt)
        self._time = 0.0
        self.all: list[Creature] = []
        self.spawn_in(walk.visible)

    def spawn_in(self, cells: Iterable[Cell]) -> None:
        """Drop the creatures far from the player, and spawn new ones in a few of `cells`."""
        walk = self._walk
        self.all = [it for it in self.all if dist(it.at, walk.position) < _FORGOTTEN]
        for cell in sorted(cells):
            chance = hash_place(*cell, walk.scene.salt + 3)
            if chance % _ONE_IN == 0 and len(self.all) < _MOST:
                kind = "fish" if self._is_water(cell) else ("bat", "moth")[chance >> 9 & 1]
                self.all.append(Creature(kind, cell, cell))

    def update(self, seconds: float) -> None:
        """Move each creature towards its goal. All but moths hurry when the player is near."""
        seconds = min(seconds, 0.1)
        self._time += seconds
        for creature in self.all:
            is_startled = (
                dist(creature.at, self._walk.position) < _SENSE and creature.kind != "moth"
            )
            stride = seconds * _SPEEDS[creature.kind] * (3 if is_startled else 1)
            if (gap := dist(creature.at, creature.goal)) <= stride:
                creature.at, creature.goal = creature.goal, self._next_cell(creature)
            else:
                x, y = creature.at
                to_x, to_y = creature.goal
                creature.at = x + (to_x - x) * stride / gap, y + (to_y - y) * stride / gap

    def placements(self) -> Iterator[Placement]:
        """Yield a sprite for each creature that is in sight."""
        for number, creature in enumerate(self.all):
            x, y = creature.at
            beat = self._time * 4 * _SPEEDS[creature.kind] + number
            if (round(x), round(y)) in self._walk.visible:
                above = 0 if creature.kind == "fish" else 8 + round(3 * sin(beat / 2))
                tile = Piece(f"tiles/{creature.kind}_{int(beat) % 2}")
                yield Placement(tile, round(x * TILE), round(y * TILE) - above)

    def _next_cell(self, creature: Creature) -> Cell:
        """Return the cell that a creature goes to next. Moths seek the torch; others flee it."""
        walk = self._walk
        here = creature.goal
        cells = [
            cell
            for cell in (towards(here, way) for way in DIRECTIONS)
            if walk.level.box.holds(cell)
            and sees_across(walk.level, here, cell, walk.shut)
            and (creature.kind != "fish" or self._is_water(cell))
        ]
        self._rng.shuffle(cells)
        away = dist(here, walk.position)
        if creature.kind == "moth" and 1 < away < 2 * _SENSE:
            return min(cells[:3], key=lambda cell: dist(cell, walk.position), default=here)
        if creature.kind != "moth" and away < _SENSE:
            return max(cells, key=lambda cell: dist(cell, walk.position), default=here)
        return next(iter(cells), here)

    def _is_water(self, cell: Cell) -> bool:
        return self._walk.level.terrain_at(cell) == "water"
