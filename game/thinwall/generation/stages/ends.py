"""Place the start and the exit, far apart by walking distance."""

from collections import deque
from collections.abc import Iterator
from random import Random

from thinwall.cavern.room import Room
from thinwall.cavern.steps import Step
from thinwall.generation.draft import Draft
from thinwall.geometry.search import along, flood

_CELLS_A_STEP = 50_000  # on a large map, the measuring is reported in parts


def place_ends(draft: Draft, rng: Random) -> Iterator[Step]:
    layout, grid = draft.layout(), draft.grid
    lair = next((room for room in layout.rooms if room.role == "lair"), None)
    first = _remotest(draft, lair or rng.choice(draft.ordinary_rooms()))
    start = first.centre
    if start in draft.closed:
        start = next(iter(first.ground - draft.closed or first.ground))

    # A secret room is a dead end, so no distance outside one depends on its door being open.
    rings: list[tuple[int, ...]] = []
    measured = 0
    for ring in flood({grid.index(start)}, layout.ahead):
        rings.append(tuple(ring))
        measured += len(ring)
        if measured > _CELLS_A_STEP:
            measured = 0
            yield draft.step(f"Measured every walk of up to {len(rings)} steps")

    allowed = {lair.id} if lair else draft.touching.keys()
    distance, index = next(
        (distance, index)
        for distance in reversed(range(len(rings)))
        for index in sorted(rings[distance])
        if layout.owners[index] in allowed and grid.cell(index) not in draft.closed
    )
    # Stairs look better in the open, if the middle of that room is nearly as far.
    centre = draft.rooms[layout.owners[index]].centre
    nearest = 1 if lair else distance * 4 // 5 + 1
    for nearer in range(nearest, distance):
        if grid.index(centre) in rings[nearer] and centre not in draft.closed:
            distance, index = nearer, grid.index(centre)
            break
    draft.ends = start, grid.cell(index)
    yield draft.step(f"Measured a walk of {distance} steps for the exit")


def _remotest(draft: Draft, room: Room) -> Room:
    """The ordinary room that is the most passages away from `room`."""
    rings = (ring & draft.touching.keys() for ring in flood({room.id}, along(draft.links)))
    return draft.rooms[min(deque(filter(None, rings), maxlen=1)[0])]
