"""Telling the generator's words from a user's (rule 18).

A level file does not say who wrote what. But the generator's words are put together from
assets/words/rooms.toml, so they can be taken apart again, and whatever cannot be is the user's.
Where a user's own words happen to look generated, the room gets a field that says so.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

import msgspec

from thinwall.level.model.extras import Extras, extras_from
from thinwall.level.model.room import Room
from thinwall.system.resources import ASSETS, table

OURS = "thinwall"
"""The name of the one field that is ours among a user's own."""


class Description(NamedTuple):
    first: str
    """What it says of the room itself: one of the tables' sentences, or a shipped vault's words."""
    clauses: dict[str, str]
    """What it says of each feature."""


def generated_description(text: str) -> Description | None:
    """The parts of a description, if the generator wrote it."""
    if not (first := _first_sentences().match(text)):
        return None
    clauses, rest = {}, text[first.end() :]
    if rest:
        if not re.fullmatch(r" [A-Z].*\.", rest):
            return None
        for clause in (rest[1].lower() + rest[2:-1]).split(", and "):
            features = (name for name, pattern in _clauses().items() if pattern.fullmatch(clause))
            if not (feature := next(features, None)):
                return None
            clauses[feature] = clause
    return Description(first[0], clauses)


def generated_name(text: str) -> tuple[str, str] | None:
    """The adjective and the noun of a room's name, if it is one that the generator could give."""
    adjective, _, noun = text.partition(" ")
    nouns = {noun for sort in table("words/rooms")["rooms"].values() for noun in sort["nouns"]}
    return (adjective, noun) if noun in nouns and adjective in _adjectives() else None


def features_named_by(adjective: str) -> set[str]:
    """The features of which a room must have one, for this adjective to be true of it."""
    features = table("words/rooms")["features"]
    return {name for name, about in features.items() if adjective in about.get("adjectives", ())}


def is_a_vaults(sentence: str) -> bool:
    return sentence in _vault_descriptions()


def claimed_by_user(room: Room) -> set[str]:
    """Which of "name" and "description" the room's fields say are the user's."""
    ours = room.fields.get(OURS) if room.extras else None
    claimed = ours.get("users_words") if isinstance(ours, Mapping) else None
    return set(map(str, claimed)) if isinstance(claimed, tuple) else set()


def claiming(room: Room, name: str | None, description: str | None) -> Extras:
    """The room's fields once a user has given it these words. None leaves those as they are."""
    claimed = claimed_by_user(room)
    for part, text, parts_of in (
        ("name", name, generated_name),
        ("description", description, generated_description),
    ):
        if text is not None:
            claimed = claimed | {part} if parts_of(text) else claimed - {part}
    if claimed == claimed_by_user(room):
        return room.extras
    others = dict(room.extras)
    ours = msgspec.json.decode(others.pop(OURS, b"{}"))
    if not isinstance(ours, dict):  # a user had the name first
        return room.extras
    ours = {key: it for key, it in (ours | {"users_words": sorted(claimed)}).items() if it != []}
    return *others.items(), *extras_from({OURS: ours} if ours else {})


@cache
def _first_sentences() -> re.Pattern[str]:
    sorts = table("words/rooms")["rooms"].values()
    sentences = [it for sort in sorts for it in sort["sentences"]]
    return _any_of([*sorted(_vault_descriptions(), key=len, reverse=True), *sentences])


@cache
def _clauses() -> dict[str, re.Pattern[str]]:
    features = table("words/rooms")["features"].items()
    return {
        name: _any_of([*about["one"], *about.get("many", ()), *about.get("once", ())])
        for name, about in features
    }


def _any_of(templates: Iterable[str]) -> re.Pattern[str]:
    words = table("words/rooms")
    blanks = {
        "size": "|".join(word for sizes in words["sizes"].values() for word in sizes),
        "count": "|".join(words["numbers"]),
        "lock": r"\S+",
    }
    pattern = "|".join(map(re.escape, templates))
    for name, choices in blanks.items():
        pattern = pattern.replace(re.escape(f"{{{name}}}"), f"(?:{choices})")
    return re.compile(pattern)


@cache
def _adjectives() -> set[str]:
    words = table("words/rooms")
    more = *words["themes"].values(), *words["features"].values()
    return {*words["adjectives"], *(word for it in more for word in it.get("adjectives", ()))}


@cache
def _vault_descriptions() -> set[str]:
    texts = (path.read_text("utf-8") for path in (ASSETS / "vaults").glob("*.txt"))
    return {line for text in texts for line in re.findall(r"(?m)^description = (.+)$", text)}
