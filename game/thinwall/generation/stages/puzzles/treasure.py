"""Reward each secret room, and the end of an expedition."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.notes import UsersRooms
from thinwall.level.editing.steps import Step
from thinwall.level.model.kinds import RELIC
from thinwall.level.model.things import Thing, treasure_in


def reward_secret_rooms(build: Build, rng: Random) -> Iterator[Step]:
    """Put a treasure in each secret room that the user did not plan."""
    planned = build.note(UsersRooms).planned
    things = treasure_in(room for room in build.rooms.values() if room.id not in planned)
    for thing in things:
        build.place([thing], build.rooms[build.owner(thing.at)])
    if things:
        yield build.step("Left a treasure in each secret room")


def put_relic_at_exit(build: Build, rng: Random) -> Iterator[Step]:
    cell = build.targets.exit
    build.place([Thing(RELIC.name, cell)], build.rooms[build.owner(cell)])
    yield build.step("Set the relic at the exit")
