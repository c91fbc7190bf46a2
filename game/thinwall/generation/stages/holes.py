"""Small holes of rock left among the rooms: some become hollows, and pinholes are smoothed away."""

from collections.abc import Iterator
from random import Random

from thinwall.cavern.steps import Step
from thinwall.common.wording import counted
from thinwall.generation.draft import Draft
from thinwall.geometry.patch import Patch

LARGEST_HOLLOW = 18

_MARGIN = 6  # a hole is looked for this far from a room's box
_ROOMS_A_STEP = 500


def use_holes(draft: Draft, rng: Random) -> Iterator[Step]:
    if draft.recipe.layout == "pack":
        return
    left_alone = Patch()
    for number, room in enumerate(draft.ordinary_rooms(), 1):
        if number % _ROOMS_A_STEP == 0:
            yield draft.step(f"Looked for holes around {number} rooms")
        if not any(id < room.id for id in draft.touching[room.id]):
            continue  # it takes two rooms to close a hole, and the later of them looks for it
        for hole in _holes_beside(draft, room.ground, left_alone):
            around = sorted(draft.borders(hole))
            if not draft.touching.keys() >= set(around):
                continue
            if len(around) > 1 and len(hole) > 1 and rng.random() < draft.recipe.hollows:
                yield make_hollow(draft, hole, rng)
            elif len(hole) == 1 and draft.recipe.smoothing and _all_touch(draft, around):
                draft.extend(draft.rooms[around[0]], hole)
                yield draft.step("Smoothed away a pinhole")
            else:
                left_alone.add(hole)


def make_hollow(draft: Draft, hole: Patch, rng: Random) -> Step:
    """Make a secret room of a hole that has only ordinary rooms around it."""
    door = rng.choice(hole.edges_to(draft.floor))
    draft.add_room(hole, "hollow", "secret")
    draft.open(door.b, door.a, "secret")
    return draft.step(f"Hid a hollow of {counted(len(hole), 'cell')} between the rooms")


def _all_touch(draft: Draft, ids: list[int]) -> bool:
    """Filling a hole must not make new neighbours, which would be a shortcut in a chain."""
    return draft.touching[ids[0]] >= set(ids[1:])


def _holes_beside(draft: Draft, ground: Patch, known: Patch) -> list[Patch]:
    frame = draft.frame(ground.box.grown(_MARGIN))
    rock = frame.all & ~frame.read(draft.floor) & ~frame.read(known)
    enclosed = rock & ~frame.piece(rock, frame.all & ~frame.inner(frame.all))
    beside = frame.spread(frame.read(ground))
    return [
        frame.patch(hole)
        for hole in frame.pieces(enclosed)
        if hole & beside and hole.bit_count() <= LARGEST_HOLLOW
    ]
