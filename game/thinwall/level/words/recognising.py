"""Telling the generator's words from a user's (rule 18).

A level file does not say who wrote what. But the generator's words are put together from
assets/words/, so they can be taken apart again, and whatever cannot be is the user's.
Where a user's own words happen to look generated, the room gets a field that says so.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain
from typing import NamedTuple

import msgspec

from thinwall.level.model.extras import Extras, extras_from
from thinwall.level.model.room import Room
from thinwall.level.words.naming import is_from_name_tables
from thinwall.level.words.writer import sizes_of, sort_of
from thinwall.system.resources import ASSETS, table

OURS = "thinwall"
"""The name of the one field that Thinwall keeps among a user's own."""


class Description(NamedTuple):
    first: str
    """The words about the room itself: a sentence from the tables, or a shipped vault's words."""
    clauses: dict[str, str]
    """The clause about each feature, by the feature's name."""


def generated_description(text: str) -> Description | None:
    """Split a description into its parts, or return None if the generator did not write it."""
    if not text.endswith(".") or not (first := _first_sentence_of(text)):
        return None
    clauses = {}
    rest = text[first.end() : -1]
    if rest:
        if not re.fullmatch(r"(\. [A-Z]|; [a-z]).*", rest):
            return None
        for clause in (rest[2].lower() + rest[3:]).split(", and "):
            features = (name for name, it in _clause_patterns().items() if it.fullmatch(clause))
            if not (feature := next(features, None)):
                return None
            clauses[feature] = clause
    return Description(f"{first[0]}.", clauses)


def get_ready() -> None:
    """Compile the patterns now, which takes several frames, so that no stroke waits for it."""
    _first_sentence_patterns()
    _clause_patterns()


def is_generated_name(text: str) -> bool:
    return is_from_name_tables(text) or old_adjective_of(text) is not None


def old_adjective_of(name: str) -> str | None:
    """Return a name's first word if release 2.0 could have given the name, or else None."""
    adjective, _, noun = name.partition(" ")
    is_old = noun in table("words/release-2")["nouns"] and adjective in _old_adjectives()
    return adjective if is_old else None


def could_begin(room: Room, sentence: str) -> bool:
    """Tell whether a description's first sentence is true of the room's shape and size."""
    return _opening_pattern(sort_of(room), tuple(sizes_of(room))).fullmatch(sentence) is not None


def features_named_by(adjective: str) -> set[str]:
    """Return the features of which a room must have one for this adjective to be true of it."""
    features = table("words/rooms")["features"]
    return {name for name, about in features.items() if adjective in about.get("adjectives", ())}


def is_a_vaults(sentence: str) -> bool:
    return sentence.startswith(tuple(_vault_descriptions()))


def claimed_by_user(room: Room) -> set[str]:
    """Return which of "name" and "description" the room's fields mark as the user's."""
    ours = room.fields.get(OURS) if room.extras else None
    claimed = ours.get("users_words") if isinstance(ours, Mapping) else None
    return set(map(str, claimed)) if isinstance(claimed, tuple) else set()


def claiming(room: Room, name: str | None, description: str | None) -> Extras:
    """Return the room's fields, marking any given words as the user's if they look generated."""
    claimed = claimed_by_user(room)
    for part, text, parts_of in (
        ("name", name, is_generated_name),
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


def _first_sentence_of(text: str) -> re.Match[str] | None:
    """Match a generated first sentence at the start of `text`, up to its full stop or semicolon."""
    matches = (pattern.match(text) for pattern in _first_sentence_patterns())
    return next((match for match in matches if match and _details_are_known(match)), None)


@cache
def _first_sentence_patterns() -> list[re.Pattern[str]]:
    sorts = table("words/rooms")["rooms"].values()
    vaults = sorted(_vault_descriptions())
    sentences = [it for sort in sorts for it in sort["sentences"]]
    sentences += [f"{it} {{Detail}}." for it in vaults] + vaults
    sentences += table("words/release-2")["sentences"]
    return [re.compile(f"{_any_of([it[:-1]]).pattern}(?=[.;])") for it in sentences]


@cache
def _opening_pattern(sort: str, sizes: tuple[str, ...]) -> re.Pattern[str]:
    return _any_of(table("words/rooms")["rooms"][sort]["sentences"], sizes)


@cache
def _clause_patterns() -> dict[str, re.Pattern[str]]:
    features, old = table("words/rooms")["features"], table("words/release-2")["clauses"]
    now = {name: [*it["one"], *it.get("many", ())] for name, it in features.items()}
    return {name: _any_of([*now.get(name, ()), *old.get(name, ())]) for name in now | old}


def _any_of(templates: Iterable[str], sizes: Iterable[str] = ()) -> re.Pattern[str]:
    """Compile a pattern that matches any of the templates, with their blanks filled in."""
    words = table("words/rooms")
    every_size = [*chain(*words["sizes"].values()), *table("words/release-2")["sizes"]]
    blanks = {
        "size": f"(?:{'|'.join(sizes or every_size)})",
        "count": f"(?:{'|'.join(words['numbers'])})",
        "lock": r"\S+",
        **{name: f"(?:{'|'.join(choices)})" for name, choices in words["any"].items()},
        **dict.fromkeys(("detail", "Detail"), "([^.;]+)"),  # hundreds, so checked afterwards
    }
    pattern = "|".join(map(re.escape, templates))
    for name, choices in blanks.items():
        pattern = pattern.replace(re.escape(f"{{{name}}}"), choices)
    return re.compile(pattern)


def _details_are_known(match: re.Match[str]) -> bool:
    return all(it[0].lower() + it[1:] in _known_details() for it in match.groups() if it)


@cache
def _known_details() -> set[str]:
    places = table("words/names")["places"].values()
    own = (detail for place in places for detail in place["rooms"].values())
    return {*own, *chain(*table("words/rooms")["details"].values())}


@cache
def _old_adjectives() -> set[str]:
    words = table("words/rooms")
    more = *words["themes"].values(), *words["features"].values()
    plain = table("words/release-2")["adjectives"]
    return {*plain, *(word for it in more for word in it.get("adjectives", ()))}


@cache
def _vault_descriptions() -> set[str]:
    texts = (path.read_text("utf-8") for path in (ASSETS / "vaults").glob("*.txt"))
    return {line for text in texts for line in re.findall(r"(?m)^description = (.+)$", text)}
