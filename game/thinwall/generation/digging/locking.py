"""Putting a lock on passages, and its key or lever in a room."""

from collections.abc import Iterable
from random import Random

from thinwall.generation.digging.joining import SHORT
from thinwall.generation.draft import Draft
from thinwall.geometry.grid import Cell
from thinwall.level.model.kinds import LEVER_COLOURS, LOCK_COLOURS
from thinwall.level.model.passage import PassageKind
from thinwall.level.model.room import Room


def spare_keys(draft: Draft) -> list[str]:
    return [name for name in LOCK_COLOURS if name not in draft.locks]


def key_name(draft: Draft, rng: Random) -> str:
    return rng.choice(spare_keys(draft))


def lever_name(draft: Draft) -> str:
    levers = len(draft.locks) - sum(name in draft.locks for name in LOCK_COLOURS)
    rounds, number = divmod(levers, len(LEVER_COLOURS))
    return list(LEVER_COLOURS)[number] + (f" {rounds + 1}" if rounds else "")


def lock(draft: Draft, numbers: Iterable[int], name: str, kind: PassageKind) -> None:
    """Make these passages locked doors, or arches with a portcullis. Gates stay gates."""
    for number in numbers:
        passage = draft.passages[number]
        draft.alter(number, lock=name, kind=passage.kind if passage.traits.leaps else kind)
        spare_a_door(draft, number)


def can_shut(draft: Draft, number: int) -> bool:
    """Whether a passage could be given a door. A short hallway has only one."""
    others = (draft.passages[other] for other in _other_ends(draft, number))
    return not any(way.traits.secret or (way.traits.shuts and way.lock) for way in others)


def spare_a_door(draft: Draft, number: int) -> None:
    """This passage now shuts. If it ends a short hallway, the other end needs no door."""
    for other in _other_ends(draft, number):
        if draft.passages[other].kind == "door" and not draft.passages[other].lock:
            draft.alter(other, kind="arch")


def _other_ends(draft: Draft, number: int) -> list[int]:
    rooms = (draft.rooms[draft.owner(cell)] for cell in draft.passages[number].ends)
    short = (room for room in rooms if room.hallway and room.size <= SHORT)
    return [other for room in short for other in draft.links[room.id] if other != number]


def free_cell(draft: Draft, room: Room) -> Cell:
    """The plain cell nearest to a room's middle. It must have one."""
    return (draft.rooms[room.id].ground - draft.used).centre
