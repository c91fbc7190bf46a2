"""The tables that a story is told from: the shipped ones, or a user's in their place."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import Meta

from thinwall.common.errors import ThinwallError, quoted, unknown
from thinwall.common.faults import FaultList
from thinwall.common.wording import normalised
from thinwall.level.words.naming import place_for
from thinwall.system.resources import table
from thinwall.system.toml_files import parsed_toml

MOST_BYTES = 128 * 1024
BLANK = re.compile(r"\{(\w+)\}")

_BLANKS = "master", "holders", "rivals", "prize", "founder", "secret"
_Some = Meta(min_length=1)
Texts = Annotated[list[str], _Some]


class _Row(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Premises(_Row, frozen=True):
    built: str
    prize: str


class Trap(_Row, frozen=True):
    name: str
    warning: str
    effect: str
    past: str
    save: str = "Dexterity"
    damage: str = ""
    """Its type, or "none"."""


class Bargainer(_Row, frozen=True):
    who: str
    want: str


class Faction(_Row, frozen=True):
    name: str
    want: str
    ranks: Texts
    doings: Texts
    wants: Texts
    master: str = "their chief"
    kinds: list[str] = []
    """The names by which `foes` can ask for it, beside its own."""
    guardians: list[str] = []
    """Those who hold the way down, one for each depth."""
    speaks: bool = True
    speed: Annotated[int, Meta(ge=5, le=200)] = 30

    @property
    def names(self) -> list[str]:
        """Return the normalised names that the faction answers to: its kinds, then its own."""
        return [*map(normalised, self.kinds), normalised(self.name).removeprefix("the ")]

    def rank(self, number: int, several: bool = True) -> str:
        """Return what one or several of a rank are called. The weakest rank is 0."""
        one, _, many = self.ranks[min(number, len(self.ranks) - 1)].partition("/")
        return (many if several and many else one).strip()


class Tables(_Row, frozen=True):
    names: Texts
    dooms: Texts
    hooks: Texts
    false_rumours: Texts
    doings: Texts
    wants: Texts
    omens: Texts
    hiding_places: Texts
    stashes: Texts
    deals: Texts
    demands: Texts
    clues: Texts
    loot: Texts
    places: Annotated[dict[str, Premises], _Some]
    traps: Annotated[list[Trap], _Some]
    bargainers: Annotated[list[Bargainer], _Some]
    holders: Annotated[list[Faction], _Some]
    rivals: Annotated[list[Faction], _Some]
    beasts: Annotated[list[Faction], _Some]
    premise: dict[str, str] = {}
    """An author's own lines about the whole place, by label. No cast is then invented."""


@lru_cache(maxsize=8)
def tables_from(own: str = "", in_earnest: bool = False) -> Tables:
    """Return the story's tables. Each in `own`, a user's TOML text, replaces the shipped one."""
    faults = FaultList()
    with faults.at(lead="In the story's tables: "):
        typed = parsed_toml(own)
    faults.raise_if_any()
    try:
        given = {normalised(name).replace(" ", "_"): it for name, it in typed.items()}
        for name in given.keys() - set(Tables.__struct_fields__):
            raise unknown("story table", name, Tables.__struct_fields__)
        for blank in (it for text in _texts_in(given) for it in BLANK.findall(text)):
            if blank.lower() not in _BLANKS:
                raise ThinwallError(
                    f"The story's tables have {quoted('{' + blank + '}')}. "
                    f"The blanks are {', '.join(_BLANKS)}."
                )
        tone = table("story/earnest" if in_earnest else "story/light")
        return msgspec.convert({**table("story/tables"), **tone, **given}, Tables)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise ThinwallError(f"The story's tables are wrong: {error}.") from None


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(part)


def place_of(first_seed: str, title: str, own: str) -> str:
    """Choose the sort of place that a level was built as. A user's `title` may decide it."""
    places = tables_from(own).places if own else table("words/names")["places"]
    return place_for(first_seed, title, list(places))


def holders_named(foes: str, own: str) -> list[tuple[Faction, Tables]]:
    """Return the factions that answer to `foes`, or all for "", each with its tone's tables."""
    tones = tables_from(own, in_earnest=True), tables_from(own)
    every = [(faction, tables) for tables in tones for faction in tables.holders]
    name = normalised(foes).removeprefix("the ")
    fitting = [it for it in every if not name or {name, f"{name}s"} & {*it[0].names}]
    if not fitting:
        raise unknown("sort of foes", foes, sorts_of_foes(own))
    return fitting


def sorts_of_foes(own: str = "") -> list[str]:
    return sorted({faction.names[0] for faction, _ in holders_named("", own)})
