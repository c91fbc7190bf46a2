"""Small holes of rock left among the rooms: some become hollows, and pinholes are smoothed away."""

from collections.abc import Iterator
from random import Random

from thinwall.cavern.steps import Step
from thinwall.common.wording import counted
from thinwall.generation.draft import Draft
from thinwall.geometry.region import Region

LARGEST_HOLLOW = 18

_MARGIN = 4  # a hole is looked for this far from a room's box
_ROOMS_A_STEP = 500


def find_holes(draft: Draft, rng: Random) -> Iterator[Step]:
    found = Region()
    for number, room in enumerate(draft.grown_rooms(), 1):
        if number % _ROOMS_A_STEP == 0:
            yield draft.step(f"Looked for holes around {number} rooms")
        # It takes two rooms to close a hole, and the later of them looks for it.
        if any(id < room.id for id in draft.touching[room.id]):
            for hole in _holes_beside(draft, room.ground, found):
                draft.pockets.append(hole)
                found |= hole


def use_holes(draft: Draft, rng: Random) -> Iterator[Step]:
    holes, draft.pockets = draft.pockets, []
    for hole in holes:
        around = sorted(draft.owners(hole.fringe(draft.floor)))
        area = draft.area(hole.box.grown(1))
        surroundings = area.near(area & hole)
        if (
            surroundings & draft.wide_open
            or surroundings & draft.reserved
            or not draft.touching.keys() >= set(around)
        ):
            draft.pockets += [] if hole & draft.wide_open else [hole]
        elif (
            len(around) > 1
            and len(hole) > 1
            and rng.random() < draft.recipe.hollows
            and (door := draft.clear_place(hole.edges_to(draft.floor), rng))
        ):
            draft.add_room(hole, "hollow", "secret")
            draft.open(door.b, door.a, "secret")
            yield draft.step(f"Hid a hollow of {counted(len(hole), 'cell')} between the rooms")
        elif len(hole) == 1 and draft.recipe.smoothing and around and _all_touch(draft, around):
            draft.transfer(hole, None, draft.rooms[around[0]])
            yield draft.step("Smoothed away a pinhole")
        else:
            draft.pockets.append(hole)


def _all_touch(draft: Draft, ids: list[int]) -> bool:
    """Filling a hole must not make new neighbours, which would be a shortcut in a chain."""
    return draft.touching[ids[0]] >= set(ids[1:])


def _holes_beside(draft: Draft, ground: Region, known: Region) -> list[Region]:
    area = draft.area(ground.box.grown(_MARGIN))
    rock = area - draft.floor - known
    enclosed = rock - rock.piece(area - area.inner())
    beside = enclosed.beside(area & ground)
    return [
        hole
        for hole in enclosed.pieces()
        if hole & beside and len(hole) <= LARGEST_HOLLOW and not hole & draft.used
    ]
