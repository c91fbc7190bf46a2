"""The names that locks are given, and how a lock of any name looks."""

from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple
from zlib import crc32

from thinwall.common.frozen import FrozenMap
from thinwall.system.resources import table

LOCK_COLOURS: FrozenMap[str, str] = FrozenMap(table("kinds")["locks"])
LEVER_COLOURS: FrozenMap[str, str] = FrozenMap(table("kinds")["levers"])
CHAMBER_COLOURS: FrozenMap[str, str] = FrozenMap(table("kinds")["chambers"])


class LockLook(NamedTuple):
    material: str
    """The first word of its name: "iron" for "iron 2"."""
    emblem: str
    """The one of `LOCK_COLOURS` whose shape its key and its padlock have."""
    colour: str


@lru_cache(maxsize=1024)
def look_of(lock: str) -> LockLook:
    """Return how a lock looks. One whose material we do not know borrows another's look."""
    material = lock.partition(" ")[0]
    borrowed = list(LOCK_COLOURS)[crc32(lock.encode()) % len(LOCK_COLOURS)]
    emblem = material if material in LOCK_COLOURS else borrowed
    colour = LEVER_COLOURS.get(material) or CHAMBER_COLOURS.get(material) or LOCK_COLOURS[emblem]
    return LockLook(material, emblem, colour)


def unused_lock(names: Iterable[str], in_use: Container[str | None]) -> str:
    """Return the first of the names that is free. If none is, they go round again: "iron 2"."""
    rounds = (f"{name} {number}" for number in count(2) for name in names)
    return next(name for name in chain(names, rounds) if name not in in_use)
