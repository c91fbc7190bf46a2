"""See that there are as many rooms, or as much floor, as was asked for."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import product
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.digging.growing import room_beside
from thinwall.generation.draft import Draft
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


def fill_out(draft: Draft, rng: Random) -> Iterator[Step]:
    targets = draft.targets
    if draft.recipe.layout != "pack":
        yield from _add_rooms(draft, rng)
        yield from _widen_rooms(draft, rng)
    if targets.rooms:
        yield from _split_largest(draft)
        yield from _add_closets(draft, rng)
        yield from _merge_smallest(draft)
    rooms, area = len(draft.touching), draft.box.width * draft.box.height
    if draft.recipe.rooms not in (0, rooms):
        draft.shortfalls.append(f"The map has {counted(rooms, 'room')}, not {draft.recipe.rooms}.")
    elif (
        not targets.rooms
        and draft.recipe.layout != "pack"
        and _missing(draft) > _TOO_FAR_SHORT * area + targets.least
    ):
        share = draft.floor_cells / area
        draft.shortfalls.append(
            f"The density is {share:.2f}, not {draft.recipe.density:g}: no more rooms fit."
        )


def _missing(draft: Draft) -> int:
    return draft.targets.floor_wanted - draft.floor_cells


def _enough(draft: Draft) -> bool:
    floor, rock = draft.floor_cells, draft.box.width * draft.box.height - draft.floor_cells
    to_come = (_HALLWAYS * rock - _SOLIDS * floor) * (draft.recipe.join == "hallways")
    return draft.filled() or (not draft.targets.rooms and _missing(draft) <= to_come)


def _add_rooms(draft: Draft, rng: Random) -> Iterator[Step]:
    targets = draft.targets
    for size, spacing in _SQUEEZES:
        anchors = draft.grown_rooms()
        for _ in range(_MOST_ROUNDS):
            if _enough(draft):
                return
            rng.shuffle(anchors)
            fruitful: list[Room] = []
            for anchor in anchors:
                if _enough(draft):
                    return
                alone = draft.recipe.layout == "chain"
                suite = [
                    draft.rooms[id]
                    for id in (anchor.id, *sorted(() if alone else draft.touching[anchor.id]))
                ]
                cells, gap = (
                    max(4, int(targets.pick_size(rng) * size)),
                    max(int(targets.spacing * spacing), alone * bool(spacing)),
                )
                if room := (yield from room_beside(draft, suite[0], suite, cells, gap, rng, size)):
                    fruitful += anchor, room
            anchors = fruitful


def _widen_rooms(draft: Draft, rng: Random) -> Iterator[Step]:
    """Where no new room fits, the old ones take the rock round them."""
    rooms = [] if draft.targets.rooms or _enough(draft) else draft.grown_rooms()
    for id in [room.id for room in rng.sample(rooms, len(rooms))] * _MOST_WIDENING:
        if _enough(draft):
            return
        room = draft.rooms[id]
        area = draft.area(room.ground.box.grown(1))
        own = area & room.ground
        if (
            gain := (area.near(own) - draft.floor - draft.rim - draft.wide_open | own).piece(own)
            - own
        ):
            draft.transfer(gain, None, room)
            yield draft.step("Widened a room")


def _split_largest(draft: Draft) -> Iterator[Step]:
    queue = [(room.lair, -room.size, room.id) for room in draft.grown_rooms()]
    heapify(queue)
    while queue and len(draft.touching) < draft.targets.rooms:
        room = draft.rooms[heappop(queue)[-1]]
        if half := _half_of(draft, room):
            new = draft.add_room(half, room.shape, giver=room)
            for part in (new, draft.rooms[room.id]):
                heappush(queue, (part.lair, -part.size, part.id))
            yield draft.step("Walled a room in two")


def _half_of(draft: Draft, room: Room) -> Region | None:
    """About half of a room, which leaves the rest in one piece, and a lair its stairs."""
    left, top, right, bottom = box = room.ground.box
    whole = draft.area(box) & room.ground
    x, y = (left + right) // 2, (top + bottom) // 2
    for side in sorted(
        (Box(left, top, x, bottom), Box(left, top, right, y)),
        key=lambda side: abs(side.width - side.height),
    ):
        if part := max(whole.within(side).pieces(), key=len, default=None):
            rest = max((whole - part).pieces(), key=len)
            if min(len(rest), len(whole - rest)) >= 4:
                return whole - rest if draft.targets.exit in rest else rest
    return None


def _add_closets(draft: Draft, rng: Random) -> Iterator[Step]:
    """The last resort, for rooms too small to split: rooms of 2 by 2, wherever there is rock."""
    if draft.filled():
        return
    corners = list(product(range(1, draft.box.width - 2, 2), range(1, draft.box.height - 2, 2)))
    for x, y in rng.sample(corners, len(corners)):
        closet = draft.area(Box(x, y, x + 2, y + 2))
        if not draft.filled() and not any(
            closet & taken for taken in (draft.floor, draft.used, draft.reserved)
        ):
            draft.add_room(closet, "rectangle")
            yield draft.step("Fitted in a closet")


def _merge_smallest(draft: Draft) -> Iterator[Step]:
    queue = [(room.size, room.id) for room in draft.grown_rooms() if not room.lair]
    heapify(queue)
    while queue and len(draft.touching) > draft.targets.rooms:
        size, id = heappop(queue)
        room = draft.rooms[id]
        if room.size != size:
            heappush(queue, (room.size, id))
        elif others := [draft.rooms[other] for other in sorted(draft.touching[id])]:
            draft.remove_room(room, taker=min(others, key=lambda other: other.size))
            yield draft.step("Knocked two rooms into one")
    for room in sorted(draft.grown_rooms(), key=lambda room: room.size):  # they touch no other
        if len(draft.touching) > draft.targets.rooms and not room.ground & draft.used:
            draft.remove_room(room)
            yield draft.step("Filled in a room")
