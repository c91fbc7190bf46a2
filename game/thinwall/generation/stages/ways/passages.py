"""Give every two rooms that touch their one passage, and keep passages from lying side by side."""

from collections.abc import Iterator
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.draft import Draft
from thinwall.level.editing.steps import Step


def open_passages(draft: Draft, rng: Random) -> Iterator[Step]:
    for room in draft.ordinary_rooms():
        unjoined = sorted(draft.touching[room.id] - draft.neighbours([room.id]))
        for id in unjoined:
            edges = room.ground.edges_to(draft.rooms[id].ground)
            draft.open_doorway(*(draft.clear_place(edges, rng) or edges[0]), rng)
        if unjoined:
            yield draft.step(f"Opened {counted(len(unjoined), 'passage')} between touching rooms")


def part_passages(draft: Draft, rng: Random) -> Iterator[Step]:
    """Where two had to share a jamb, one of them may have another place on its border."""
    moved = True
    while moved:
        moved = False
        for number in sorted(
            {n for shared in draft.jambs.values() if len(shared) > 1 for n in shared}
        ):
            passage = draft.passages[number]
            here, there = (draft.rooms[draft.owner(cell)] for cell in passage.ends)
            crowded = passage.edge and any(len(draft.jambs[end]) > 1 for end in passage.edge.ends)
            if not crowded or any(room.hallway or room.vault for room in (here, there)):
                continue
            if edge := draft.clear_place(here.ground.edges_to(there.ground), rng, number):
                draft.move(number, edge)
                moved = True
                yield draft.step("Moved a passage clear of another")
    draft.settled = True
    yield draft.step(f"Settled {counted(len(draft.passages), 'passage')}")
