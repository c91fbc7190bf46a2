"""See that there are as many rooms, or as much floor, as was asked for."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from random import Random

from thinwall.cavern.room import Room
from thinwall.cavern.steps import Step
from thinwall.common.wording import counted
from thinwall.generation.draft import Draft
from thinwall.generation.growing import room_beside
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region

# Ever smaller rooms, ever closer to the others: shares of the usual size and spacing.
_SQUEEZES = (1, 0.5), (0.8, 0.3), (0.8, 0), (0.5, 0), (0.3, 0)
_MOST_ROUNDS = 12
_CLOSE_ENOUGH = 0.03  # of the map


def fill_out(draft: Draft, rng: Random) -> Iterator[Step]:
    brief = draft.brief
    if draft.recipe.layout != "pack":
        yield from _add_rooms(draft, rng)
    if brief.rooms:
        yield from _split_largest(draft)
        yield from _merge_smallest(draft)
    rooms, area = len(draft.touching), draft.box.width * draft.box.height
    if draft.recipe.rooms not in (0, rooms):
        draft.shortfalls.append(f"The map has {counted(rooms, 'room')}, not {draft.recipe.rooms}.")
    elif (
        not brief.rooms
        and draft.recipe.layout != "pack"
        and _missing(draft) > 2 * _CLOSE_ENOUGH * area + brief.least
    ):
        share = draft.floor_cells / area
        draft.shortfalls.append(
            f"The density is {share:.2f}, not {draft.recipe.density:g}: no more rooms fit."
        )


def _missing(draft: Draft) -> int:
    return draft.brief.floor_wanted - draft.floor_cells


def _add_rooms(draft: Draft, rng: Random) -> Iterator[Step]:
    brief, slack = draft.brief, _CLOSE_ENOUGH * draft.box.width * draft.box.height

    def done() -> bool:
        return draft.filled() or (not brief.rooms and _missing(draft) <= slack)

    for size, spacing in _SQUEEZES:
        anchors = draft.grown_rooms()
        for _ in range(_MOST_ROUNDS):
            if done():
                return
            rng.shuffle(anchors)
            fruitful: list[Room] = []
            for anchor in anchors:
                if done():
                    return
                alone = draft.recipe.layout == "chain"
                suite = [
                    draft.rooms[id]
                    for id in (anchor.id, *sorted(() if alone else draft.touching[anchor.id]))
                ]
                cells, gap = (
                    max(4, int(brief.pick_size(rng) * size)),
                    max(int(brief.spacing * spacing), alone * bool(spacing)),
                )
                if room := (yield from room_beside(draft, suite[0], suite, cells, gap, rng, size)):
                    fruitful += anchor, room
            anchors = fruitful


def _split_largest(draft: Draft) -> Iterator[Step]:
    queue = [(room.lair, -room.size, room.id) for room in draft.grown_rooms()]
    heapify(queue)
    while queue and len(draft.touching) < draft.brief.rooms:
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
                return whole - rest if draft.brief.exit in rest else rest
    return None


def _merge_smallest(draft: Draft) -> Iterator[Step]:
    queue = [(room.size, room.id) for room in draft.grown_rooms() if not room.lair]
    heapify(queue)
    while queue and len(draft.touching) > draft.brief.rooms:
        size, id = heappop(queue)
        room = draft.rooms[id]
        if room.size != size:
            heappush(queue, (room.size, id))
        elif others := [draft.rooms[other] for other in sorted(draft.touching[id])]:
            draft.remove_room(room, taker=min(others, key=lambda other: other.size))
            yield draft.step("Knocked two rooms into one")
