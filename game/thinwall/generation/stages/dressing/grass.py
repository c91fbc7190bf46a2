"""Patches of tall grass."""

from collections.abc import Iterator
from math import isqrt
from random import Random

from thinwall.generation.draft import Draft
from thinwall.geometry.grid import Box
from thinwall.level.editing.steps import Step


def grow_grass(draft: Draft, rng: Random) -> Iterator[Step]:
    rooms = [room for room in draft.grown_rooms() if not room.lair]
    for room in rng.sample(rooms, min(len(rooms), draft.how_many(draft.recipe.grass, rng))):
        own = draft.area(room.ground.box) & room.ground
        if free := own - own.near(own & draft.stairs, 2) - draft.used:
            heart = free.pick(rng)
            seeds = free.within(Box.at(heart).grown(isqrt(len(own)) // 5)).thinned(rng, 2)
            draft.lay("grass", free.near(seeds | free.among([heart])))
            yield draft.step("Grew tall grass")
