"""Carve nests and pillars out of the middle of rooms.

From outside, a shut nest looks like a pillar of rock. Pillars come in the same shapes and sizes,
so that a lump of rock on a map gives nothing away.
"""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.growing import grow_shape
from thinwall.generation.notes import Pockets
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room

_SMALLEST, _LARGEST = 4, 13
_TRIES = 4


def carve_secret_nests(build: Build, rng: Random) -> Iterator[Step]:
    for host, shape, ground in _carvings(build, build.recipe.nests, rng):
        build.add_room(ground, shape, "secret", giver=host, host=host.id)
        door = rng.choice(ground.edges_to(host.ground))
        build.open(door.b, door.a, "secret")
        yield build.step(f"Hid a nest of {len(ground)} cells inside a {host.shape}")


def carve_rock_pillars(build: Build, rng: Random) -> Iterator[Step]:
    for host, _, ground in _carvings(build, build.recipe.pillars, rng):
        build.transfer(ground, host, None)
        build.note(Pockets).append(ground)
        yield build.step(f"Left a pillar of {len(ground)} cells standing")


def _carvings(build: Build, share: float, rng: Random) -> Iterator[tuple[Room, str, Region]]:
    """Yield a host, a shape and the cells to carve, for `share` of the rooms but not the lair."""
    hosts = [room for room in build.grown_rooms() if not room.lair]
    wanted = int(len(hosts) * share + rng.random())
    for host in rng.sample(hosts, min(len(hosts), 4 * wanted)):
        if not wanted:
            return
        shape = build.targets.pick_shape(rng)
        if ground := _cells_to_carve(build, host, shape, rng):
            yield host, shape, ground
            wanted -= 1


def _cells_to_carve(build: Build, host: Room, shape: str, rng: Random) -> Region | None:
    """Return a random shape inside `host` whose loss leaves it in one piece, or None."""
    area = build.area(host.ground.box)
    whole = area & host.ground
    free = whole.inner() - whole.near(whole & build.claims.used) - build.widths.lanes
    largest = min(_LARGEST + host.size // 100, host.size - build.targets.too_small * 2 // 3)
    if largest < _SMALLEST or not (places := free.deepest(free, 0, 1)):
        return None
    for _ in range(_TRIES):
        origin = places.pick(rng)
        size = rng.randint((_SMALLEST + largest) // 2, largest)
        wanted = grow_shape(build, area, free, origin, shape, size, rng)
        if wanted - free:
            continue
        carved = wanted.piece(origin)
        if len(carved) >= _SMALLEST and (whole - carved).in_one_piece:
            return carved
    return None
