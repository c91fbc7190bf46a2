"""Giving a finished level a story, or another one."""

from collections.abc import Iterable

from thinwall.common.values import expect
from thinwall.generation.origin import request_of
from thinwall.generation.recipes.inputs import Seed, clean_seed, fresh_seed
from thinwall.generation.rerolling import ids_of
from thinwall.level.level import Level
from thinwall.level.model.room import AnyRoom
from thinwall.story.telling import told_anew, with_rooms_anew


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
    if level.kept_story and ids is not None:
        return level.with_story(with_rooms_anew(level, level.kept_story.story, ids, chance))
    first_seed = level.kept_story.story.seed if level.kept_story else request_of(level).surface
    return level.with_story(told_anew(level, first_seed, chance))
