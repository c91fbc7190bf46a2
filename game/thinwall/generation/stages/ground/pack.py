"""The `pack` layout: the map filled with rooms, wall to wall."""

from collections.abc import Iterator
from math import isqrt
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.digging.growing import reach_of, shaped
from thinwall.generation.draft import Draft
from thinwall.generation.stages.ways.holes import LARGEST_HOLLOW
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.mutable_region import MutableRegion
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step

_LEAST_ROOM = 8  # cells, for a gap that would make its neighbour too large
_GAPS_LEFT = 0.6  # the share of small gaps that stay rock, for the `holes` stage


def pack_rooms(draft: Draft, rng: Random) -> Iterator[Step]:
    """Each room begins at the first cell of rock in reading order, for as long as there is one."""
    targets, left_alone = draft.targets, MutableRegion(draft.reserved)
    for y in range(draft.box.height):
        row = draft.area(Box(0, y, draft.box.width, y + 1))
        while rock := row - draft.floor - left_alone:
            shape, size = targets.pick_shape(rng), targets.pick_size(rng)
            area = draft.area(Box.at(rock.first).grown(reach_of(size) + isqrt(size) // 2))
            free = area - draft.floor - left_alone
            ground = _grown(draft, area, free, rock.first, shape, size, rng)
            hosts = (
                sorted(draft.owners(ground.fringe(draft.floor)))
                if len(ground) < targets.too_small
                else []
            )
            host = min((draft.rooms[id] for id in hosts), key=lambda room: room.size, default=None)
            if not host or (
                len(ground) >= _LEAST_ROOM and host.size + len(ground) > targets.most * 3 // 2
            ):
                draft.add_room(ground, shape)
                yield draft.step(f"Grew a {shape} of {counted(len(ground), 'cell')}")
            elif (
                len(hosts) > 1
                and rng.random() < _GAPS_LEFT
                and _can_be_left(draft, ground, left_alone)
            ):
                left_alone |= ground
                draft.pockets.append(ground)
            else:
                draft.transfer(ground, None, host)
                yield draft.step(f"Gave a gap of {counted(len(ground), 'cell')} to a neighbour")


def _grown(
    draft: Draft, area: Region, free: Region, corner: Cell, shape: str, size: int, rng: Random
) -> Region:
    """A room that begins in the corner; or for a shape that does not nestle there, further in.

    If neither is large enough, the gap in the corner.
    """
    wanted = shaped(draft, area, free, corner, shape, size, rng) | area.among([corner])
    gap = (wanted & free).piece(corner)
    enough = (
        min(draft.targets.too_small, max(4, len(wanted) * 2 // 3))
        if wanted - free
        else draft.targets.too_small
    )
    if len(gap) >= enough or len(free := free.piece(corner)) < 2 * enough:
        return gap
    near = free.within(Box.at(corner).grown(isqrt(size) // 2 + 1))
    origin = free.deepest(near, 0, isqrt(size) // 3 + 1).first
    ground = (shaped(draft, area, free, origin, shape, size, rng) & free).piece(origin)
    return ground if len(ground) >= draft.targets.too_small else gap


def _can_be_left(draft: Draft, gap: Region, rock: Region) -> bool:
    """It needs an unbroken ring of rooms around it, or it could cut some of them off."""
    around = gap.box.grown(1)
    if not draft.recipe.hollows or len(gap) > LARGEST_HOLLOW or around.within(draft.box) != around:
        return False
    ring = (area := draft.area(around)).near(area & gap) - gap
    return not ring & rock and ring.in_one_piece
