"""Join the rooms of a chain, each to the one that it was grown from."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.joining import dig, join
from thinwall.generation.digging.route import Goals, Route
from thinwall.generation.digging.routes import nearest_route
from thinwall.generation.notes import Pairs
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step

_LONG_CHAIN = 40  # links
_FURTHEST_NEIGHBOURS = 3  # passages away


def join_consecutive_chain_rooms(build: Build, rng: Random) -> Iterator[Step]:
    """Join each noted pair of rooms that is not yet joined, trying a way round if it is blocked."""
    blocked = []
    for one, other in build.note(Pairs):
        if (
            one in build.rooms
            and other in build.rooms
            and other not in build.graph.neighbours([one])
        ):
            source = build.rooms[one].ground
            goals = Goals(build.rooms[other].ground)
            if build.recipe.join == "gates":
                yield join(build, source, goals, rng)[0]
            elif route := nearest_route(build, source, goals, rng, widenings=1):
                yield dig(build, route, rng)[0]
            else:
                blocked.append((one, other))
    for one, other in blocked:  # last, so that a way round cuts across no other link
        if route := _way_round(build, one, other, rng):
            yield dig(build, route, rng)[0]


def _way_round(build: Build, one: int, other: int, rng: Random) -> Route | None:
    """Return a route between two rooms that may begin and end in rooms near them, or None."""
    # A link that stays missing is made up for by a shortcut. In a long chain, that may pass by so
    # many rooms that a long hallway is the lesser harm.
    widenings = 2 if len(build.note(Pairs)) > _LONG_CHAIN else 1
    here, there = {one}, {other}
    for _ in range(_FURTHEST_NEIGHBOURS):
        here |= build.graph.neighbours(here)
        there |= build.graph.neighbours(there)
        if here & there:
            return None
        source, goal = (Region.union(build.rooms[id].ground for id in it) for it in (here, there))
        if route := nearest_route(build, source, Goals(goal), rng, widenings):
            return route
    return None
