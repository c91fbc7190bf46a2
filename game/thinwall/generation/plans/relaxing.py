"""Spread a drawing over the map, so that each room has space and each way is short.

Ways pull their rooms together, and rooms push off each other, the ways and the map's edge. No room
moves more than a third of its distance to a way, nor a way of its distance to a room, so a drawing
with no crossing never gains one. Only + - * / and `sqrt` are used (rule 7).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from thinwall.generation.plans.embedding import GraphEdge
from thinwall.geometry.grid import Box, Point

_ROUNDS = 4  # between two looks at what is near what
_FASTEST = 1.5  # cells a round
_MOMENTUM = 0.7
_PULL, _PUSH, _PIN = 0.08, 0.25, 0.6
_DRIFT = 0.008
_GIVE = 0.15  # the share of its forces that a pinned room heeds


@dataclass(frozen=True)
class Wishes:
    """What a drawing should be like. All lengths are in cells."""

    radii: Sequence[float]
    lengths: Mapping[GraphEdge, float]
    """For each link, the distance between its two rooms' middles."""
    homes: Sequence[Box]
    """For each room, where its middle should lie."""
    pins: Mapping[int, Point]
    middle: Point
    """The map's middle. The drawing as a whole drifts towards it."""
    spacing: float
    """The gap between two rooms with no link."""
    clearance: float
    """The gap between a room and the line of a way that passes it."""


class Drawing:
    def __init__(self, points: Sequence[Point], wishes: Wishes) -> None:
        self._wishes = wishes
        self._xs, self._ys = ([point[axis] for point in points] for axis in (0, 1))
        self._speeds = [(0.0, 0.0)] * len(points)
        # For the round in hand: the force on each room, and how far it may move.
        self._fx, self._fy, self._limits = list[float](), list[float](), list[float]()

    @property
    def points(self) -> list[Point]:
        return list(zip(self._xs, self._ys, strict=True))

    def relax(self, tension: float = 1) -> None:
        """Move the rooms by their forces for a few rounds. Less `tension` makes ways pull less."""
        pairs = self._near_pairs()
        passings = self._near_passings()
        for _ in range(_ROUNDS):
            count = len(self._xs)
            self._fx, self._fy, self._limits = [0.0] * count, [0.0] * count, [_FASTEST] * count
            self._add_spring_forces(pairs, _PULL * tension)
            self._push_rooms_off_ways(passings)
            self._move_rooms_by_forces()

    def strain(self) -> float:
        """Return a score of how far the drawing is from its wishes, to compare it with others."""
        total = 0.0
        for a, b, length, linked in self._near_pairs():
            excess = self._distance(a, b) - length
            total += excess * excess * (3 if excess < 0 else 1 if linked else 0)
        for node, (x, y) in self._wishes.pins.items():
            dx, dy = x - self._xs[node], y - self._ys[node]
            total += 4 * (dx * dx + dy * dy)
        return total

    def _distance(self, a: int, b: int) -> float:
        dx, dy = self._xs[a] - self._xs[b], self._ys[a] - self._ys[b]
        return sqrt(dx * dx + dy * dy)

    def _near_pairs(self) -> list[tuple[int, int, float, bool]]:
        """Return (room, room, distance wanted, whether linked) for each linked or near pair."""
        wishes = self._wishes
        xs = self._xs
        ys = self._ys
        radii = self._wishes.radii
        pairs = [(a, b, length, True) for (a, b), length in wishes.lengths.items()]
        for a, (x, y) in enumerate(zip(xs, ys, strict=True)):
            own = radii[a] + wishes.spacing
            pairs += [
                (a, b, own + radii[b], False)
                for b in range(a)
                if abs(xs[b] - x) < (reach := own + radii[b] + _FASTEST * _ROUNDS)
                and abs(ys[b] - y) < reach
                and (a, b) not in wishes.lengths
                and (b, a) not in wishes.lengths
            ]
        return pairs

    def _near_passings(self) -> list[tuple[int, int, int]]:
        """Return (room, end, end) for each way that passes near enough to push a room."""
        wishes, xs, ys = self._wishes, self._xs, self._ys
        reach = max(2 * _FASTEST * _ROUNDS, max(wishes.radii) + wishes.clearance + 2)
        passings = []
        for a, b in wishes.lengths:
            left, right = min(xs[a], xs[b]) - reach, max(xs[a], xs[b]) + reach
            top, bottom = min(ys[a], ys[b]) - reach, max(ys[a], ys[b]) + reach
            passings += [
                (node, a, b)
                for node, x in enumerate(xs)
                if left < x < right and top < ys[node] < bottom and a != node != b
            ]
        return passings

    def _add_spring_forces(self, pairs: list[tuple[int, int, float, bool]], pull: float) -> None:
        """Add forces that part pairs nearer than their length, and pull in far, linked ones."""
        xs, ys, fx, fy = self._xs, self._ys, self._fx, self._fy
        for a, b, length, linked in pairs:
            dx, dy = xs[b] - xs[a], ys[b] - ys[a]
            distance = sqrt(dx * dx + dy * dy) or 1
            if distance < length:
                force = _PUSH * (distance - length) / distance
            elif linked:
                force = pull * min(distance - length, length) / distance
            else:
                continue
            fx[a] += dx * force
            fy[a] += dy * force
            fx[b] -= dx * force
            fy[b] -= dy * force

    def _push_rooms_off_ways(self, passings: list[tuple[int, int, int]]) -> None:
        """Add forces that part rooms from the ways near them, and slow any that might cross one."""
        xs, ys, fx, fy, limits = self._xs, self._ys, self._fx, self._fy, self._limits
        radii, clearance = self._wishes.radii, self._wishes.clearance
        for node, a, b in passings:
            dx, dy, ux, uy = xs[node] - xs[a], ys[node] - ys[a], xs[b] - xs[a], ys[b] - ys[a]
            along = (dx * ux + dy * uy) / (ux * ux + uy * uy or 1)
            along = 0 if along < 0 else 1 if along > 1 else along
            dx, dy = dx - ux * along, dy - uy * along
            distance = sqrt(dx * dx + dy * dy)
            wanted = radii[node] + clearance
            if distance < 3 * _FASTEST:
                for moving in node, a, b:
                    limits[moving] = min(limits[moving], distance / 3)
            if 0 < distance < wanted and 0 < along < 1:
                force = _PUSH * (wanted - distance) * wanted / (distance + 1) / distance
                dx, dy = dx * force, dy * force
                fx[node] += dx
                fy[node] += dy
                fx[a] -= dx * (1 - along)
                fy[a] -= dy * (1 - along)
                fx[b] -= dx * along
                fy[b] -= dy * along

    def _move_rooms_by_forces(self) -> None:
        xs = self._xs
        ys = self._ys
        pins = self._wishes.pins
        middle_x, middle_y = self._wishes.middle
        drift_x = _DRIFT * (2 * middle_x - min(xs) - max(xs))
        drift_y = _DRIFT * (2 * middle_y - min(ys) - max(ys))
        for node, (left, top, right, bottom) in enumerate(self._wishes.homes):
            x, y = xs[node], ys[node]
            home_x, home_y = pins.get(node) or (min(max(x, left), right), min(max(y, top), bottom))
            dx, dy = self._speeds[node]
            give = _GIVE if node in pins or (home_x, home_y) != (x, y) else 1
            dx = dx * _MOMENTUM + give * (self._fx[node] + drift_x) + _PIN * (home_x - x)
            dy = dy * _MOMENTUM + give * (self._fy[node] + drift_y) + _PIN * (home_y - y)
            if (speed := sqrt(dx * dx + dy * dy)) > (limit := self._limits[node]):
                dx, dy = dx * limit / speed, dy * limit / speed
            self._speeds[node] = dx, dy
            xs[node], ys[node] = x + dx, y + dy
