"""Keep open terrain from making a way that the plan lacks (rule 14).

Tabletop players can swim a lake, so each may touch only one room and the rooms open to that one.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step


def part_shores(build: Build, rng: Random) -> Iterator[Step]:
    """Turn open terrain into rock where swimming it would make a way that the plan lacks."""
    for waters in build.open_terrain.copy().pieces():
        shores = Counter(map(build.owner, waters.fringe(build.floor)))
        home = max(shores, key=lambda id: (id in build.ordinary, shores[id], id), default=0)
        area = build.area(waters.box.grown(2))
        waters = area & waters
        allowed = area & Region.union(build.rooms[id].ground for id in _open_to(build, home))
        if not (dried := waters.near((area & build.floor) - allowed)):
            continue
        left = (waters - dried).piece(waters.beside(allowed))
        build.strip(waters - left)
        bridges = area & build.terrain.get("bridge", Region())
        still_open = area & build.open_terrain
        for bridge in bridges.pieces():
            if bridge.beside(waters) and not bridge.beside(still_open):
                build.strip(bridge)
        yield build.step("Raised a bank of rock, so that nobody swims into another room")


def _open_to(build: Build, room: int) -> set[int]:
    """Return a room's id, and those of its neighbours with no lock, drop or secret between."""
    free = {way.onward for way in build.graph.ways_from(room) if build.passages[way.id].is_free}
    return free | {room} & build.rooms.keys()
