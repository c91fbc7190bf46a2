"""Give every two rooms that touch their one passage."""

from collections.abc import Iterator
from random import Random

from thinwall.cavern.steps import Step
from thinwall.common.wording import counted
from thinwall.generation.draft import Draft


def open_passages(draft: Draft, rng: Random) -> Iterator[Step]:
    for room in draft.ordinary_rooms():
        unjoined = sorted(draft.touching[room.id] - draft.links[room.id])
        for id in unjoined:
            edge = rng.choice(room.ground.edges_to(draft.rooms[id].ground))
            draft.open_doorway(edge.a, edge.b, rng)
        if unjoined:
            yield draft.step(f"Opened {counted(len(unjoined), 'passage')} between touching rooms")
