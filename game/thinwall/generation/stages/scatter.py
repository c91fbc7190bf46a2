"""The `scatter` layout: suites of touching rooms, with rock between one suite and the next."""

from collections.abc import Iterator
from math import isqrt
from random import Random

from thinwall.cavern.room import Room
from thinwall.cavern.steps import Step
from thinwall.generation.draft import Draft
from thinwall.generation.growing import (
    Clearing,
    Growth,
    claim,
    kept_clear,
    plain_room,
    reach_of,
    sketch,
)
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region


def scatter_suites(draft: Draft, rng: Random) -> Iterator[Step]:
    least, most = draft.recipe.suite_size
    barred = draft.rim
    suites: list[list[Room]] = []
    for spot in _spots(draft, rng):
        if draft.full:
            break
        if spot in barred or not (first := (yield from _room_near(draft, barred, spot, rng))):
            continue
        suites.append([first])
        yield from _enlarge(draft, suites[-1], rng.randint(least, most), rng)
        ground = Region.union(room.ground for room in suites[-1])
        area = draft.area(ground.box.grown(draft.brief.spacing))
        barred |= area.near(area & ground, draft.brief.spacing)
    # There is no space for another suite. If more floor is wanted, those that exist spread.
    for suite in suites:
        yield from _enlarge(draft, suite, most, rng)
    if not suites:
        yield from plain_room(draft)


def _enlarge(draft: Draft, suite: list[Room], wanted: int, rng: Random) -> Iterator[Step]:
    for _ in range(wanted - len(suite) + 1):
        if len(suite) >= wanted or draft.full:
            return
        if room := (yield from _room_beside(draft, suite, rng)):
            suite.append(room)


def _spots(draft: Draft, rng: Random) -> list[Cell]:
    """Places all over the map, in random order. Each is tried once, so the stage always ends."""
    _, _, width, height = draft.box
    pitch = max(2, draft.brief.span // 2)
    columns = range(1 + rng.randrange(pitch), width, pitch)
    spots = [(x, y) for y in range(1 + rng.randrange(pitch), height, pitch) for x in columns]
    rng.shuffle(spots)
    return spots


def _room_near(draft: Draft, barred: Region, spot: Cell, rng: Random) -> Growth:
    shape, size = draft.brief.pick_shape(rng), draft.brief.pick_size(rng)
    slack = draft.brief.span // 3
    area = draft.area(Box.at(spot).grown(reach_of(size) + slack))
    places = area.within(Box.at(spot).grown(slack))
    ground = sketch(draft, Clearing(area, area & barred), places, shape, size, rng)
    return (yield from claim(draft, ground, shape))


def _room_beside(draft: Draft, suite: list[Room], rng: Random) -> Growth:
    """A room that touches the suite. It begins well out, so as to have a body of its own."""
    shape, size = draft.brief.pick_shape(rng), draft.brief.pick_size(rng)
    gap, spacing = max(1, isqrt(size) * 2 // 5), draft.brief.spacing
    anchor = rng.choice(suite).ground
    box = anchor.box.grown(gap + reach_of(size) + spacing // 2)
    area, _, friends = clearing = kept_clear(draft, box, suite, spacing)
    near = area.near(area & anchor, gap)
    for out in (gap, gap // 2 + 1):
        places = near.near(friends, out) - near.near(friends, out - 1)
        ground = sketch(draft, clearing, places, shape, size, rng)
        if ground and friends.beside(ground):
            return (yield from claim(draft, ground, shape))
    return None
