"""Turn the rock to sea, but for what must stay hidden or whole, and a few crags."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.draft import Draft
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step

_CRAGS, _BEACHES = 0.35, 0.7  # the shares of rooms that have one


def raise_sea(draft: Draft, rng: Random) -> Iterator[Step]:
    kept, beaches = [draft.reserved, *draft.pockets], []
    for room in draft.rooms.values():
        if room.secret:
            kept.append(draft.area(room.ground.box.grown(1)).near(room.ground))
        elif room.ordinary and not room.vault:
            area = draft.area(room.ground.box.grown(4))
            own, rock = area & room.ground, area - draft.floor - draft.wide_open
            coast = own.beside(rock.piece(area - area.inner()))
            if coast and rng.random() < _CRAGS:
                kept.append(
                    rock.near(rock.within(Box.at(coast.pick(rng)).grown(2)).thinned(rng, 2), 2)
                )
            if coast and rng.random() < _BEACHES:
                beaches.append(
                    (own - draft.used).near(coast.within(Box.at(coast.pick(rng)).grown(3)))
                )
    sea = draft.area(draft.box) - draft.floor - draft.wide_open - Region.union(kept)
    draft.lay("water", sea)
    draft.lay("shallows", Region.union(beaches))
    draft.lay("bridge", sea.fringe(draft.hallways) - Region.union(draft.terrain.values()))
    yield draft.step("Let in the sea")
