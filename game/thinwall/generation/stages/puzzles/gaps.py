"""Close the narrow gaps of open terrain that go round a lock.

In the game nobody can cross one. At the table anyone steps over a square or two of water, so those
squares become a spur of rock.
"""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.geometry.search import groups
from thinwall.level.editing.steps import Step

_WIDEST_GAP = 2  # cells, counting steps across a corner too


def close_gaps(build: Build, rng: Random) -> Iterator[Step]:
    if not build.open_terrain:
        return
    zones = {id: number for number, zone in enumerate(_zones(build)) for id in zone}
    for id in sorted(build.owners(build.open_terrain.fringe(build.floor))):
        area = build.area(build.rooms[id].ground.box.grown(_WIDEST_GAP + 1))
        waters, floor = area & build.open_terrain, area & build.floor
        shore = waters.near(floor & build.rooms[id].ground)
        across = build.owners(floor.near(waters.near(shore)))
        if beyond := [build.rooms[other].ground for other in across if zones[other] != zones[id]]:
            build.strip(shore.near(waters.near(floor & Region.union(beyond))))
            _dry_puddles(build, area.box)
            yield build.step("Raised a spur of rock, so that nobody steps round a lock")


def _zones(build: Build) -> list[list[int]]:
    """The groups of rooms that are joined both ways with no lock and no secret."""
    graph = build.graph
    free = {
        id for id, it in build.passages.items() if not (it.lock or it.one_way or it.traits.secret)
    }
    return groups(
        build.rooms,
        lambda ring: {way.onward for id in ring for way in graph.ways_from(id) if way.id in free},
    )


def _dry_puddles(build: Build, box: Box) -> None:
    """Take away the odd cells that a spur has cut off from all floor."""
    area = build.area(box.grown(1))
    waters = area & build.open_terrain
    seen = waters.piece(waters.beside(area & build.floor) | waters - waters.within(box))
    build.strip(waters - seen)
