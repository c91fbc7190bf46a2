"""Reward each secret room."""

from collections.abc import Iterator
from random import Random

from thinwall.cavern.steps import Step
from thinwall.cavern.things import treasure_in
from thinwall.generation.draft import Draft


def hide_treasure(draft: Draft, rng: Random) -> Iterator[Step]:
    for thing in treasure_in(draft.rooms.values()):
        draft.place(thing)
    yield from ()
