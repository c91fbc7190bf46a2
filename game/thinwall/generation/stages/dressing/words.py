"""Names and descriptions, put together from assets/words/rooms.toml. They say only what is so."""

from collections.abc import Iterable, Sequence
from itertools import product
from random import Random
from typing import Any

from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.system.resources import table

_SMALL, _LARGE = 22, 130  # cells
_TRIES = 6


class Writer:
    """Writes one level's words. It gives no name twice, for as long as there are others."""

    def __init__(self, theme: str, rng: Random) -> None:
        self._words, self._random = table("words/rooms"), rng.random
        self._theme = self._words["themes"].get(theme) or self._words["themes"]["caverns"]
        self._adjectives = [*self._words["adjectives"], *self._theme["adjectives"]]
        self._ranks = {name: -about["rank"] for name, about in self._words["features"].items()}
        self._given: set[str] = set()
        self._spent: set[str] = set()
        """The sorts of room that have no name left."""

    def reserve(self, names: Iterable[str]) -> None:
        self._given.update(names)

    def title(self, terrain: Sequence[str]) -> str:
        adjectives = [word for name in terrain for word in self._about(name).get("adjectives", ())]
        adjective = self._pick([*adjectives, *self._theme["adjectives"]])
        return f"The {adjective} {self._pick(self._theme['places'])}"

    def room(self, room: Room, terrain: Sequence[str], things: Sequence[Thing]) -> tuple[str, str]:
        """A name, and a sentence or two. A vault has its own, which tell of its furniture."""
        features, ranks = self._words["features"], self._ranks
        kinds = [thing.kind for thing in things if not room.vault or thing.opens]
        present = dict.fromkeys((*kinds, *(() if room.description else terrain)))
        told = sorted(filter(features.__contains__, present), key=ranks.__getitem__)[:2]
        second = ""
        if told:
            locks = {thing.kind: thing.opens for thing in things}
            clauses = [self._clause(name, kinds.count(name), locks.get(name)) for name in told]
            second = ", and ".join(clauses)
            second = f" {second[0].upper()}{second[1:]}."
        sort = room.role if room.role != "room" else room.shape
        sort = "wide_hallway" if room.hallway and room.ground.fitting(2) else sort
        sort = sort if sort in self._words["rooms"] else "rectangle"
        words = self._words["rooms"][sort]
        cells = room.size
        size = "small" if cells < _SMALL else "large" if cells > _LARGE else "middling"
        first = room.description or self._pick(words["sentences"]).format(
            size=self._pick(self._words["sizes"][size])
        )
        return room.name or self._name(sort, told), first + second

    def _clause(self, name: str, count: int, lock: str | None) -> str:
        about, numbers = self._about(name), self._words["numbers"]
        clause: str = self._pick(about["many"] if count > 1 else about["one"])
        return clause.format(
            count=numbers[min(count, len(numbers) - 1)], lock=(lock or "").partition(" ")[0]
        )

    def _name(self, sort: str, told: Sequence[str]) -> str:
        nouns = self._words["rooms"][sort]["nouns"]
        apt = [word for name in told for word in self._about(name).get("adjectives", ())]
        for attempt in range(1 if sort in self._spent else _TRIES):
            adjectives = apt if apt and attempt < 2 else self._adjectives
            name = f"{self._pick(adjectives)} {self._pick(nouns)}"
            if name not in self._given or sort in self._spent:
                break
        else:
            names = map(" ".join, product(self._adjectives, nouns))
            name = next((other for other in names if other not in self._given), name)
            self._spent |= {sort} if name in self._given else set()
        self._given.add(name)
        return name

    def _about(self, name: str) -> dict[str, Any]:
        about: dict[str, Any] = self._words["features"].get(name, {})
        return about

    def _pick(self, words: Sequence[str]) -> str:
        return words[int(self._random() * len(words))]
