"""Small holes of rock left among the rooms: some become hollows, and pinholes are smoothed away."""

from collections.abc import Iterator
from random import Random

from thinwall.cavern.steps import Step
from thinwall.common.wording import counted
from thinwall.generation.draft import Draft
from thinwall.geometry.region import Region

LARGEST_HOLLOW = 18

_MARGIN = 6  # a hole is looked for this far from a room's box
_ROOMS_A_STEP = 500


def use_holes(draft: Draft, rng: Random) -> Iterator[Step]:
    left_alone = Region()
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
                left_alone |= hole


def make_hollow(draft: Draft, hole: Region, rng: Random) -> Step:
    """Make a secret room of a hole that has only ordinary rooms around it."""
    door = rng.choice(hole.edges_to(draft.floor))
    draft.add_room(hole, "hollow", "secret")
    draft.open(door.b, door.a, "secret")
    return draft.step(f"Hid a hollow of {counted(len(hole), 'cell')} between the rooms")


def _all_touch(draft: Draft, ids: list[int]) -> bool:
    """Filling a hole must not make new neighbours, which would be a shortcut in a chain."""
    return draft.touching[ids[0]] >= set(ids[1:])


def _holes_beside(draft: Draft, ground: Region, known: Region) -> list[Region]:
    area = draft.area(ground.box.grown(_MARGIN))
    rock = area - draft.floor - known
    enclosed = rock - rock.piece(area - area.inner())
    beside = enclosed.beside(area & ground)
    return [hole for hole in enclosed.pieces() if hole & beside and len(hole) <= LARGEST_HOLLOW]
