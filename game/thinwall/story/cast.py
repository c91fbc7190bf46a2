"""Who and what a story is about. It follows from the first depth's seed, so all depths share it."""

import re
from collections.abc import Sequence
from random import Random
from typing import TypeVar

from thinwall.story.tables import BLANK, Tables

T = TypeVar("T")

_SENTENCE_START = re.compile(r"(^|[.!?] |: \")([a-z])")


class Dice:
    """A random source that deals each table like a deck: nothing repeats until all is dealt."""

    def __init__(self, seed: str) -> None:
        self.rng = Random(seed)
        self._decks: dict[int, list[int]] = {}

    def deal(self, table: Sequence[T]) -> T:
        """Return a random entry not yet dealt from `table`, which must live as long as the dice."""
        deck = self._decks[id(table)] = self._decks.get(id(table)) or list(range(len(table)))
        return table[deck.pop(int(self.rng.random() * len(deck)))]


class Cast:
    def __init__(self, tables: Tables, place: str, first_seed: str) -> None:
        dice = Dice(f"story:{first_seed}")
        self.place = tables.places[place]
        self.holders, self.rivals = dice.deal(tables.holders), dice.deal(tables.rivals)
        self.master, self.founder, self.rival = (dice.deal(tables.names) for _ in range(3))
        self.doom, self.hook = dice.deal(tables.dooms), dice.deal(tables.hooks)
        taken = self.master, self.founder, self.rival
        self.spare_names = [name for name in tables.names if name not in taken] or tables.names

    def filled(self, text: str, **more: str) -> str:
        """Return `text` with its blanks filled in, and a capital to begin each sentence."""
        words = {
            "master": self.master,
            "founder": self.founder,
            "holders": self.holders.name,
            "rivals": self.rivals.name,
            "prize": self.place.prize,
            **more,
        }
        text = BLANK.sub(lambda blank: words.get(blank[1].lower(), blank[0]), text)
        return _SENTENCE_START.sub(lambda start: start[1] + start[2].upper(), text)
