"""Who and what a story is about. It follows from the first depth's seed, so all depths share it."""

import re
from collections.abc import Collection, Sequence
from random import Random
from typing import Literal, TypeVar, get_args

from thinwall.level.model.story import Role, Story
from thinwall.story.tables import BLANK, Faction, Tables, holders_named, tables_from

T = TypeVar("T")
Situation = Literal["contest", "parley", "captive", "infested"]
"""Rivals fight their way in, would make a deal or have lost their leader; or beasts are here."""

_SENTENCE_START = re.compile(r"((?:^|[.!?] |: \")(?:\[\[)?)([a-z])")


class Dice:
    """A random source that deals each table like a deck: nothing repeats until all is dealt."""

    def __init__(self, seed: str, share: slice = slice(None)) -> None:
        """Deal first from `share` of each table."""
        self.rng, self._share = Random(seed), share
        self._decks: dict[int, list[int]] = {}

    def deal(self, table: Sequence[T]) -> T:
        """Return a random entry not yet dealt from `table`, which must live as long as the dice."""
        if not self._decks.get(id(table)):
            places = range(len(table))
            shuffled = self.rng.sample(places, len(places))
            self._decks[id(table)] = sorted(shuffled, key=places[self._share].__contains__)
        return table[self._decks[id(table)].pop()]

    def deal_about(self, table: Sequence[str], blanks: Collection[str]) -> str:
        """Deal a text that has only these blanks, or any text if there is none such."""
        for _ in range(2 * len(table)):
            text = self.deal(table)
            if all(it.lower() in blanks for it in BLANK.findall(text)):
                break
        return text


class Cast:
    def __init__(self, story: Story, own_tables: str, place: str) -> None:
        """Choose the cast by a story's seed, variant and foes. Any that it names already stay."""
        dice = Dice(f"story:{story.seed}:{story.variant}")
        self.holders, self.tables = holders, tables = _holders_for(story, own_tables)
        self.place = tables.places[place]
        rivals = self._possible_rivals(own_tables)
        self.rivals = _named(story, "rivals", rivals, dice.rng.choice(rivals))
        self.beasts = _named(story, "beasts", tables.beasts, dice.deal(tables.beasts))
        situations: list[Situation] = [*get_args(Situation), "contest"]
        if "rivals" in own_tables.lower():
            situations.remove("infested")
        self.situation = dice.rng.choice(situations)
        master, self.founder, rival = (dice.deal(tables.names) for _ in range(3))
        taken = master, self.founder, rival, *story.cast.values()
        self.spare_names = [name for name in tables.names if name not in taken] or tables.names
        self.names: dict[Role, str] = {
            "master": master,
            "rival": rival,
            "holders": holders.name,
            "rivals": self.rivals.name,
            "beasts": self.beasts.name,
            **story.cast,
        }
        self.dice = dice

    def _possible_rivals(self, own_tables: str) -> list[Faction]:
        """Return the rivals of the story's tone, and holders of another sort who would do."""
        earnest, light = tables_from(own_tables, in_earnest=True), tables_from(own_tables)
        if earnest.rivals == light.rivals:  # they are the user's
            return light.rivals
        tones = [earnest] if self.tables is earnest else [earnest, light]
        others = (it for tone in tones for it in (*tone.rivals, *tone.holders) if it.speaks)
        return [it for it in others if {*it.names}.isdisjoint(self.holders.names)]

    def faction(self, role: Role) -> Faction:
        """Return the faction that plays a role: the rivals, the beasts, or else the holders."""
        return {"rivals": self.rivals, "beasts": self.beasts}.get(role, self.holders)

    def filled(self, text: str) -> str:
        """Return `text` with its blanks filled or made marks, and a capital to each sentence."""
        words = {"founder": self.founder, "prize": self.place.prize, "secret": "[[door]]"}
        text = BLANK.sub(lambda blank: words.get(name := blank[1].lower(), f"[[{name}]]"), text)
        return _SENTENCE_START.sub(lambda start: start[1] + start[2].upper(), text)


def _holders_for(story: Story, own_tables: str) -> tuple[Faction, Tables]:
    """Choose the holders. Seeds that count up, as "week 1" and "week 2" do, go through all."""
    choices = holders_named(story.foes, own_tables)
    if told := [it for it in choices if it[0].name == story.cast.get("holders")]:
        return told[0]
    stem = story.seed.rstrip("0123456789")
    order = Random(f"holders:{stem}:{story.variant}").sample(choices, len(choices))
    return order[int(story.seed[len(stem) :][-9:] or 0) % len(order)]


def _named(story: Story, role: Role, factions: Sequence[Faction], otherwise: Faction) -> Faction:
    """Return the faction that a story already has in a role, if it is among `factions`."""
    return next((it for it in factions if it.name == story.cast.get(role)), otherwise)
