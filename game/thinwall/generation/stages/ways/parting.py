"""Move apart passages that share a jamb, as two side by side would look like one."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.build import Build
from thinwall.geometry.grid import Box, Cell, Edge
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import Room

_NEAR = 2  # cells from a passage, within which a border may be reshaped


def part_passages(build: Build, rng: Random) -> Iterator[Step]:
    """Move apart passages that share a jamb, and then mark all passages as settled."""
    crowded = _single_passages_sharing_jambs(build)
    for part in _move_along_the_border, _reshape_the_border:
        for id in crowded:
            if _shares_a_jamb(build, build.passages[id]) and part(build, id, rng):
                yield build.step("Moved a passage clear of another")
    build.settled = True
    yield build.step(f"Settled {counted(len(build.passages), 'passage')}")


def _single_passages_sharing_jambs(build: Build) -> list[int]:
    jambs: dict[Cell, list[int]] = defaultdict(list)
    for id, passage in build.passages.items():
        if not passage.traits.leaps:
            for corner in Edge(passage.a, passage.b).ends:
                jambs[corner].append(id)
    sharing = {id for ids in jambs.values() if len(ids) > 1 for id in ids}
    return sorted(id for id in sharing if build.doorway(build.passages[id]).width == 1)


def _shares_a_jamb(build: Build, passage: Passage) -> bool:
    return any(len(build.passages_at_corner(end)) > 1 for end in Edge(*passage.ends).ends)


def _move_along_the_border(build: Build, id: int, rng: Random) -> bool:
    """Move a passage along its border to where it shares no jamb, and tell whether it could."""
    passage = build.passages[id]
    here, there = (_places_for(build, end) for end in passage.ends)
    if edge := build.clear_place(here.edges_to(there), rng, passage):
        build.move(id, edge)
    return edge is not None


def _reshape_the_border(build: Build, id: int, rng: Random) -> bool:
    """Try to move a passage clear of others, by giving one more cell to the room on one side."""
    passage = build.passages[id]
    for near, far in passage.ends, passage.ends[::-1]:
        taker = build.rooms[build.owner(near)]
        area = build.area(Box.at(near).grown(_NEAR))
        for cell in area.beside(area & _places_for(build, near)) - taker.ground:
            gain = Region([cell])
            edges = gain.edges_to(_places_for(build, far) - gain)
            edge = build.clear_place(edges, rng, passage)
            if edge and _may_take(build, taker, cell, passage):
                build.move(id, edge if near == passage.a else Edge(edge.b, edge.a), cell)
                return True
    return False


def _places_for(build: Build, end: Cell) -> Region:
    """Return the cells to which one end of a passage may move."""
    room = build.rooms[build.owner(end)]
    return Region([end]) if room.hallway or room.vault else room.ground


def _may_take(build: Build, taker: Room, cell: Cell, passage: Passage) -> bool:
    """Tell whether `taker` can have a cell, and all rooms still keep the rules."""
    gain = Region([cell])
    giver = build.rooms.get(build.owner(cell))
    in_use = cell in build.claims.used and cell not in passage.ends
    if (
        taker.vault
        or taker.secret
        or in_use
        or cell in build.claims.walled
        or cell in build.widths.lanes
    ):
        return False
    if any(cell in ground for ground in build.terrain.values()) or build.things_at(cell):
        return False
    if giver and (
        not giver.ordinary
        or giver.vault
        or cell in build.claims.stairs
        or any(other is not passage for other in build.passages_at(cell))
        or not (giver.ground - gain).in_one_piece
    ):
        return False
    if taker.hallway:
        return len(gain.fringe(build.hallways)) == 1
    touched = build.owners(gain.fringe(build.floor)) & build.ordinary.keys()
    return touched <= {taker.id, *build.graph.neighbours([taker.id])}
