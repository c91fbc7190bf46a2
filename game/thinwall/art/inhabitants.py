"""Each creature of a level, on a square of its own: the story's, and the user's markers."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from thinwall.common.wording import capitalised
from thinwall.geometry.grid import Cell
from thinwall.level.level import Level
from thinwall.level.model.markers import count_and_name, sort_of
from thinwall.level.rules.true_story import groups_in


class Inhabitant(NamedTuple):
    name: str
    at: Cell
    sign: str
    """The name of its sign: "monster", "boss" or "friend"."""


def inhabitants_of(level: Level) -> Iterator[Inhabitant]:
    """Yield each creature. Those of a group stand round its sign, as far as the room has space."""
    taken = {level.start, level.exit, *(it.at for it in level.things if not it.traits.private)}
    taken.update(cell for passage in level.passages for cell in passage.ends)
    for at, members in _groups(level):
        if room := level.room_at(at):
            cells = sorted(room.ground, key=lambda it: (it in taken, dist(it, at)))
            for (name, sign), cell in zip(members, cells, strict=False):
                taken.add(cell)
                yield Inhabitant(capitalised(name), cell, sign)


def _groups(level: Level) -> Iterator[tuple[Cell, list[tuple[str, str]]]]:
    """Yield where each group stands, and the name and the sign of each of its members."""
    for lines in level.story.rooms.values() if level.story else ():
        for line in lines:
            if line.at and line.sign and line.sign != "trap":
                groups = list(groups_in(line))
                is_named = not groups or bool(groups[0].leader) or line.sign == "friend"
                sign = "monster" if line.sign == "boss" else line.sign
                members: list[tuple[str, str]] = [
                    (line.caption or line.label, line.sign)
                ] * is_named
                members += [(f"{it.name} {n + 1}", sign) for it in groups for n in range(it.count)]
                yield line.at, members
    for marker in (it for it in level.things if it.traits.private):
        if (sort := sort_of(marker)) in ("foe", "person"):
            count, name = count_and_name(marker)
            names = [f"{name} {n + 1}" for n in range(count)] if count > 1 else [name]
            yield marker.at, [(it, "monster" if sort == "foe" else "friend") for it in names]
