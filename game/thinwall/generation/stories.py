"""Giving a finished level a story, or another one."""

from collections.abc import Iterable

from msgspec.structs import replace

from thinwall.common.values import expect
from thinwall.common.wording import normalised
from thinwall.generation.recipes.inputs import Seed, clean_seed, fresh_seed
from thinwall.generation.rerolling import ids_of
from thinwall.level.level import Level
from thinwall.level.model.room import AnyRoom
from thinwall.level.rules.numbers import Party
from thinwall.story.telling import outline_of, story_of, told_anew, with_rooms_anew


def tell(
    level: Level,
    rooms: AnyRoom | str | Iterable[AnyRoom | str] | None = None,
    seed: Seed | None = None,
) -> Level:
    """Return the level with a story that fits its map as it stands. A user's words never change.

    Args:
        rooms: rooms, their ids or their names. Only what is in these is told anew.
        seed: the same one gives the same result. If it is left out, a level with no story gets
            the one that its own seed gives, and any other gets a fresh one.
    """
    level = expect(level, Level)
    ids = None if rooms is None else ids_of(level, rooms)
    chance = clean_seed(seed) if seed is not None else fresh_seed() if level.kept_story else ""
    old = level.kept_story.story if level.kept_story else outline_of(level)
    if level.kept_story and ids is not None:
        return level.with_story(with_rooms_anew(level, old, ids, chance))
    return level.with_story(told_anew(level, replace(old, variant=chance)))


def told_for(level: Level, party: str | None = None, foes: str | None = None) -> Level:
    """Return the level with a story for this party and these foes. None leaves either as it is.

    Other foes call for a new story. Another party changes only the numbers.
    """
    if party is None and foes is None:
        return level
    story = level.kept_story.story if level.kept_story else outline_of(level)
    if party is not None:
        story = replace(story, party=party and str(Party.named(party)))
    wanted = story.foes if foes is None else normalised(expect(foes, str))
    if wanted != story.foes or not level.kept_story:
        story = told_anew(level, replace(story, foes=wanted))
    return level.with_story(story)


def continuing(top: Level, below: Level) -> Level:
    """Return the new level `below`, with the cast and the party of the story on `top`."""
    if not (top.kept_story and below.kept_story):
        return below
    if top.kept_story.follows_from_the_seed and outline_of(top) == outline_of(below):
        return below
    above = top.kept_story.story
    lines = (line for own in above.rooms.values() for line in own)
    # A user's marker is the boss of its own level alone.
    users = {role for line in lines if line.marker for role in line.who}
    cast = {role: name for role, name in above.cast.items() if role not in users}
    return below.with_story(story_of(below, replace(above, lines=(), rooms={}, cast=cast)))
