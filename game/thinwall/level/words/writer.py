"""Names and descriptions, put together from assets/words/rooms.toml. They say only what is so."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from thinwall.level.model.locks import look_of
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.level.model.wording import DETAIL, SHAPE, SIZE, VAULT, Clause, Wording
from thinwall.level.words.naming import Namer
from thinwall.system.resources import table

_TRIES = 3  # for a sentence that the level does not have yet
_MANY = 11  # the least number that is not spelt out


def sort_of(room: Room) -> str:
    """Return the room's sort in the word tables: its role, its shape, or "wide_hallway"."""
    if room.hallway and room.ground.fitting(2):
        return "wide_hallway"
    sort = room.role if room.role != "room" else room.shape
    return sort if sort in table("words/rooms")["rooms"] else "rectangle"


def size_of(room: Room) -> str:
    """Return the room's size in the word tables: the most cells that such a room has."""
    limits = _size_limits()
    return str(limits[bisect_left(limits, room.size)])


@cache
def _size_limits() -> list[int]:
    return list(map(int, table("words/rooms")["sizes"]))


class RoomContents(NamedTuple):
    terrain: Sequence[str]
    """What a room has underfoot, or at its edge."""
    things: Sequence[Thing]

    def features(self, in_a_vault: bool = False) -> list[str]:
        """Return the names of the features that have words, the most important first.

        A vault's own words tell of all but its keys and levers.
        """
        kinds = [thing.traits.name for thing in self.things if thing.opens or not in_a_vault]
        ranks = _feature_sort_keys()
        present = dict.fromkeys(kinds if in_a_vault else (*kinds, *self.terrain))
        return sorted(filter(ranks.__contains__, present), key=ranks.__getitem__)

    def fact_about(self, feature: str) -> str:
        """Return how many there are of a feature, and the material of a lone key or lever."""
        alike = [thing for thing in self.things if thing.kind == feature]
        if len(alike) == 1 and alike[0].is_key:
            return f"1 {look_of(alike[0].opens or '').material}"
        return str(min(_MANY, len(alike) or int(feature in self.terrain)))


@cache
def _feature_sort_keys() -> dict[str, int]:
    return {name: -about["rank"] for name, about in table("words/rooms")["features"].items()}


class Writer:
    """A writer of one level's words, which repeats itself only when it runs out of others."""

    def __init__(self, theme: str, rng: Random, namer: Namer | None = None) -> None:
        self._words = table("words/rooms")
        self._random = rng.random
        self._theme = self._words["themes"].get(theme) or self._words["themes"]["caverns"]
        self.namer = namer or Namer(rng)
        self._details: dict[str, list[str]] = {}
        self._said: set[tuple[Clause, ...]] = set()

    def title(self, terrain: Sequence[str]) -> str:
        """Return a random title for the level, whose adjective may come from its terrain."""
        features = (self._words["features"].get(name, {}) for name in terrain)
        adjectives = [word for it in features for word in it.get("adjectives", ())]
        adjective = self._pick([*adjectives, *self._theme["adjectives"]])
        return f"The {adjective} {self._pick(self._theme['places'])}"

    def wording_for(
        self, room: Room, contents: RoomContents, chosen: tuple[str, str] | None = None
    ) -> Wording:
        """Write the name and description that a room lacks. `chosen` is what a `Namer` gave it."""
        name, detail = ("", "") if room.name else chosen or self.namer.name(room)
        if room.description:
            return Wording(name)
        if room.vault and not room.lair:
            contents = contents._replace(things=[it for it in contents.things if it.opens])
        return self._with_features(name, self._opening(room, detail), contents.features(), contents)

    def wording_for_vault(self, room: Room, contents: RoomContents) -> Wording:
        """Add a detail, and any lever, to the description of a shipped vault."""
        drawn = Clause(VAULT, "as drawn", room.description + " {Detail}.")
        opening = drawn, Clause(DETAIL, "", self._deal_detail("built"))
        return self._with_features("", opening, contents.features(in_a_vault=True), contents)

    def _opening(self, room: Room, detail: str) -> tuple[Clause, ...]:
        """Pick a first sentence's clauses, trying for ones not yet said, and note them as said."""
        for _ in range(2 * _TRIES):
            shape = self.shape_clause(room)
            size = [self.size_clause(room)] if "{size}" in shape.text else []
            own = Clause(DETAIL, "", detail) if detail else self.detail_clause(room)
            opening = shape, *size, own
            if opening not in self._said:
                break
        self._said.add(opening)
        return opening

    def _with_features(
        self, name: str, opening: tuple[Clause, ...], features: list[str], contents: RoomContents
    ) -> Wording:
        """Return a wording with clauses for the first two features at most, noting them as said."""
        if not features:
            return Wording(name, opening)
        facts = [(feature, contents.fact_about(feature)) for feature in features[:2]]
        for _ in range(_TRIES):
            if (rest := tuple(self.feature_clause(*it) for it in facts)) not in self._said:
                self._said.add(rest)
                return Wording(name, opening + rest)
        # These clauses have already been a sentence, so they run on from the first one instead.
        return Wording(name, opening + rest, runs_on=True)

    def shape_clause(self, room: Room) -> Clause:
        sentence = self._pick(self._words["rooms"][sort := sort_of(room)]["sentences"])
        return Clause(SHAPE, sort, sentence.replace("{air}", self._pick(self._words["any"]["air"])))

    def size_clause(self, room: Room) -> Clause:
        return Clause(SIZE, size := size_of(room), self._pick(self._words["sizes"][size]))

    def detail_clause(self, room: Room) -> Clause:
        return Clause(DETAIL, "", self._deal_detail(self._words["rooms"][sort_of(room)]["details"]))

    def feature_clause(self, feature: str, fact: str) -> Clause:
        count, _, material = fact.partition(" ")
        text = self._pick(self._words["features"][feature]["one" if count == "1" else "many"])
        number, worn = self._words["numbers"][int(count)], self._pick(self._words["any"]["worn"])
        return Clause(feature, fact, text.format(count=number, lock=material, worn=worn))

    def _deal_detail(self, sort: str) -> str:
        """Deal a random detail of a sort, repeating none until all have been used."""
        left = self._details[sort] = self._details.get(sort) or list(self._words["details"][sort])
        return left.pop(int(self._random() * len(left)))

    def _pick(self, words: Sequence[str]) -> str:
        return words[int(self._random() * len(words))]
