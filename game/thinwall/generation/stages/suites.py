"""Join the suites into one cavern, each from its closest cells."""

from collections.abc import Iterator
from random import Random

from thinwall.cavern.steps import Step
from thinwall.generation.draft import Draft
from thinwall.generation.joining import Networks, join
from thinwall.geometry.search import along, groups


def join_suites(draft: Draft, rng: Random) -> Iterator[Step]:
    apart = groups(draft.links, along(draft.links))
    if len(apart) > 1:
        yield draft.step(f"Found {len(apart)} suites")
    networks = Networks(draft, apart)
    for network in networks.smallest_in_turn():
        step, rooms = join(draft, network, draft.floor, rng)
        yield step
        networks.merge(rooms)
        yield draft.step(networks.caption)
