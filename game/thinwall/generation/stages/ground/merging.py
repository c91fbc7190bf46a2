"""Join suites by growing more rooms between them, until all rooms touch."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.digging.growing import reach_of, shaped
from thinwall.generation.digging.joining import Networks
from thinwall.generation.digging.routes import Goals, nearest_route
from thinwall.generation.draft import Draft
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step


def merge_suites(draft: Draft, rng: Random) -> Iterator[Step]:
    """Each new room is grown around the route between two suites, so it touches both."""
    networks = Networks(draft, draft.suites())
    for suite in networks.smallest_in_turn():
        if (
            not (route := nearest_route(draft, suite, Goals(shunned=draft.reserved), rng))
            or Region(route.path) & draft.reserved
        ):
            return
        shape, size = draft.targets.pick_shape(rng), max(4, draft.targets.pick_size(rng) // 2)
        area = draft.area(Region(route.path).box.grown(reach_of(size)))
        free, spine = area - draft.floor - draft.rim, area.among(route.path)
        origin = route.path[len(route.path) // 2]
        wanted = shaped(draft, area, free, origin, shape, size, rng) | area.near(spine)
        ground = (wanted & free | spine).piece(origin)
        if len(ground) < draft.targets.too_small // 4 + 4 or (
            draft.targets.rooms and draft.filled()
        ):
            # No space for a room: the gap is closed by the room on one side of it.
            room = draft.rooms[draft.owner(route.a)]
            draft.transfer(ground, None, room)
            yield draft.step("Widened a room until it touched another suite")
        else:
            room = draft.add_room(ground, shape)
            yield draft.step(f"Grew a {shape} of {room.size} cells between two suites")
        networks.merge([room.id, *draft.touching[room.id]])
        yield draft.step(networks.caption)
