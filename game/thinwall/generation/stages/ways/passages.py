"""Give every two rooms that touch their one passage."""

from collections.abc import Iterator
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.build import Build
from thinwall.geometry.grid import Edge
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step


def open_passages(build: Build, rng: Random) -> Iterator[Step]:
    for room in build.ordinary_rooms():
        unjoined = sorted(build.ordinary_beside(room.id) - build.graph.neighbours([room.id]))
        for id in unjoined:
            if not (edges := build.rooms[room.id].ground.edges_to(build.rooms[id].ground)):
                continue
            if (edge := build.clear_place(edges, rng)) or not _draw_apart(build, edges):
                build.open_doorway(*(edge or edges[0]), rng)
        if unjoined:
            yield build.step(f"Opened {counted(len(unjoined), 'passage')} between touching rooms")


def _draw_apart(build: Build, border: list[Edge]) -> bool:
    """Rooms that meet only on one edge, right beside a passage, are better not touching."""
    for cell in border[0] if len(border) == 1 else ():
        room, tip = build.rooms[build.owner(cell)], Region([cell])
        taken = cell in build.notes.doorways or cell in build.notes.stairs or room.vault
        if not taken and room.size > build.targets.too_small and (room.ground - tip).in_one_piece:
            build.strip(tip)
            build.transfer(tip, room, None)
            return True
    return False
