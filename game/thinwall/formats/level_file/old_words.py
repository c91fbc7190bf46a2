"""Finding the generator's words in a file from before 4.0, which does not say whose they are.

They were put together from the tables in assets/words/stored/, so they can be taken apart again.
Whatever cannot be is the user's.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from itertools import product

from thinwall.common.wording import normalised
from thinwall.level.level import Level
from thinwall.level.model.room import Room
from thinwall.level.model.wording import DETAIL, SHAPE, SIZE, VAULT, Clause, Wording
from thinwall.level.words.following import contents_of
from thinwall.level.words.writer import size_of, sort_of
from thinwall.system.resources import table

_TWO, _THREE = "words/stored/release-2", "words/stored/release-3"


def with_wordings(level: Level) -> Level:
    """Return the level with the facts behind each room's generated words."""
    if not any(room.description for room in level.rooms):
        return level
    return replace(level, rooms=tuple(_with_wording(level, room) for room in level.rooms))


def _with_wording(level: Level, room: Room) -> Room:
    """Return an old room with its generated wording recovered, or unchanged if none is found."""
    users = _claimed_by_user(room)
    plan = (level.recipe or {}).get("plan")
    for name, planned in plan.items() if isinstance(plan, Mapping) else ():
        if normalised(name) == normalised(room.name) and isinstance(planned, Mapping):
            users |= {"name"} | ({"description"} if planned.get("description") else set())
    # A name could be anyone's, so it counts only beside a generated description.
    if not room.ground or not (wording := _taken_apart(level, room)):
        return room
    adjective, _, noun = room.name.partition(" ")
    claims = tuple(name for name, words in table(_THREE)["claims"].items() if adjective in words)
    adjectives = *table(_TWO)["adjectives"], *table(_THREE)["adjectives"]
    if noun in table(_TWO)["nouns"] and (claims or adjective in adjectives):
        wording = wording._replace(name=room.name, named_for=claims)
    elif level.generator > 2 and _is_a_name_of_release_3(room.name):
        wording = wording._replace(name=room.name)
    return room.but(wording=wording).with_users_words(**{it: getattr(room, it) for it in users})


def _claimed_by_user(room: Room) -> set[str]:
    """Return which of "name" and "description" 3.0 marked as the user's in a room's fields."""
    ours = room.fields.get("thinwall")
    claimed = ours.get("users_words") if isinstance(ours, Mapping) else None
    return {"name", "description"}.intersection(claimed) if isinstance(claimed, tuple) else set()


def _taken_apart(level: Level, room: Room) -> Wording | None:
    """Return the clauses of a room's description, or None if the generator did not write it."""
    matches = ((about, it.match(room.description)) for about, it in _first_sentences())
    about, first = next(((about, it) for about, it in matches if it and _is_known(it)), ("", None))
    if not first:
        return None
    text, blanks = f"{first[0]}.", []
    for name in sorted(first.groupdict(), key=first.start, reverse=True):
        text = f"{text[: first.start(name)]}{{{name}}}{text[first.end(name) :]}"
        fact = size_of(room) if name == SIZE else ""
        blanks.append(Clause(name.lower(), fact, _uncapitalised(first[name])))
    clauses = [Clause(about, "as drawn" if about == VAULT else sort_of(room), text), *blanks]
    rest = room.description[first.end() : -1]
    contents = contents_of(level, room)
    for words in _uncapitalised(rest[2:]).split(", and ") if rest else ():
        features = (name for name, it in _features().items() if it.fullmatch(words))
        if not (feature := next(features, None)):
            return None
        clauses.append(Clause(feature, contents.fact_about(feature), words))
    wording = Wording("", tuple(clauses), runs_on=rest.startswith(";"))
    return wording if wording.description == room.description else None


def _uncapitalised(words: str) -> str:
    return words[:1].lower() + words[1:]


def _is_known(first: re.Match[str]) -> bool:
    """Tell whether every detail in a matched first sentence is one that release 3 wrote."""
    details = (words for name, words in first.groupdict().items() if name.lower() == DETAIL)
    return all(_uncapitalised(it) in table(_THREE)["details"] for it in details)


def _is_a_name_of_release_3(name: str) -> bool:
    first, _, rest = name.partition(" ")
    bare = rest if first in table(_THREE)["qualifiers"] else re.sub(r" \d+$", "", name)
    return not _names().isdisjoint((name, bare))


@cache
def _names() -> set[str]:
    three = table(_THREE)
    return {*three["names"], *map(" ".join, product(three["walkers"], three["hallways"]))}


@cache
def _first_sentences() -> list[tuple[str, re.Pattern[str]]]:
    """Return a pattern for each first sentence of releases 2 and 3, with what it is about."""
    vaults = table(_THREE)["vaults"]
    sentences = [
        *((SHAPE, it) for it in (*table(_THREE)["sentences"], *table(_TWO)["sentences"])),
        *((VAULT, it) for it in (*(f"{it} {{Detail}}." for it in vaults), *vaults)),
    ]
    return [(about, re.compile(_pattern([it[:-1]]) + "(?=[.;])")) for about, it in sentences]


@cache
def _features() -> dict[str, re.Pattern[str]]:
    """Map each feature to a pattern for the clauses that releases 2 and 3 wrote about it."""
    two, three = table(_TWO)["clauses"], table(_THREE)["clauses"]
    return {it: re.compile(_pattern([*three.get(it, ()), *two.get(it, ())])) for it in two | three}


def _pattern(templates: Iterable[str]) -> str:
    """Return a pattern that matches any of the templates, with their blanks filled in."""
    three = table(_THREE)
    blanks = {
        "size": f"(?P<size>{'|'.join([*three['sizes'], *table(_TWO)['sizes']])})",
        "count": f"(?:{'|'.join(three['numbers'])})",
        "lock": r"\S+",
        **{name: f"(?:{'|'.join(three[name])})" for name in ("air", "worn")},
        **{name: f"(?P<{name}>[^.;]+)" for name in ("detail", "Detail")},  # checked afterwards
    }
    pattern = "|".join(map(re.escape, templates))
    for name, choices in blanks.items():
        pattern = pattern.replace(re.escape(f"{{{name}}}"), choices)
    return pattern
