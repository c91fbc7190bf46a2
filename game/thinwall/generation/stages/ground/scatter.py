"""The `scatter` layout: suites of touching rooms, with rock between one suite and the next."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.digging.growing import (
    Clearing,
    Growth,
    claim,
    reach_of,
    room_beside,
    sketch,
)
from thinwall.generation.draft import Draft
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.mutable_region import MutableRegion
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room

_BEFORE_MERGING = 0.6  # the share of the rooms to scatter, when more will be grown between them


def scatter_suites(draft: Draft, rng: Random) -> Iterator[Step]:
    """The rooms at the stairs begin the first suites."""
    least, most = draft.recipe.suite_size
    share = _BEFORE_MERGING if draft.recipe.join == "rooms" else 1
    barred = MutableRegion(draft.rim)
    suites = [[room] for room in draft.grown_rooms()]
    for suite in suites:
        yield from _enlarge(draft, suite, rng.randint(least, most), share * 2 / 3, rng)
        barred |= _surroundings(draft, suite)
    for spot in _spots(draft, rng):
        if draft.filled(share):
            break
        if spot in barred or not (first := (yield from _room_near(draft, barred, spot, rng))):
            continue
        suites.append([first])
        yield from _enlarge(draft, suites[-1], rng.randint(least, most), share, rng)
        barred |= _surroundings(draft, suites[-1])
    # There is no space for another suite. If more floor is wanted, those that exist spread.
    for suite in suites:
        yield from _enlarge(draft, suite, most, share, rng)


def _surroundings(draft: Draft, suite: list[Room]) -> Region:
    ground = Region.union(room.ground for room in suite)
    area = draft.area(ground.box.grown(draft.targets.spacing))
    return area.near(area & ground, draft.targets.spacing)


def _enlarge(
    draft: Draft, suite: list[Room], wanted: int, share: float, rng: Random
) -> Iterator[Step]:
    targets = draft.targets
    for _ in range(wanted - len(suite) + 1):
        if len(suite) >= wanted or draft.filled(share):
            return
        size = targets.pick_size(rng)
        if room := (
            yield from room_beside(draft, rng.choice(suite), suite, size, targets.spacing, rng)
        ):
            suite.append(room)


def _spots(draft: Draft, rng: Random) -> Iterator[Cell]:
    """Places all over the map, in random order. Each is tried once, so the stage always ends."""
    _, _, width, height = draft.box
    pitch = max(2, draft.targets.span // 2)
    columns = range(1 + rng.randrange(pitch), width, pitch)
    spots = [(x, y) for y in range(1 + rng.randrange(pitch), height, pitch) for x in columns]
    while spots:
        chosen = int(rng.random() * len(spots))
        spots[chosen], spots[-1] = spots[-1], spots[chosen]
        yield spots.pop()


def _room_near(draft: Draft, barred: Region, spot: Cell, rng: Random) -> Growth:
    shape, size = draft.targets.pick_shape(rng), draft.targets.pick_size(rng)
    slack = draft.targets.span // 3
    area = draft.area(Box.at(spot).grown(reach_of(size) + slack))
    places = area.within(Box.at(spot).grown(slack))
    ground = sketch(draft, Clearing(area, area & barred), places, shape, size, rng)
    return (yield from claim(draft, ground, shape, draft.targets.too_small_for(shape)))
