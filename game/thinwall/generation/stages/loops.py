"""Dig a few more hallways, so that there is more than one way round."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from thinwall.cavern.steps import Step
from thinwall.generation.draft import Draft
from thinwall.generation.joining import dig
from thinwall.generation.routes import Goals, find_route
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.geometry.search import flood

# A loop is worth digging only to a room that is now more than this many passages away.
_TOO_NEAR = 3


def close_loops(draft: Draft, rng: Random) -> Iterator[Step]:
    rooms, wanted = draft.ordinary_rooms(), draft.how_many(draft.recipe.loops, rng)
    rng.shuffle(rooms)
    rooms.sort(key=lambda room: len(draft.links[room.id]))  # dead ends gain the most
    limit = draft.brief.span + 2 * draft.brief.spacing
    for room in rooms:
        if not wanted:
            return
        rings = islice(flood({room.id}, draft.neighbours), _TOO_NEAR + 1)
        near = Region.union(draft.rooms[id].ground for ring in rings for id in ring)
        if not (
            route := find_route(draft, draft.rooms[room.id].ground, Goals(shunned=near), limit, rng)
        ):
            continue
        if draft.recipe.join != "gates":
            yield dig(draft, route, rng, " to close a loop")[0]
            wanted -= 1
        elif _has_space(draft, route.a) and _has_space(draft, route.b):
            draft.open(route.a, route.b, "gate")
            yield draft.step("Opened a gate to close a loop")
            wanted -= 1


def _has_space(draft: Draft, cell: Cell) -> bool:
    """Whether the room at `cell` could take a gate, and still have floor to spare."""
    return len(draft.rooms[draft.owner(cell)].ground - draft.closed) > 2
