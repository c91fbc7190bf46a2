"""Reward each secret room, and the end of an expedition."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.draft import Draft
from thinwall.level.editing.steps import Step
from thinwall.level.model.kinds import RELIC
from thinwall.level.model.things import Thing, treasure_in


def hide_treasure(draft: Draft, rng: Random) -> Iterator[Step]:
    things = treasure_in(draft.rooms.values())
    for thing in things:
        draft.place([thing], draft.rooms[draft.owner(thing.at)])
    if things:
        yield draft.step("Left a treasure in each secret room")


def enshrine_relic(draft: Draft, rng: Random) -> Iterator[Step]:
    cell = draft.targets.exit
    draft.place([Thing(RELIC.name, cell)], draft.rooms[draft.owner(cell)])
    yield draft.step("Set the relic at the exit")
