"""Names and descriptions, put together from assets/words/rooms.toml. They say only what is so."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any

from thinwall.common.wording import capitalised
from thinwall.level.model.locks import look_of
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.level.words.naming import Namer
from thinwall.system.resources import table

_TRIES = 3  # for a sentence that the level does not have yet


def sort_of(room: Room) -> str:
    """Return the room's sort in the word tables: its role, its shape, or "wide_hallway"."""
    if room.hallway and room.ground.fitting(2):
        return "wide_hallway"
    sort = room.role if room.role != "room" else room.shape
    return sort if sort in table("words/rooms")["rooms"] else "rectangle"


def sizes_of(room: Room) -> list[str]:
    """Return the adjectives that are true of the room's size."""
    limits, words = _size_limits_and_words()
    return words[bisect_left(limits, room.size)]


@cache
def _size_limits_and_words() -> tuple[list[int], list[list[str]]]:
    sizes = table("words/rooms")["sizes"]
    return list(map(int, sizes)), list(sizes.values())


@cache
def _feature_sort_keys() -> dict[str, int]:
    return {name: -about["rank"] for name, about in table("words/rooms")["features"].items()}


class Writer:
    """A writer of one level's words, which repeats itself only when it runs out of others."""

    def __init__(self, theme: str, rng: Random, place: str = "") -> None:
        self._words = table("words/rooms")
        self._random = rng.random
        self._theme = self._words["themes"].get(theme) or self._words["themes"]["caverns"]
        self._namer = Namer(rng, place)
        self._details: dict[str, list[str]] = {}
        self._said: set[str] = set()

    def reserve(self, names: Iterable[str]) -> None:
        self._namer.reserve(names)

    def title(self, terrain: Sequence[str]) -> str:
        adjectives = [it for name in terrain for it in self._feature(name).get("adjectives", ())]
        adjective = self._pick([*adjectives, *self._theme["adjectives"]])
        return f"The {adjective} {self._pick(self._theme['places'])}"

    def adjective(self) -> str:
        """Pick an adjective for a title that claims nothing about the terrain."""
        return self._pick(self._theme["adjectives"])

    def is_a_place(self, word: str) -> bool:
        return word in self._theme["places"]

    def name_for(self, room: Room) -> str:
        return self._namer.name(room)[0]

    def room(
        self, room: Room, terrain: Sequence[str], things: Sequence[Thing], is_ours: bool = False
    ) -> tuple[str, str]:
        """Return a name and a description for a room, building on any that it has.

        A vault's own words tell of its furniture. If it `is_ours`, it also gets a detail.
        """
        name, detail = (room.name, "") if room.name else self._namer.name(room)
        told = self._told(terrain, things, drawn=bool(room.vault), described=bool(room.description))
        first = room.description or self.first_sentence(room, detail)
        if room.description and is_ours:
            first += f" {capitalised(self._deal_detail('built'))}."
        return name, self._followed(first, told, things, {})

    def first_sentence(self, room: Room, detail: str = "") -> str:
        sort = self._words["rooms"][sort_of(room)]
        sizes = sizes_of(room)
        for _ in range(2 * _TRIES):
            own = detail or self._deal_detail(sort["details"])
            size = self._pick(sizes)
            sentence = self._pick(sort["sentences"]).format(
                size=size, detail=own, air=self._word_for_blank("air")
            )
            if sentence not in self._said:
                break
        self._said.add(sentence)
        return sentence

    def with_contents(
        self,
        first: str,
        terrain: Sequence[str],
        things: Sequence[Thing],
        drawn: bool,
        keeping: Mapping[str, str],
    ) -> str:
        """Return `first` followed by the room's contents, reusing true clauses from `keeping`."""
        return self._followed(first, self._told(terrain, things, drawn, drawn), things, keeping)

    def _deal_detail(self, sort: str) -> str:
        left = self._details[sort] = self._details.get(sort) or list(self._words["details"][sort])
        return left.pop(int(self._random() * len(left)))

    def _told(
        self, terrain: Sequence[str], things: Sequence[Thing], drawn: bool, described: bool
    ) -> list[str]:
        """Return the two features that matter most, except any that a vault's words cover."""
        if not (terrain or things):
            return []
        kinds = [thing.traits.name for thing in things if not drawn or thing.opens]
        present = dict.fromkeys((*kinds, *(() if described else terrain)))
        ranks = _feature_sort_keys()
        return sorted(filter(ranks.__contains__, present), key=ranks.__getitem__)[:2]

    def _followed(
        self, first: str, told: Sequence[str], things: Sequence[Thing], keeping: Mapping[str, str]
    ) -> str:
        """Return `first` followed by a clause on each feature in `told`."""
        if not told:
            return first
        kinds = [thing.kind for thing in things]
        locks = {it.kind: it.opens for it in things}
        for _ in range(_TRIES):
            clauses = (
                self._clause(it, kinds.count(it), locks.get(it), keeping.get(it)) for it in told
            )
            if (rest := ", and ".join(clauses)) not in self._said:
                self._said.add(rest)
                return f"{first} {capitalised(rest)}."
        # These clauses have already been a sentence, so they run on from the first one instead.
        return f"{first[:-1]}; {rest}." if first.endswith(".") else f"{first} {capitalised(rest)}."

    def _clause(self, name: str, count: int, lock: str | None, kept: str | None) -> str:
        about = self._feature(name)
        numbers = self._words["numbers"]
        clauses = about["many"] if count > 1 else about["one"]
        blanks = {
            "count": numbers[min(count, len(numbers) - 1)],
            "lock": look_of(lock or "").material,
        }
        worn = self._words["any"]["worn"] if kept else ()
        if kept and any(it.format(worn=word, **blanks) == kept for it in clauses for word in worn):
            return kept
        return self._pick(clauses).format(worn=self._word_for_blank("worn"), **blanks)

    def _word_for_blank(self, name: str) -> str:
        return self._pick(self._words["any"][name])

    def _feature(self, name: str) -> dict[str, Any]:
        about: dict[str, Any] = self._words["features"].get(name, {})
        return about

    def _pick(self, words: Sequence[str]) -> str:
        return words[int(self._random() * len(words))]
