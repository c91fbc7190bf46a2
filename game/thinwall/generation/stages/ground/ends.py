"""Grow the rooms that hold the exit and the start, whose cells are settled beforehand."""

from collections.abc import Iterator
from math import isqrt
from random import Random

from thinwall.generation.digging.growing import reach_of, shaped
from thinwall.generation.draft import Draft
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Role

_TRIES = 6
_KEPT_FOR_THE_OTHER = 3  # cells round stairs whose room is still to be grown
LAIR_CLEARING = 2  # cells round a lair's stairs, for its circle


def grow_ends(draft: Draft, rng: Random) -> Iterator[Step]:
    targets = draft.targets
    role: Role = "lair" if draft.recipe.layout == "chain" else "room"
    ends = [("exit", targets.exit, role), ("start", targets.start, "room")]
    for name, cell, role in ends:
        if draft.owner(cell):  # a vault has it
            continue
        shape, ground = _room_round(draft, cell, role, rng)
        if targets.rooms == 1 and draft.touching:
            (only,) = draft.ordinary_rooms()
            draft.transfer((ground | _gallery(draft, rng)) - draft.floor, None, only)
            yield draft.step("Stretched the only room as far as the start")
        else:
            draft.add_room(ground, shape, role)
            yield draft.step(f"Grew a {shape} of {len(ground)} cells round the {name}")


def _room_round(draft: Draft, cell: Cell, role: Role, rng: Random) -> tuple[str, Region]:
    """A whole shape with the stairs in the open, if one fits. Otherwise what there is of one."""
    targets, lair = draft.targets, role == "lair"
    size = (
        targets.most * (5 if draft.box.width * draft.box.height > 24 * targets.most else 3) // 2
        if lair
        else targets.pick_size(rng)
    )
    area = draft.area(Box.at(cell).grown(reach_of(size) + isqrt(size) // 2))
    here = area.among([cell])
    waiting = area.near((area & draft.stairs) - here - draft.floor, _KEPT_FOR_THE_OTHER)
    free = area - area.near(area & draft.floor, 1) - (waiting - area.near(here, 1)) - draft.rim
    free |= here
    clearing = free.near(here, 1) | free.within(Box.at(cell).grown(LAIR_CLEARING * lair))
    for attempt in range(_TRIES):
        shape, span = targets.pick_shape(rng), isqrt(size)
        near = free.within(Box.at(cell).grown(span // (5 if lair else 3)))
        origin = free.deepest(near, 0, span // 2 + 1).pick(rng)
        wanted = shaped(draft, area, free, origin, shape, size, rng)
        ground = (wanted & free | clearing).piece(cell)
        whole = not wanted - free and (attempt > 2 or not clearing - wanted)
        if whole and len(ground) >= min(targets.too_small_for(shape), size * 2 // 3):
            break
        size = max(4, size * 9 // 10)
    return shape, ground


def _gallery(draft: Draft, rng: Random) -> Region:
    area = draft.area(draft.box)
    start, exit = (area.among([cell]) for cell in (draft.targets.start, draft.targets.exit))
    path = area.among(area.path(start, exit, len(area), rng))
    return (area.near(path, 2) - draft.rim | path | area & draft.stairs).piece(draft.targets.start)
