"""Place the start and the exit, far apart by walking distance."""

from collections import deque
from collections.abc import Iterator
from random import Random

from thinwall.cavern import moves
from thinwall.cavern.room import Room
from thinwall.cavern.steps import Step
from thinwall.generation.draft import Draft
from thinwall.geometry.search import along, flood

_CELLS_A_STEP = 50_000  # on a large map, the measuring is reported in parts


def place_ends(draft: Draft, rng: Random) -> Iterator[Step]:
    lair = next((room for room in draft.rooms.values() if room.lair), None)
    first = _remotest(draft, lair or rng.choice(draft.ordinary_rooms()))
    start = first.centre
    if start in draft.closed:
        start = (first.ground - draft.closed or first.ground).first

    # A secret room is a dead end, so no distance outside one depends on its door being open.
    rings: list[moves.Ring] = []
    measured = 0
    for ring in moves.rings(draft.layout(), [start]):
        rings.append(ring)
        measured += len(ring)
        if measured > _CELLS_A_STEP:
            measured = 0
            yield draft.step(f"Measured every walk of up to {len(rings)} steps")

    allowed = {lair.id} if lair else draft.touching.keys()
    distance, exit = next(
        (distance, cell)
        for distance in reversed(range(len(rings)))
        for cell in rings[distance]
        if draft.owner(cell) in allowed and cell not in draft.closed
    )
    # Stairs look better in the open, if the middle of that room is nearly as far.
    centre = draft.rooms[draft.owner(exit)].centre
    nearest = 1 if lair else distance * 4 // 5 + 1
    for nearer in range(nearest, distance):
        if centre in rings[nearer] and centre not in draft.closed:
            distance, exit = nearer, centre
            break
    yield draft.step(f"Measured a walk of {distance} steps for the exit")
    draft.place_ends(start, exit)


def _remotest(draft: Draft, room: Room) -> Room:
    """The ordinary room that is the most passages away from `room`."""
    rings = (ring & draft.touching.keys() for ring in flood({room.id}, along(draft.links)))
    return draft.rooms[min(deque(filter(None, rings), maxlen=1)[0])]
