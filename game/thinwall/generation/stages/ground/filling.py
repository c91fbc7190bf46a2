"""See that there are as many rooms, or as much floor, as was asked for."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import product
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.build import Build
from thinwall.generation.chambers.notes import Chambers
from thinwall.generation.digging.growing import room_beside
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room

# Ever smaller rooms, ever closer to the others: shares of the usual size and spacing.
_SQUEEZES = (1, 0.5), (0.8, 0.3), (0.8, 0), (0.5, 0), (0.3, 0)
_MOST_ROUNDS, _MOST_WIDENING = 12, 3
_HALLWAYS = 0.05  # the share of the rock that is still to be dug
_SOLIDS = 0.03  # the share of the floor that pillars and furniture will take
_TOO_FAR_SHORT = 0.06  # a share of the map


def meet_room_count_or_density(build: Build, rng: Random) -> Iterator[Step]:
    """Add, widen, split or merge rooms to meet the targets, and note a shortfall if that fails."""
    targets = build.targets
    if build.recipe.layout != "pack":
        yield from _squeeze_in_more_rooms(build, rng)
        yield from _widen_rooms_for_more_floor(build, rng)
    if targets.rooms:
        yield from _split_largest_rooms(build)
        yield from _add_2x2_rooms_as_last_resort(build, rng)
        yield from _merge_surplus_rooms(build)
    rooms = len(build.ordinary)
    area = build.box.width * build.box.height
    in_all = rooms + len(build.note(Chambers).rooms)
    if build.recipe.rooms not in (0, in_all):
        build.shortfalls.append(f"The map has {counted(in_all, 'room')}, not {build.recipe.rooms}.")
    elif (
        not targets.rooms
        and build.recipe.layout != "pack"
        and _floor_missing(build) > _TOO_FAR_SHORT * area + targets.least
    ):
        share = build.floor_cells / area
        build.shortfalls.append(
            f"The density is {share:.2f}, not {build.recipe.density:g}: no more rooms fit."
        )


def _floor_missing(build: Build) -> int:
    return build.targets.floor_wanted - build.floor_cells


def _has_enough_floor(build: Build) -> bool:
    """Tell whether the targets are met, or will be once the hallways to come are dug."""
    floor = build.floor_cells
    rock = build.box.width * build.box.height - build.floor_cells
    to_come = _HALLWAYS * rock - _SOLIDS * floor if build.recipe.join == "hallways" else 0
    return build.filled() or (not build.targets.rooms and _floor_missing(build) <= to_come)


def _squeeze_in_more_rooms(build: Build, rng: Random) -> Iterator[Step]:
    """Grow rooms beside the others, ever smaller and closer, until there is enough floor."""
    targets = build.targets
    for size, spacing in _SQUEEZES:
        anchors = build.grown_rooms()
        for _ in range(_MOST_ROUNDS):
            if _has_enough_floor(build):
                return
            rng.shuffle(anchors)
            fruitful: list[Room] = []
            for anchor in anchors:
                if _has_enough_floor(build):
                    return
                suite = [build.rooms[anchor.id]]
                gap = int(targets.spacing * spacing)
                if build.recipe.layout != "chain":
                    suite += [build.rooms[id] for id in sorted(build.ordinary_beside(anchor.id))]
                elif spacing:
                    gap = max(gap, 1)
                cells = max(4, int(targets.pick_size(rng) * size))
                if room := (yield from room_beside(build, suite[0], suite, cells, gap, rng, size)):
                    fruitful += anchor, room
            anchors = fruitful


def _widen_rooms_for_more_floor(build: Build, rng: Random) -> Iterator[Step]:
    """Widen rooms by a cell at a time until there is enough floor, unless a room count is set."""
    rooms = [] if build.targets.rooms or _has_enough_floor(build) else build.grown_rooms()
    for id in [room.id for room in rng.sample(rooms, len(rooms))] * _MOST_WIDENING:
        if _has_enough_floor(build):
            return
        room = build.rooms[id]
        area = build.area(room.ground.box.grown(1))
        own = area & room.ground
        rock = area.near(own) - build.floor - build.claims.rim - build.open_terrain
        if gain := (rock | own).piece(own) - own:
            build.transfer(gain, None, room)
            yield build.step("Widened a room")


def _split_largest_rooms(build: Build) -> Iterator[Step]:
    """Halve the largest rooms, the lair last, until there are as many as wanted or none splits."""
    queue = [(room.lair, -room.size, room.id) for room in build.grown_rooms()]
    heapify(queue)
    while queue and len(build.ordinary) < build.targets.rooms:
        room = build.rooms[heappop(queue)[-1]]
        if half := _half_of(build, room):
            new = build.add_room(half, room.shape, giver=room)
            for part in (new, build.rooms[room.id]):
                heappush(queue, (part.lair, -part.size, part.id))
            yield build.step("Walled a room in two")


def _half_of(build: Build, room: Room) -> Region | None:
    """Return about half of a room, without the exit, that leaves the rest in one piece; or None."""
    left, top, right, bottom = box = room.ground.box
    whole = build.area(box) & room.ground
    x, y = (left + right) // 2, (top + bottom) // 2
    for side in sorted(
        (Box(left, top, x, bottom), Box(left, top, right, y)),
        key=lambda side: abs(side.width - side.height),
    ):
        if part := max(whole.within(side).pieces(), key=len, default=None):
            rest = max((whole - part).pieces(), key=len)
            if min(len(rest), len(whole - rest)) >= 4:
                return whole - rest if build.targets.exit in rest else rest
    return None


def _add_2x2_rooms_as_last_resort(build: Build, rng: Random) -> Iterator[Step]:
    if build.filled():
        return
    corners = list(product(range(1, build.box.width - 2, 2), range(1, build.box.height - 2, 2)))
    for x, y in rng.sample(corners, len(corners)):
        closet = build.area(Box(x, y, x + 2, y + 2))
        if not build.filled() and not any(
            closet & taken for taken in (build.floor, build.claims.used, build.claims.reserved)
        ):
            build.add_room(closet, "rectangle")
            yield build.step("Fitted in a closet")


def _merge_surplus_rooms(build: Build) -> Iterator[Step]:
    """Merge the smallest rooms into neighbours, then fill in unused ones, down to the count."""
    queue = [(room.size, room.id) for room in build.grown_rooms() if not room.lair]
    heapify(queue)
    while queue and len(build.ordinary) > build.targets.rooms:
        size, id = heappop(queue)
        room = build.rooms[id]
        if room.size != size:
            heappush(queue, (room.size, id))
        elif others := [build.rooms[other] for other in sorted(build.ordinary_beside(id))]:
            build.remove_room(room, taker=min(others, key=lambda other: other.size))
            yield build.step("Knocked two rooms into one")
    for room in sorted(build.grown_rooms(), key=lambda room: room.size):  # they touch no other
        if len(build.ordinary) > build.targets.rooms and not room.ground & build.claims.used:
            build.remove_room(room)
            yield build.step("Filled in a room")
