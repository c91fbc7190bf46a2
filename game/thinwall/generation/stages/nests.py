"""Carve nests and pillars out of the middle of rooms.

From outside, a shut nest looks like a pillar of rock. Pillars come in the same shapes and sizes,
so that a lump of rock on a map gives nothing away.
"""

from collections.abc import Iterator
from random import Random

from thinwall.cavern.room import Room
from thinwall.cavern.steps import Step
from thinwall.generation.draft import Draft
from thinwall.generation.growing import roomiest, shaped
from thinwall.geometry.patch import Patch

_SMALLEST, _LARGEST = 4, 13
_TRIES = 4


def carve_nests(draft: Draft, rng: Random) -> Iterator[Step]:
    for host, shape, ground in _carvings(draft, draft.recipe.nests, rng):
        draft.add_nest(ground, shape, host)
        door = rng.choice(ground.edges_to(host.ground))
        draft.open(door.b, door.a, "secret")
        yield draft.step(f"Hid a nest of {len(ground)} cells inside a {host.shape}")


def raise_pillars(draft: Draft, rng: Random) -> Iterator[Step]:
    for host, _, ground in _carvings(draft, draft.recipe.pillars, rng):
        draft.petrify(host, ground)
        yield draft.step(f"Left a pillar of {len(ground)} cells standing")


def _carvings(draft: Draft, share: float, rng: Random) -> Iterator[tuple[Room, str, Patch]]:
    """Something to carve out of `share` of the rooms. The lair keeps its floor clear."""
    hosts = [room for room in draft.ordinary_rooms() if room.role != "lair"]
    wanted = int(len(hosts) * share + rng.random())
    for host in rng.sample(hosts, min(len(hosts), 4 * wanted)):
        if not wanted:
            return
        shape = draft.brief.pick_shape(rng)
        if ground := _carving(draft, host, shape, rng):
            yield host, shape, ground
            wanted -= 1


def _carving(draft: Draft, host: Room, shape: str, rng: Random) -> Patch | None:
    frame = draft.frame(host.ground.box)
    whole = frame.read(host.ground)
    free = frame.inner(whole) & ~frame.read(draft.closed)
    largest = min(_LARGEST + host.size // 100, host.size - draft.brief.too_small)
    if largest < _SMALLEST or not (places := roomiest(frame, free, free, 0, 1)):
        return None
    for _ in range(_TRIES):
        origin = frame.pick(places, rng)
        size = rng.randint((_SMALLEST + largest) // 2, largest)
        wanted = shaped(draft, frame, free, origin, shape, size, rng)
        if wanted & ~free:
            continue
        mask = frame.piece(wanted, origin)
        rest = whole ^ mask
        if mask.bit_count() >= _SMALLEST and frame.piece(rest, rest & -rest) == rest:
            return frame.patch(mask)
    return None
