"""Names and descriptions, put together from assets/words/rooms.toml. They say only what is so."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from random import Random
from typing import Any

from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.system.resources import table

_SMALL, _LARGE = 22, 130  # cells
_TRIES = 6


def sort_of(room: Room) -> str:
    """Which of the tables' sorts of room it is."""
    if room.hallway and room.ground.fitting(2):
        return "wide_hallway"
    sort = room.role if room.role != "room" else room.shape
    return sort if sort in table("words/rooms")["rooms"] else "rectangle"


def size_of(room: Room) -> str:
    cells = room.size
    return "small" if cells < _SMALL else "large" if cells > _LARGE else "middling"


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

    def adjective(self) -> str:
        """One for a title that claims nothing."""
        return self._pick(self._theme["adjectives"])

    def is_a_place(self, word: str) -> bool:
        return word in self._theme["places"]

    def room(self, room: Room, terrain: Sequence[str], things: Sequence[Thing]) -> tuple[str, str]:
        """A name, and a sentence or two. A vault has its own, which tell of its furniture."""
        told = self._told(terrain, things, drawn=bool(room.vault), described=bool(room.description))
        second = self._sentence_of(told, things, {})
        first = room.description or self.first_sentence(room)
        return room.name or self.name_for(room, told), first + second

    def first_sentence(self, room: Room) -> str:
        sentence = self._pick(self._words["rooms"][sort_of(room)]["sentences"])
        return sentence.format(size=self._pick(self._words["sizes"][size_of(room)]))

    def could_begin(self, room: Room, sentence: str) -> bool:
        """Whether `first_sentence` could give this one."""
        sentences = self._words["rooms"][sort_of(room)]["sentences"]
        sizes = self._words["sizes"][size_of(room)]
        return any(it.format(size=size) == sentence for it in sentences for size in sizes)

    def second_sentence(
        self,
        terrain: Sequence[str],
        things: Sequence[Thing],
        drawn: bool,
        keeping: Mapping[str, str],
    ) -> str:
        """What is in a room. Those of the clauses in `keeping` that are still true are used."""
        return self._sentence_of(self._told(terrain, things, drawn, drawn), things, keeping)

    def _told(
        self, terrain: Sequence[str], things: Sequence[Thing], drawn: bool, described: bool
    ) -> list[str]:
        """The two features that matter most, but for those that a vault's own words tell of."""
        kinds = [thing.kind for thing in things if not drawn or thing.opens]
        present = dict.fromkeys((*kinds, *(() if described else terrain)))
        return sorted(filter(self._ranks.__contains__, present), key=self._ranks.__getitem__)[:2]

    def _sentence_of(
        self, told: Sequence[str], things: Sequence[Thing], keeping: Mapping[str, str]
    ) -> str:
        """It begins with a space, or is empty."""
        if not told:
            return ""
        kinds, locks = [thing.kind for thing in things], {it.kind: it.opens for it in things}
        clauses = (self._clause(it, kinds.count(it), locks.get(it), keeping.get(it)) for it in told)
        sentence = ", and ".join(clauses)
        return f" {sentence[0].upper()}{sentence[1:]}."

    def _clause(self, name: str, count: int, lock: str | None, kept: str | None) -> str:
        about, numbers = self._about(name), self._words["numbers"]
        clauses = about["many"] if count > 1 else about["one"]
        blanks = {
            "count": numbers[min(count, len(numbers) - 1)],
            "lock": (lock or "").partition(" ")[0],
        }
        if kept and any(clause.format(**blanks) == kept for clause in clauses):
            return kept
        return self._pick(clauses).format(**blanks)

    def name_for(self, room: Room, told: Sequence[str], noun: str | None = None) -> str:
        sort = sort_of(room)
        nouns = [noun] if noun else self._words["rooms"][sort]["nouns"]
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
