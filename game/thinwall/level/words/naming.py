"""Naming rooms for what they were built for, from assets/words/names.toml."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count, product
from random import Random
from zlib import crc32

from thinwall.level.model.room import Room
from thinwall.system.resources import table

_SMALL, _LARGE = 45, 70  # cells: the most for a name with -, and the least for one with +


def place_for(first_seed: str, hints: str, places: Sequence[str]) -> str:
    """Choose which of `places` a level was built as. The choice is the same on every depth.

    A word of `hints`, such as a plan's title, may call for one.
    """
    words = set(re.findall(r"\w+", hints.lower()))
    ours = table("words/names")["places"]
    fitting = [it for it in places if words & {it, *ours.get(it, {}).get("fits", ())}]
    return (fitting or places)[crc32(first_seed.encode()) % len(fitting or places)]


class Namer:
    """A source of room names that gives no name twice."""

    def __init__(self, rng: Random, place: str = "") -> None:
        names = table("words/names")
        self._random = rng.random
        self._details: dict[str, str] = names["places"].get(place, {}).get("rooms", {})
        self._given: set[str] = set()
        self._left = {
            "own": list(self._details),
            **{sort: list(names[sort]) for sort in ("general", "secret", "lair")},
            "hallway": list(_hallway_names()),
        }
        self._more: dict[str, Iterator[str]] = {}

    def reserve(self, names: Iterable[str]) -> None:
        self._given.update(names)

    def name(self, room: Room) -> tuple[str, str]:
        """Return an unused name for a room, and the detail that goes with it or ""."""
        size = room.size
        unfit = ("-" if size > _SMALL else "") + ("+" if size < _LARGE else "")
        for sort in ("own", "general") if room.role == "room" else (room.role,):
            left = self._left[sort]
            first = int(self._random() * len(left))
            for place in range(first - len(left), first):
                if left[place][0] not in unfit and left[place].lstrip("+-") not in self._given:
                    entry = left.pop(place)
                    name = entry.lstrip("+-")
                    self._given.add(name)
                    return name, self._details.get(entry, "")
        more = self._more.setdefault(sort, _endless_spare_names(sort))
        name = next(it for it in more if it not in self._given)
        self._given.add(name)
        return name, ""


def _endless_spare_names(sort: str) -> Iterator[str]:
    names = table("words/names")
    listed = _hallway_names() if sort == "hallway" else names[sort]
    plain = [it for it in listed if it[0] not in "+-"]
    yield from map(" ".join, product(names["qualifiers"], plain))
    yield from (f"{name} {number}" for number in count(2) for name in plain)


@cache
def _hallway_names() -> list[str]:
    names = table("words/names")
    return list(map(" ".join, product(names["walkers"], names["hallway"])))


def is_from_name_tables(name: str) -> bool:
    first, _, rest = name.partition(" ")
    bare = rest if first in table("words/names")["qualifiers"] else re.sub(r" \d+$", "", name)
    return not _all_names().isdisjoint((name, bare))


@cache
def _all_names() -> set[str]:
    names = table("words/names")
    own = (name for place in names["places"].values() for name in place["rooms"])
    listed = *own, *names["general"], *names["secret"], *names["lair"], *_hallway_names()
    return {name.lstrip("+-") for name in listed}
