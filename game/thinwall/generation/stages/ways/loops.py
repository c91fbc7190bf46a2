"""Dig a few more hallways, so that there is more than one way round."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.joining import dig, open_gate
from thinwall.generation.digging.route import Goals
from thinwall.generation.digging.routes import find_route, narrow_route, nearest_route
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.geometry.search import flood, groups, reach
from thinwall.level.editing.steps import Step

# A loop is worth digging only to a room that is now more than this many passages away.
_TOO_NEAR = 3


def add_ways_to_make_loops(build: Build, rng: Random) -> Iterator[Step]:
    """Dig hallways or open gates between rooms that are far apart on foot, dead ends first."""
    rooms = build.ordinary_rooms()
    wanted = build.how_many(build.recipe.loops, rng)
    if wanted and build.recipe.join == "hallways" and (step := _round_the_exit(build, rng)):
        yield step
        wanted -= 1
    rng.shuffle(rooms)
    rooms.sort(key=lambda room: len(build.graph.ways_from(room.id)))  # dead ends gain the most
    limit = build.targets.span + 2 * build.targets.spacing
    find = narrow_route if build.recipe.join == "gates" else find_route
    for room in rooms:
        if not wanted:
            return
        rings = islice(flood({room.id}, build.graph.neighbours), _TOO_NEAR + 1)
        near = Region.union(build.rooms[id].ground for ring in rings for id in ring)
        if not (route := find(build, build.rooms[room.id].ground, Goals(shunned=near), limit, rng)):
            continue
        if build.recipe.join != "gates":
            yield dig(build, route, rng, " to close a loop")[0]
            wanted -= 1
        elif _room_has_space_for_gate(build, route.a) and _room_has_space_for_gate(build, route.b):
            open_gate(build, route.a, route.b, rng)
            yield build.step("Opened a gate to close a loop")
            wanted -= 1


def _round_the_exit(build: Build, rng: Random) -> Step | None:
    """Dig a hallway past the exit's room if many rooms lie beyond it. Return the step, or None."""
    # Rooms that lie only beyond the exit could hold no key, and nobody would need to see them.
    start, exit = build.owner(build.targets.start), build.owner(build.targets.exit)

    def onward(ring: set[int]) -> set[int]:
        return build.graph.neighbours(ring) - {exit}

    before = reach({start}, onward)
    beyond = max(groups(build.ordinary.keys() - before - {exit}, onward), key=len, default=[])
    if len(build.ordinary.keys() & beyond) < max(2, len(build.ordinary) // 5):
        return None
    source, goals = (Region.union(build.rooms[id].ground for id in ids) for ids in (beyond, before))
    route = nearest_route(build, source, Goals(goals), rng)
    return dig(build, route, rng, ", to pass the exit by")[0] if route else None


def _room_has_space_for_gate(build: Build, cell: Cell) -> bool:
    return len(build.rooms[build.owner(cell)].ground - build.claims.closed) > 2
