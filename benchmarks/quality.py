"""How good `caverns` levels are at 64x56, over 200 seeds. Exits 1 if a target is missed."""

import sys
from collections.abc import Iterator
from statistics import fmean, median
from typing import NamedTuple

import thinwall
from thinwall import Level
from thinwall.cavern import moves
from thinwall.cavern.passage import SECRET_DOORS
from thinwall.geometry.grid import DIRECTIONS, towards


class Measure(NamedTuple):
    name: str
    value: float
    least: float
    most: float

    @property
    def met(self) -> bool:
        return self.least <= self.value <= self.most


def is_varied(level: Level) -> bool:
    suites = level.suites()
    return len(suites) > 1 and max(map(len, suites)) > 1 and bool(level.treasures)


def pinholes(level: Level) -> int:
    rock = (cell for cell in level.box.cells() if not level.owner(cell))
    return sum(all(level.owner(towards(cell, way)) for way in DIRECTIONS) for cell in rock)


def exit_share(level: Level) -> float:
    """How far the exit is, as a share of the longest walk from the start, with secrets shut."""
    rings = list(moves.rings(level, [level.start], SECRET_DOORS))
    return next(n for n, ring in enumerate(rings) if level.exit in ring) / (len(rings) - 1)


def measures() -> Iterator[Measure]:
    levels = [thinwall.generate(seed) for seed in range(1, 201)]
    rooms = [room for level in levels for room in level.rooms]
    floor = [100 * sum(room.size for room in level.rooms) / (64 * 56) for level in levels]
    varied = "% with two suites, a suite of several rooms and a secret"
    yield Measure(varied, 100 * fmean(map(is_varied, levels)), 90, 100)
    looped = (len(level.passages) >= len(level.rooms) for level in levels)
    yield Measure("% with a loop of rooms", 100 * fmean(looped), 80, 100)
    yield Measure("ordinary rooms a level", sum(room.ordinary for room in rooms) / 200, 8, 12)
    hallways = (room.size for room in rooms if room.role == "hallway")
    yield Measure("median hallway, in cells", median(hallways), 8, 100)
    yield Measure("least floor, % of the map", min(floor), 25, 45)
    yield Measure("most floor, % of the map", max(floor), 25, 45)
    yield Measure("median one-cell holes", median(map(pinholes, levels)), 0, 5)
    yield Measure(
        "nearest exit, % of the longest walk", 100 * min(map(exit_share, levels)), 70, 100
    )


def main() -> int:
    results = list(measures())
    print("| measure | value | target |\n|---|---|---|")
    for name, value, least, most in results:
        print(f"| {name} | {value:.3g} | {least} to {most} |")
    return 0 if all(result.met for result in results) else 1


if __name__ == "__main__":
    sys.exit(main())
