"""Carve nests and pillars out of the middle of rooms.

From outside, a shut nest looks like a pillar of rock. Pillars come in the same shapes and sizes,
so that a lump of rock on a map gives nothing away.
"""

from collections.abc import Iterator
from random import Random

from thinwall.generation.digging.growing import shaped
from thinwall.generation.draft import Draft
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room

_SMALLEST, _LARGEST = 4, 13
_TRIES = 4


def carve_nests(draft: Draft, rng: Random) -> Iterator[Step]:
    for host, shape, ground in _carvings(draft, draft.recipe.nests, rng):
        draft.add_room(ground, shape, "secret", giver=host, host=host.id)
        door = rng.choice(ground.edges_to(host.ground))
        draft.open(door.b, door.a, "secret")
        yield draft.step(f"Hid a nest of {len(ground)} cells inside a {host.shape}")


def raise_pillars(draft: Draft, rng: Random) -> Iterator[Step]:
    for host, _, ground in _carvings(draft, draft.recipe.pillars, rng):
        draft.transfer(ground, host, None)
        draft.pockets.append(ground)
        yield draft.step(f"Left a pillar of {len(ground)} cells standing")


def _carvings(draft: Draft, share: float, rng: Random) -> Iterator[tuple[Room, str, Region]]:
    """Something to carve out of `share` of the rooms. The lair keeps its floor clear."""
    hosts = [room for room in draft.grown_rooms() if not room.lair]
    wanted = int(len(hosts) * share + rng.random())
    for host in rng.sample(hosts, min(len(hosts), 4 * wanted)):
        if not wanted:
            return
        shape = draft.targets.pick_shape(rng)
        if ground := _carving(draft, host, shape, rng):
            yield host, shape, ground
            wanted -= 1


def _carving(draft: Draft, host: Room, shape: str, rng: Random) -> Region | None:
    area = draft.area(host.ground.box)
    whole = area & host.ground
    free = whole.inner() - whole.near(whole & draft.used)
    largest = min(_LARGEST + host.size // 100, host.size - draft.targets.too_small * 2 // 3)
    if largest < _SMALLEST or not (places := free.deepest(free, 0, 1)):
        return None
    for _ in range(_TRIES):
        origin = places.pick(rng)
        size = rng.randint((_SMALLEST + largest) // 2, largest)
        wanted = shaped(draft, area, free, origin, shape, size, rng)
        if wanted - free:
            continue
        carved = wanted.piece(origin)
        if len(carved) >= _SMALLEST and (whole - carved).in_one_piece:
            return carved
    return None
