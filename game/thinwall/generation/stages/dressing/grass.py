"""Patches of tall grass."""

from collections.abc import Iterator
from math import isqrt
from random import Random

from thinwall.generation.build import Build
from thinwall.geometry.grid import Box
from thinwall.level.editing.steps import Step


def grow_grass_patches(build: Build, rng: Random) -> Iterator[Step]:
    rooms = [room for room in build.grown_rooms() if not room.lair]
    for room in rng.sample(rooms, min(len(rooms), build.how_many(build.recipe.grass, rng))):
        own = build.area(room.ground.box) & room.ground
        if free := own - own.near(own & build.claims.stairs, 2) - build.claims.used:
            heart = free.pick(rng)
            seeds = free.within(Box.at(heart).grown(isqrt(len(own)) // 5)).thinned(rng, 2)
            build.lay("grass", free.near(seeds | free.among([heart])))
            yield build.step("Grew tall grass")
