"""Small holes of rock left among the rooms: some become hollows, and pinholes are smoothed away."""

from collections.abc import Iterator
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.draft import Draft
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step

LARGEST_HOLLOW = 18

_BLOCK, _MARGIN = 64, 6  # holes are looked for block by block, and may stick out this far


def find_holes(draft: Draft, rng: Random) -> Iterator[Step]:
    for block in draft.box.in_blocks(_BLOCK).cells():
        draft.pockets += _holes_in(draft, Box.at(block).times(_BLOCK))
    yield from ()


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


def _holes_in(draft: Draft, block: Box) -> list[Region]:
    area = draft.area(block.grown(_MARGIN))
    rock = area - draft.floor
    outer = area - area.inner() | rock.inner().inner()  # no hole is 5 cells thick
    holes = (rock - rock.piece(outer | area & draft.used)).pieces()
    return [hole for hole in holes if len(hole) <= LARGEST_HOLLOW and block.holds(hole.first)]
