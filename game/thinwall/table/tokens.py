"""The tokens on the table: the party, and all that stands ready but is not on the players' map."""

from collections.abc import Iterator, Sequence, Set
from itertools import islice
from typing import Literal

import msgspec

from thinwall.art.gm_marks import story_marks
from thinwall.art.inhabitants import inhabitants_of
from thinwall.common.wording import capitalised
from thinwall.geometry.grid import Cell
from thinwall.level.level import Level
from thinwall.level.model.markers import sort_of
from thinwall.level.model.passage import DOORS
from thinwall.level.model.things import Thing
from thinwall.level.rules.numbers import Party

USUAL_PARTY = 4
Side = Literal["party", "foe", "friend", "trap", "marker", "thing"]


class Token(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    side: Side
    home: Cell
    """Where the level puts it. With its name, that tells it from all others."""
    at: Cell
    shown: bool = False
    kind: str = ""
    """For a thing, its kind."""
    lock: str | None = None

    @property
    def identity(self) -> tuple[str, Cell]:
        return self.name, self.home

    @property
    def initials(self) -> str:
        """Return what is written on the token: "G2" for "Goblin 2", and "2" for "Hero 2"."""
        *words, last = self.name.split() or ["?"]
        number = last[-2:] if words and last.isdecimal() else ""
        return number if self.side == "party" else self.name[:1].upper() + number


def is_a_token(thing: Thing) -> bool:
    """Tell whether a thing is kept from the players until the game master shows it."""
    return bool(thing.traits.private or thing.traits.carried or thing.traits.freed_by)


def tokens_of(level: Level) -> Iterator[Token]:
    """Yield a hidden token for each prize, marker, trap and creature of a level."""
    for thing in filter(is_a_token, level.things):
        name = capitalised(thing.title)
        if not thing.traits.private:
            yield Token(name, "thing", thing.at, thing.at, kind=thing.kind, lock=thing.opens)
        elif (sort := sort_of(thing)) not in ("foe", "person"):
            yield Token(name, "trap" if sort == "trap" else "marker", thing.at, thing.at)
    for mark in story_marks(level):
        if mark.kind.name == "trap":
            yield Token(capitalised(mark.label or "trap"), "trap", mark.cells[0], mark.cells[0])
    for name, at, sign in inhabitants_of(level):
        yield Token(name, "friend" if sign == "friend" else "foe", at, at)


def party_size(level: Level) -> int:
    return Party.named(level.story.party).size if level.story and level.story.party else USUAL_PARTY


def hero(number: int, at: Cell) -> Token:
    return Token(f"Hero {number}", "party", (0, 0), at, shown=True)


def places_round(level: Level, middle: Cell, count: int, taken: Set[Cell]) -> Sequence[Cell]:
    """Return so many cells in the room at `middle`, nearest first and free as far as can be."""
    steps = level.distances(middle, shut=DOORS, limit=count + 1)
    own = [cell for cell in steps if level.owner(cell) == level.owner(middle)]
    free = sorted(own, key=lambda cell: (cell in taken, steps[cell], cell))
    return list(islice(free * count, count))
