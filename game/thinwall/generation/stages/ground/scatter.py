"""The `scatter` layout: suites of touching rooms, with rock between one suite and the next."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.growing import (
    Clearing,
    Growth,
    claim,
    reach_of,
    room_beside,
    sketch,
)
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.mutable_region import MutableRegion
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room

_BEFORE_MERGING = 0.6  # the share of the rooms to scatter, when more will be grown between them


def scatter_suites(build: Build, rng: Random) -> Iterator[Step]:
    """Grow suites of touching rooms all over the map, beginning with the rooms at the stairs."""
    least, most = build.recipe.suite_size
    share = _BEFORE_MERGING if build.recipe.join == "rooms" else 1
    barred = MutableRegion(build.claims.rim)
    suites = [[room] for room in build.grown_rooms()]
    for suite in suites:
        yield from _add_rooms_to_suite(build, suite, rng.randint(least, most), share * 2 / 3, rng)
        barred |= _suite_and_its_spacing(build, suite)
    for spot in _spots(build, rng):
        if build.filled(share):
            break
        if spot in barred or not (first := (yield from _grow_room_at(build, barred, spot, rng))):
            continue
        suites.append([first])
        yield from _add_rooms_to_suite(build, suites[-1], rng.randint(least, most), share, rng)
        barred |= _suite_and_its_spacing(build, suites[-1])
    # There is no space for another suite. If more floor is wanted, those that exist spread.
    for suite in suites:
        yield from _add_rooms_to_suite(build, suite, most, share, rng)


def _suite_and_its_spacing(build: Build, suite: list[Room]) -> Region:
    ground = Region.union(room.ground for room in suite)
    area = build.area(ground.box.grown(build.targets.spacing))
    return area.near(area & ground, build.targets.spacing)


def _add_rooms_to_suite(
    build: Build, suite: list[Room], wanted: int, share: float, rng: Random
) -> Iterator[Step]:
    """Grow rooms beside a suite and append them, until it has `wanted` or the map has `share`."""
    targets = build.targets
    for _ in range(wanted - len(suite) + 1):
        if len(suite) >= wanted or build.filled(share):
            return
        size = targets.pick_size(rng)
        room = yield from room_beside(build, rng.choice(suite), suite, size, targets.spacing, rng)
        if room:
            suite.append(room)


def _spots(build: Build, rng: Random) -> Iterator[Cell]:
    """Yield cells all over the map in random order. Each comes once, so the stage always ends."""
    _, _, width, height = build.box
    pitch = max(2, build.targets.span // 2)
    columns = range(1 + rng.randrange(pitch), width, pitch)
    spots = [(x, y) for y in range(1 + rng.randrange(pitch), height, pitch) for x in columns]
    while spots:
        chosen = int(rng.random() * len(spots))
        spots[chosen], spots[-1] = spots[-1], spots[chosen]
        yield spots.pop()


def _grow_room_at(build: Build, barred: Region, spot: Cell, rng: Random) -> Growth:
    shape = build.targets.pick_shape(rng)
    size = build.targets.pick_size(rng)
    slack = build.targets.span // 3
    area = build.area(Box.at(spot).grown(reach_of(size) + slack))
    places = area.within(Box.at(spot).grown(slack))
    ground = sketch(build, Clearing(area, area & barred), places, shape, size, rng)
    return (yield from claim(build, ground, shape, build.targets.too_small_for(shape)))
