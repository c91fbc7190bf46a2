"""Give every two rooms that touch their one passage, and keep passages from lying side by side."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.build import Build
from thinwall.geometry.grid import Cell, Edge
from thinwall.level.editing.steps import Step


def open_passages(build: Build, rng: Random) -> Iterator[Step]:
    for room in build.ordinary_rooms():
        unjoined = sorted(build.ordinary_beside(room.id) - build.graph.neighbours([room.id]))
        for id in unjoined:
            edges = room.ground.edges_to(build.rooms[id].ground)
            build.open_doorway(*(build.clear_place(edges, rng) or edges[0]), rng)
        if unjoined:
            yield build.step(f"Opened {counted(len(unjoined), 'passage')} between touching rooms")


def part_passages(build: Build, rng: Random) -> Iterator[Step]:
    """Move passages that share a jamb to another place on their border, if there is one."""
    moved = True
    while moved:
        moved = False
        for id in _crowded(build):
            passage = build.passages[id]
            here, there = (build.rooms[build.owner(cell)] for cell in passage.ends)
            corners = Edge(*passage.ends).ends
            if all(len(build.passages_at_corner(corner)) == 1 for corner in corners) or any(
                room.hallway or room.vault for room in (here, there)
            ):
                continue
            if edge := build.clear_place(here.ground.edges_to(there.ground), rng, passage):
                build.move(id, edge)
                moved = True
                yield build.step("Moved a passage clear of another")
    build.settled = True
    yield build.step(f"Settled {counted(len(build.passages), 'passage')}")


def _crowded(build: Build) -> list[int]:
    """The ids of the doorways that share a jamb."""
    jambs: dict[Cell, list[int]] = defaultdict(list)
    for id, passage in build.passages.items():
        if not passage.traits.leaps:
            for corner in Edge(passage.a, passage.b).ends:
                jambs[corner].append(id)
    return sorted({id for ids in jambs.values() if len(ids) > 1 for id in ids})
