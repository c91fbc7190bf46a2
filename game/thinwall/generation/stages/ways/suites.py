"""Join the suites into one cavern, each from its closest cells, and then the vaults to that."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.digging.joining import Networks, dig, join
from thinwall.generation.digging.routes import Goals, nearest_route
from thinwall.generation.draft import Draft
from thinwall.geometry.region import Region
from thinwall.geometry.search import groups
from thinwall.level.editing.steps import Step


def join_pairs(draft: Draft, rng: Random) -> Iterator[Step]:
    """The rooms of a chain, each to the one that it was grown from, if there is a way."""
    for one, other in draft.pairs:
        if one in draft.rooms and other in draft.rooms and other not in draft.neighbours([one]):
            source, goals = draft.rooms[one].ground, Goals(draft.rooms[other].ground)
            if draft.recipe.join == "gates":
                yield join(draft, source, goals, rng)[0]
            elif route := nearest_route(draft, source, goals, rng, near_by=True):
                yield dig(draft, route, rng)[0]


def join_suites(draft: Draft, rng: Random) -> Iterator[Step]:
    """A vault has few ways in, so it does not reach out to a neighbour until the others are one."""
    loose = [room for room in draft.ordinary_rooms() if room.vault and not draft.links[room.id]]
    apart = groups((id for id, room in draft.rooms.items() if not room.vault), draft.neighbours)
    if not apart:  # there is nothing but vaults
        apart, loose = [[room.id] for room in loose], []
    goals = Goals(shunned=Region.union(room.ground for room in loose))
    if len(apart) > 1:
        yield draft.step(f"Found {len(apart)} suites")
    networks = Networks(draft, apart)
    for network in networks.smallest_in_turn():
        step, rooms = join(draft, network, goals, rng)
        yield step
        networks.merge(rooms)
        yield draft.step(networks.caption)
    for vault in loose:
        yield join(draft, vault.ground, goals, rng)[0]
