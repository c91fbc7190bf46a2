"""Close the narrow gaps of open terrain that go round a lock.

In the game nobody can cross one. But tabletop players can step over a square or two of water, so
those squares become a spur of rock.
"""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.geometry.search import groups
from thinwall.level.editing.steps import Step

_BLOCK = 64  # cells a side, looked at together
_WIDEST_GAP = 2  # cells, counting steps across a corner too


def close_terrain_gaps_round_locks(build: Build, rng: Random) -> Iterator[Step]:
    """Turn open terrain back to rock wherever a narrow stretch of it parts two zones."""
    if not build.open_terrain:
        return
    for ids in sorted(_zones(build), key=len)[:-1]:  # each gap has a smaller zone on one side
        if len(ids) == 1 and build.rooms[ids[0]].secret:  # open terrain never comes near one
            continue
        zone = Region.union(build.rooms[id].ground for id in ids)
        for block in zone.box.in_blocks(_BLOCK).cells():
            box = Box.at(block).times(_BLOCK).within(zone.box)
            area = build.area(box.grown(_WIDEST_GAP + 1))
            if not (waters := area & build.open_terrain):
                continue
            own = area & zone
            shore, far_shore = waters.near(own.within(box)), waters.near((area & build.floor) - own)
            if gap := shore.near(far_shore):
                build.strip(gap)
                _dry_cut_off_puddles(build, area.box)
                yield build.step("Raised a spur of rock, so that nobody steps round a lock")


def _zones(build: Build) -> list[list[int]]:
    """Return the rooms' ids, in groups that are joined both ways with no lock and no secret."""
    graph = build.graph
    free = {id for id, it in build.passages.items() if it.is_free}
    return groups(
        build.rooms,
        lambda ring: {way.onward for id in ring for way in graph.ways_from(id) if way.id in free},
    )


def _dry_cut_off_puddles(build: Build, box: Box) -> None:
    """Turn to rock the open terrain in `box` that reaches neither floor nor beyond the box."""
    area = build.area(box.grown(1))
    waters = area & build.open_terrain
    seen = waters.piece(waters.beside(area & build.floor) | waters - waters.within(box))
    build.strip(waters - seen)
