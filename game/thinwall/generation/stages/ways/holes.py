"""Small holes of rock left among the rooms: some become hollows, and pinholes are smoothed away."""

from collections.abc import Iterator
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.build import Build
from thinwall.generation.notes import Pockets
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import ROCK

LARGEST_HOLLOW = 18

_BLOCK, _MARGIN = 64, 6  # holes are looked for block by block, and may stick out this far


def note_small_rock_pockets(build: Build, rng: Random) -> Iterator[Step]:
    for block in build.box.in_blocks(_BLOCK).cells():
        build.note(Pockets).extend(_rock_pockets_in(build, Box.at(block).times(_BLOCK)))
    yield from ()


def use_holes(build: Build, rng: Random) -> Iterator[Step]:
    """Turn some pockets of rock into secret hollows, and give pinholes to a room beside them."""
    pockets = build.note(Pockets)
    holes = pockets.copy()
    pockets.clear()
    for hole in holes:
        if build.owners(hole) != {ROCK}:  # a wide doorway has taken it
            continue
        around = sorted(build.owners(hole.fringe(build.floor)))
        area = build.area(hole.box.grown(1))
        surroundings = area.near(area & hole)
        if (
            surroundings & build.open_terrain
            or surroundings & build.claims.reserved
            or not build.ordinary.keys() >= set(around)
        ):
            if not (hole & build.open_terrain):
                pockets.append(hole)
        elif (
            len(around) > 1
            and len(hole) > 1
            and rng.random() < build.recipe.hollows
            and (door := build.clear_place(hole.edges_to(build.floor), rng))
        ):
            build.add_room(hole, "hollow", "secret")
            build.open(door.b, door.a, "secret")
            yield build.step(f"Hid a hollow of {counted(len(hole), 'cell')} between the rooms")
        elif len(hole) == 1 and build.recipe.smoothing and around and _all_touch(build, around):
            build.transfer(hole, None, build.rooms[around[0]])
            yield build.step("Smoothed away a pinhole")
        else:
            pockets.append(hole)


def _all_touch(build: Build, ids: list[int]) -> bool:
    """Tell whether the first room touches the rest. A new neighbour would cut across a chain."""
    return build.ordinary_beside(ids[0]) >= set(ids[1:])


def _rock_pockets_in(build: Build, block: Box) -> list[Region]:
    area = build.area(block.grown(_MARGIN))
    rock = area - build.floor
    outer = area - area.inner() | rock.inner().inner()  # no hole is 5 cells thick
    holes = (rock - rock.piece(outer | area & build.claims.used)).pieces()
    return [hole for hole in holes if len(hole) <= LARGEST_HOLLOW and block.holds(hole.first)]
