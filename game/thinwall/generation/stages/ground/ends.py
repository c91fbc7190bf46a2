"""Grow the rooms that hold the exit and the start, whose cells are settled beforehand."""

from collections.abc import Iterator
from math import isqrt
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.growing import grow_shape, reach_of
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Role

_TRIES = 6
_KEPT_FOR_THE_OTHER = 3  # cells round stairs whose room is still to be grown
LAIR_CLEARING = 2  # cells round a lair's stairs, for its circle


def grow_rooms_at_stairs(build: Build, rng: Random) -> Iterator[Step]:
    """Grow a room round each stair that has none, or stretch the one room if only one is wanted."""
    targets = build.targets
    role: Role = "lair" if build.recipe.layout == "chain" else "room"
    ends = [("exit", targets.exit, role), ("start", targets.start, "room")]
    for name, cell, role in ends:
        if build.owner(cell):  # a vault has it
            continue
        shape, ground = _room_round(build, cell, role, rng)
        if targets.rooms == 1 and build.ordinary:
            (only,) = build.ordinary_rooms()
            build.transfer((ground | _gallery_between_stairs(build, rng)) - build.floor, None, only)
            yield build.step("Stretched the only room as far as the start")
        else:
            build.add_room(ground, shape, role)
            yield build.step(f"Grew a {shape} of {len(ground)} cells round the {name}")


def _room_round(build: Build, cell: Cell, role: Role, rng: Random) -> tuple[str, Region]:
    """Return a shape and cells for a room round the stairs at `cell`: whole if it fits, or part."""
    targets = build.targets
    lair = role == "lair"
    size = (
        targets.most * (5 if build.box.width * build.box.height > 24 * targets.most else 3) // 2
        if lair
        else targets.pick_size(rng)
    )
    area = build.area(Box.at(cell).grown(reach_of(size) + isqrt(size) // 2))
    here = area.among([cell])
    waiting = area.near((area & build.claims.stairs) - here - build.floor, _KEPT_FOR_THE_OTHER)
    free = (
        area - area.near(area & build.floor, 1) - (waiting - area.near(here, 1)) - build.claims.rim
    )
    free |= here
    clearing = free.near(here, 1) | free.within(Box.at(cell).grown(LAIR_CLEARING if lair else 0))
    for attempt in range(_TRIES):
        shape = targets.pick_shape(rng)
        span = isqrt(size)
        near = free.within(Box.at(cell).grown(span // (5 if lair else 3)))
        origin = free.deepest(near, 0, span // 2 + 1).pick(rng)
        wanted = grow_shape(build, area, free, origin, shape, size, rng)
        ground = (wanted & free | clearing).piece(cell)
        whole = not wanted - free and (attempt > 2 or not clearing - wanted)
        if whole and len(ground) >= min(targets.too_small_for(shape), size * 2 // 3):
            break
        size = max(4, size * 9 // 10)
    return shape, ground


def _gallery_between_stairs(build: Build, rng: Random) -> Region:
    area = build.area(build.box)
    start, exit = (area.among([cell]) for cell in (build.targets.start, build.targets.exit))
    path = area.among(area.path(start, exit, len(area), rng))
    return (area.near(path, 2) - build.claims.rim | path | area & build.claims.stairs).piece(
        build.targets.start
    )
