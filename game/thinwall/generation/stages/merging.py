"""Join suites by growing more rooms between them, until all rooms touch."""

from collections.abc import Iterator
from random import Random

from thinwall.cavern.steps import Step
from thinwall.generation.draft import Draft
from thinwall.generation.growing import reach_of, shaped
from thinwall.generation.joining import Networks
from thinwall.generation.routes import nearest_route
from thinwall.geometry.patch import Patch


def merge_suites(draft: Draft, rng: Random) -> Iterator[Step]:
    """Each new room is grown around the route between two suites, so it touches both."""
    if draft.recipe.join != "rooms":
        return
    networks = Networks(draft, draft.suites())
    for suite in networks.smallest_in_turn():
        if not (route := nearest_route(draft, suite, draft.floor, rng)):
            return
        shape, size = draft.brief.pick_shape(rng), max(4, draft.brief.pick_size(rng) // 2)
        path = Patch.of(route.path)
        frame = draft.frame(path.box.grown(reach_of(size)))
        rock = frame.all & ~frame.read(draft.floor)
        free = rock & ~frame.read(draft.rim)
        origin = frame.bit(route.path[len(route.path) // 2])
        spine = frame.read(path)
        wanted = shaped(draft, frame, free, origin, shape, size, rng) | frame.swell(spine)
        mask = frame.piece(wanted & free | spine, origin)
        if mask.bit_count() < draft.brief.too_small // 4 + 4:
            # No space for a room: the gap is closed by the room on one side of it.
            room = draft.rooms[draft.owner(route.a)]
            draft.extend(room, frame.patch(mask))
            yield draft.step("Widened a room until it touched another suite")
        else:
            room = draft.add_room(frame.patch(mask), shape)
            yield draft.step(f"Grew a {shape} of {room.size} cells between two suites")
        networks.merge([room.id, *draft.touching[room.id]])
        yield draft.step(networks.caption)
