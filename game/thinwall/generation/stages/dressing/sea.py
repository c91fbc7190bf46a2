"""Turn the rock to sea, but for what must stay hidden or whole, and a few crags."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.notes import Pockets
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step

_CRAGS, _BEACHES = 0.35, 0.7  # the shares of rooms that have one


def turn_rock_to_sea(build: Build, rng: Random) -> Iterator[Step]:
    """Flood the rock, but for crags and what must stay; add beaches, and make hallways bridges."""
    kept, beaches = [build.claims.reserved, *build.note(Pockets)], []
    kept.append(Region(thing.at for thing in build.things.values()))
    for room in build.rooms.values():
        if room.secret:
            kept.append(build.area(room.ground.box.grown(1)).near(room.ground))
        elif room.ordinary and not room.vault:
            area = build.area(room.ground.box.grown(4))
            own, rock = area & room.ground, area - build.floor - build.open_terrain
            coast = own.beside(rock.piece(area - area.inner()))
            if coast and rng.random() < _CRAGS:
                kept.append(
                    rock.near(rock.within(Box.at(coast.pick(rng)).grown(2)).thinned(rng, 2), 2)
                )
            if coast and rng.random() < _BEACHES:
                beaches.append(
                    (own - build.claims.used).near(coast.within(Box.at(coast.pick(rng)).grown(3)))
                )
    sea = build.area(build.box) - build.floor - build.open_terrain - Region.union(kept)
    build.lay("water", sea)
    build.lay("shallows", Region.union(beaches))
    build.lay("bridge", sea.fringe(build.hallways) - Region.union(build.terrain.values()))
    yield build.step("Let in the sea")
