"""Join suites by growing more rooms between them, until all rooms touch."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.growing import grow_shape, reach_of
from thinwall.generation.digging.joining import Networks
from thinwall.generation.digging.route import Goals
from thinwall.generation.digging.routes import narrow_route, nearest_route
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step


def grow_rooms_between_suites(build: Build, rng: Random) -> Iterator[Step]:
    """Join suites by growing a room in each gap, or widening one. Stop at a gap with no route."""
    networks = Networks(build, build.suites())
    for suite in networks.smallest_in_turn():
        goals = Goals(shunned=build.claims.reserved)
        route = nearest_route(build, suite, goals, rng, find=narrow_route)
        if not route or route.ground & build.claims.reserved:
            return
        shape = build.targets.pick_shape(rng)
        size = max(4, build.targets.pick_size(rng) // 2)
        area = build.area(Region(route.path).box.grown(reach_of(size)))
        free = area - build.floor - build.claims.rim
        spine = area.among(route.path)
        origin = route.path[len(route.path) // 2]
        wanted = grow_shape(build, area, free, origin, shape, size, rng) | area.near(spine)
        ground = (wanted & free | spine).piece(origin)
        if len(ground) < build.targets.too_small // 4 + 4 or (
            build.targets.rooms and build.filled()
        ):
            # No space for a room: the gap is closed by the room on one side of it.
            room = build.rooms[build.owner(route.a)]
            build.transfer(ground, None, room)
            yield build.step("Widened a room until it touched another suite")
        else:
            room = build.add_room(ground, shape)
            yield build.step(f"Grew a {shape} of {room.size} cells between two suites")
        networks.merge([room.id, *build.ordinary_beside(room.id)])
        yield build.step(networks.caption)
