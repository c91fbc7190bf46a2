"""Putting a lock on passages, and its key or lever in a room."""

from collections.abc import Iterable
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.joining import SHORT
from thinwall.generation.digging.lanes import roomy_floor
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.model.locks import LEVER_COLOURS, LOCK_COLOURS, unused_lock
from thinwall.level.model.passage import PassageKind
from thinwall.level.model.room import Room


def spare_keys(build: Build) -> list[str]:
    return [name for name in LOCK_COLOURS if name not in build.openers]


def key_name(build: Build, rng: Random) -> str:
    return rng.choice(spare_keys(build))


def lever_name(build: Build) -> str:
    return unused_lock(LEVER_COLOURS, build.openers)


def lock(build: Build, ids: Iterable[int], name: str, kind: PassageKind) -> None:
    """Make these passages locked doors, or arches with a portcullis. Gates stay gates."""
    for id in ids:
        passage = build.passages[id]
        build.alter(id, lock=name, kind=passage.kind if passage.traits.leaps else kind)
        spare_a_door(build, id)


def can_shut(build: Build, id: int) -> bool:
    """Whether a passage could be given a door. A short hallway has only one."""
    others = (build.passages[other] for other in _other_ends(build, id))
    return not any(way.traits.secret or (way.traits.shuts and way.lock) for way in others)


def spare_a_door(build: Build, id: int) -> None:
    """This passage now shuts. If it ends a short hallway, the other end needs no door."""
    for other in _other_ends(build, id):
        if build.passages[other].kind == "door" and not build.passages[other].lock:
            build.alter(other, kind="arch")


def _other_ends(build: Build, id: int) -> list[int]:
    rooms = (build.rooms[build.owner(cell)] for cell in build.passages[id].ends)
    short = (room for room in rooms if room.hallway and room.size <= SHORT)
    return [way.id for room in short for way in build.graph.ways_from(room.id) if way.id != id]


def key_place(build: Build, room: Room) -> Cell | None:
    """A cell where a vault's drawing has a key or a lever, and nothing lies yet."""
    cells = room.ground & build.claims.key_places if room.vault else ()
    return next((cell for cell in cells if not build.things_at(cell)), None)


def free_cell(build: Build, room: Room) -> Cell:
    """The plain cell nearest to a room's middle, where a body can get if any. It must have one."""
    room = build.rooms[room.id]
    free = room.ground - build.claims.used
    if build.widths.hubs:
        roomy = roomy_floor(build, room) - build.claims.doorways - build.claims.stairs
        free = free & roomy or Region(it for it in roomy if not build.things_at(it)) or free
    return free.centre
