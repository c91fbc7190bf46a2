"""Dig a few more hallways, so that there is more than one way round."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from thinwall.generation.digging.joining import dig
from thinwall.generation.digging.routes import Goals, find_route, nearest_route
from thinwall.generation.draft import Draft
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.geometry.search import flood, groups, reach
from thinwall.level.editing.steps import Step

# A loop is worth digging only to a room that is now more than this many passages away.
_TOO_NEAR = 3


def close_loops(draft: Draft, rng: Random) -> Iterator[Step]:
    rooms, wanted = draft.ordinary_rooms(), draft.how_many(draft.recipe.loops, rng)
    if wanted and draft.recipe.join == "hallways" and (step := _round_the_exit(draft, rng)):
        yield step
        wanted -= 1
    rng.shuffle(rooms)
    rooms.sort(key=lambda room: len(draft.links[room.id]))  # dead ends gain the most
    limit = draft.targets.span + 2 * draft.targets.spacing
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


def _round_the_exit(draft: Draft, rng: Random) -> Step | None:
    """Rooms that lie only beyond the exit could hold no key, and nobody would need to see them."""
    start, exit = draft.owner(draft.targets.start), draft.owner(draft.targets.exit)

    def onward(ring: set[int]) -> set[int]:
        return draft.neighbours(ring) - {exit}

    before = reach({start}, onward)
    beyond = max(groups(draft.touching.keys() - before - {exit}, onward), key=len, default=[])
    if len(draft.touching.keys() & beyond) < max(2, len(draft.touching) // 5):
        return None
    source, goals = (Region.union(draft.rooms[id].ground for id in ids) for ids in (beyond, before))
    route = nearest_route(draft, source, Goals(goals), rng)
    return dig(draft, route, rng, ", to pass the exit by")[0] if route else None


def _has_space(draft: Draft, cell: Cell) -> bool:
    """Whether the room at `cell` could take a gate, and still have floor to spare."""
    return len(draft.rooms[draft.owner(cell)].ground - draft.closed) > 2
