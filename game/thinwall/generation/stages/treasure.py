"""Reward each secret room."""

from collections.abc import Iterator
from random import Random

from thinwall.cavern.steps import Step
from thinwall.cavern.things import treasure_in
from thinwall.generation.draft import Draft


def hide_treasure(draft: Draft, rng: Random) -> Iterator[Step]:
    things = treasure_in(draft.rooms.values())
    for thing in things:
        draft.place([thing], draft.rooms[draft.owner(thing.at)])
    if things:
        yield draft.step("Left a treasure in each secret room")
