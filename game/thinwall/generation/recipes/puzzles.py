"""The sorts of puzzle that a recipe can ask for. assets/chambers.toml lists and explains them."""

from functools import cache

import msgspec

from thinwall.common.errors import unknown
from thinwall.common.wording import normalised
from thinwall.system.resources import table


class Puzzle(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pushes: tuple[int, int]
    clutter: float
    plates: int = 0
    fills: int = 0
    mirrors: int = 0
    winding: bool = False
    rolls: bool = False
    sites: tuple[str, ...] = ()
    at_exit: bool = False


@cache
def puzzle_named(name: str) -> Puzzle:
    puzzles = table("chambers")["puzzles"]
    if (clean := normalised(name).replace(" ", "-")) not in puzzles:
        raise unknown("puzzle", name, puzzles)
    return msgspec.convert(puzzles[clean], Puzzle)


def usual_puzzles() -> list[str]:
    return list(table("chambers")["usual"])
