"""Putting a lock on passages, and its key or lever in a room."""

from collections.abc import Iterable

from thinwall.generation.build import Build
from thinwall.generation.digging.joining import SHORT
from thinwall.generation.digging.lanes import roomy_floor
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.model.locks import LEVER_COLOURS, LOCK_COLOURS, unused_lock
from thinwall.level.model.passage import PassageKind
from thinwall.level.model.room import Room


def spare_keys(build: Build) -> list[str]:
    """Return the lock colours that no key or lever has yet."""
    return [name for name in LOCK_COLOURS if name not in build.openers]


def lever_name(build: Build) -> str:
    """Return a name for a new lever's lock that is not in use."""
    return unused_lock(LEVER_COLOURS, build.openers)


def lock(build: Build, ids: Iterable[int], name: str, kind: PassageKind) -> None:
    """Make these passages locked doors, or arches with a portcullis. Gates stay gates."""
    for id in ids:
        passage = build.passages[id]
        build.alter(id, lock=name, kind=passage.kind if passage.traits.leaps else kind)
        spare_a_door(build, id)


def can_shut(build: Build, id: int) -> bool:
    """Tell whether a passage could be given a door. A short hallway may have only one."""
    others = (build.passages[other] for other in _passages_across_short_hallway(build, id))
    return not any(way.traits.secret or (way.traits.shuts and way.lock) for way in others)


def spare_a_door(build: Build, id: int) -> None:
    """Turn an unlocked door into an arch, if it is across a short hallway from passage `id`."""
    for other in _passages_across_short_hallway(build, id):
        if build.passages[other].kind == "door" and not build.passages[other].lock:
            build.alter(other, kind="arch")


def _passages_across_short_hallway(build: Build, id: int) -> list[int]:
    """Return the ids of the other passages of any short hallway that the passage `id` opens on."""
    rooms = (build.rooms[build.owner(cell)] for cell in build.passages[id].ends)
    short = (room for room in rooms if room.hallway and room.size <= SHORT)
    return [way.id for room in short for way in build.graph.ways_from(room.id) if way.id != id]


def key_place(build: Build, room: Room) -> Cell | None:
    """Return an empty cell that the room's vault draws with a key or a lever, or None."""
    cells = room.ground & build.claims.key_places if room.vault else ()
    return next((cell for cell in cells if not build.things_at(cell)), None)


def free_cell(build: Build, room: Room) -> Cell:
    """Return the unused cell nearest a room's middle, within a wide body's reach if possible."""
    # The room must have an unused cell.
    room = build.rooms[room.id]
    free = room.ground - build.claims.used
    if build.widths.hubs:
        roomy = roomy_floor(build, room) - build.claims.doorways - build.claims.stairs
        free = free & roomy or Region(it for it in roomy if not build.things_at(it)) or free
    return free.centre
