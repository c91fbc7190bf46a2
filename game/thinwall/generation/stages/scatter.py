"""The `scatter` layout: suites of touching rooms, with rock between one suite and the next."""

from collections.abc import Iterator
from math import isqrt
from random import Random

from thinwall.cavern.grid import Box, Cell
from thinwall.cavern.patch import Patch
from thinwall.cavern.room import Room
from thinwall.cavern.steps import Step
from thinwall.generation.draft import Draft
from thinwall.generation.growing import Growth, claim, plain_room, reach_of, sketch


def scatter_suites(draft: Draft, rng: Random) -> Iterator[Step]:
    barred = Patch.union([draft.rim])
    for spot in _spots(draft, rng):
        if draft.full:
            break
        if spot in barred or not (first := (yield from _room_near(draft, barred, spot, rng))):
            continue
        suite = [first]
        wanted = rng.randint(*draft.recipe.suite_size)
        for _ in range(wanted + 1):
            if len(suite) == wanted or draft.full:
                break
            if room := (yield from _room_beside(draft, barred, rng.choice(suite), rng)):
                suite.append(room)
        ground = Patch.union(room.ground for room in suite)
        frame = draft.frame(ground.box.grown(draft.plan.spacing))
        barred.add(frame.patch(frame.halo(frame.read(ground), draft.plan.spacing)))
    if not draft.rooms:
        yield from plain_room(draft)


def _spots(draft: Draft, rng: Random) -> list[Cell]:
    """Places all over the map, in random order. Each is tried once, so the stage always ends."""
    _, _, width, height = draft.grid.box
    pitch = max(2, draft.plan.span // 2)
    columns = range(1 + rng.randrange(pitch), width, pitch)
    spots = [(x, y) for y in range(1 + rng.randrange(pitch), height, pitch) for x in columns]
    rng.shuffle(spots)
    return spots


def _room_near(draft: Draft, barred: Patch, spot: Cell, rng: Random) -> Growth:
    shape, size = draft.plan.pick_shape(rng), draft.plan.pick_size(rng)
    slack = draft.plan.span // 3
    frame = draft.frame(Box.at(spot).grown(reach_of(size) + slack))
    places = frame.block(Box.at(spot).grown(slack))
    mask = sketch(draft, frame, frame.read(barred), places, shape, size, rng)
    return (yield from claim(draft, frame, mask, shape))


def _room_beside(draft: Draft, barred: Patch, anchor: Room, rng: Random) -> Growth:
    """A room that touches `anchor`. It begins well out, so as to have a body of its own."""
    shape, size = draft.plan.pick_shape(rng), draft.plan.pick_size(rng)
    gap = max(1, isqrt(size) * 2 // 5)
    frame = draft.frame(anchor.ground.box.grown(gap + reach_of(size)))
    own, floor, off_limits = (frame.read(patch) for patch in (anchor.ground, draft.floor, barred))
    for out in (gap, gap // 2 + 1):
        places = frame.halo(own, out) & ~frame.halo(floor, out - 1)
        mask = sketch(draft, frame, off_limits, places, shape, size, rng)
        if frame.spread(mask) & own:
            return (yield from claim(draft, frame, mask, shape))
    return None
