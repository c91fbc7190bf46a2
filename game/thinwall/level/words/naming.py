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
    """Choose which of `places` a level was built as. The choice is the same on every depth."""
    choices = places_called_for(hints, places) or places
    return choices[crc32(first_seed.encode()) % len(choices)]


def places_called_for(hints: str, places: Sequence[str]) -> list[str]:
    """Return those of `places` that a word of `hints`, such as a plan's title, calls for."""
    words = set(re.findall(r"\w+", hints.lower()))
    ours = table("words/names")["places"]
    return [it for it in places if words & {it, *ours.get(it, {}).get("fits", ())}]


def share_of_depth(first_seed: str, depth: int) -> slice:
    """Return a depth's third of any list, so that nothing repeats through three depths."""
    return slice((crc32(first_seed.encode()) // 97 + depth) % 3, None, 3)


class Namer:
    """A source of room names that gives no name twice."""

    def __init__(self, rng: Random, place: str = "", share: slice = slice(None)) -> None:
        """Draw on the list named `place`, or on `share` of a place's rooms, and then on others."""
        names = table("words/names")
        self._random, self._share = rng.random, share
        whole_list: dict[str, str] = names["lists"].get(place, {})
        self._details = whole_list or names["places"].get(place, {}).get("rooms", {})
        self._given: set[str] = set()
        self._left = {
            "own": list(whole_list) or list(self._details)[share],
            **{sort: names[sort][share] for sort in ("general", "secret", "lair")},
            "hallway": list(_hallway_names()),
        }
        self._more: dict[str, Iterator[str]] = {}

    def reserve(self, names: Iterable[str]) -> None:
        """Mark these names as given, so that they are not dealt out."""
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
        more = self._more.setdefault(sort, _endless_spare_names(sort, self._share))
        name = next(it for it in more if it not in self._given)
        self._given.add(name)
        return name, ""


def _endless_spare_names(sort: str, share: slice) -> Iterator[str]:
    names = table("words/names")
    listed = _hallway_names() if sort == "hallway" else names[sort]
    plain = [it for it in listed if it[0] not in "+-"]
    yield from map(" ".join, product(names["qualifiers"][share], plain))
    yield from (f"{name} {number}" for number in count(2) for name in plain)


@cache
def _hallway_names() -> list[str]:
    names = table("words/names")
    return list(map(" ".join, product(names["walkers"], names["hallway"])))
