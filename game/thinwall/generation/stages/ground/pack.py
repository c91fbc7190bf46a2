"""The `pack` layout: the map filled with rooms, wall to wall."""

from collections.abc import Iterator
from math import isqrt
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.build import Build
from thinwall.generation.digging.growing import grow_shape, reach_of
from thinwall.generation.notes import Pockets
from thinwall.generation.stages.ways.holes import LARGEST_HOLLOW
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.mutable_region import MutableRegion
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step

_LEAST_ROOM = 8  # cells, for a gap that would make its neighbour too large
_GAPS_LEFT = 0.6  # the share of small gaps that stay rock, for the `holes` stage


def pack_rooms(build: Build, rng: Random) -> Iterator[Step]:
    """Fill the map with rooms, beginning each at the first cell of rock in reading order."""
    targets = build.targets
    left_alone = MutableRegion(build.claims.reserved)
    for y in range(build.box.height):
        row = build.area(Box(0, y, build.box.width, y + 1))
        while rock := row - build.floor - left_alone:
            shape = targets.pick_shape(rng)
            size = targets.pick_size(rng)
            area = build.area(Box.at(rock.first).grown(reach_of(size) + isqrt(size) // 2))
            free = area - build.floor - left_alone
            ground = _grown(build, area, free, rock.first, shape, size, rng)
            hosts = (
                sorted(build.owners(ground.fringe(build.floor)))
                if len(ground) < targets.too_small
                else []
            )
            host = min((build.rooms[id] for id in hosts), key=lambda room: room.size, default=None)
            if not host or (
                len(ground) >= _LEAST_ROOM and host.size + len(ground) > targets.most * 3 // 2
            ):
                build.add_room(ground, shape)
                yield build.step(f"Grew a {shape} of {counted(len(ground), 'cell')}")
            elif (
                len(hosts) > 1
                and rng.random() < _GAPS_LEFT
                and _can_be_left(build, ground, left_alone)
            ):
                left_alone |= ground
                build.note(Pockets).append(ground)
            else:
                build.transfer(ground, None, host)
                yield build.step(f"Gave a gap of {counted(len(ground), 'cell')} to a neighbour")


def _grown(
    build: Build, area: Region, free: Region, corner: Cell, shape: str, size: int, rng: Random
) -> Region:
    """Return the cells for a room at `corner` or further in; or if neither fits, the gap there."""
    wanted = grow_shape(build, area, free, corner, shape, size, rng) | area.among([corner])
    gap = (wanted & free).piece(corner)
    enough = (
        min(build.targets.too_small, max(4, len(wanted) * 2 // 3))
        if wanted - free
        else build.targets.too_small
    )
    if len(gap) >= enough or len(free := free.piece(corner)) < 2 * enough:
        return gap
    near = free.within(Box.at(corner).grown(isqrt(size) // 2 + 1))
    origin = free.deepest(near, 0, isqrt(size) // 3 + 1).first
    ground = (grow_shape(build, area, free, origin, shape, size, rng) & free).piece(origin)
    return ground if len(ground) >= build.targets.too_small else gap


def _can_be_left(build: Build, gap: Region, rock: Region) -> bool:
    """Tell whether a small gap can stay rock. It must lie inside an unbroken ring of rooms."""
    around = gap.box.grown(1)
    if not build.recipe.hollows or len(gap) > LARGEST_HOLLOW or around.within(build.box) != around:
        return False
    area = build.area(around)
    ring = area.near(area & gap) - gap
    return not ring & rock and ring.in_one_piece
