"""A story as it is told of the map as it stands (rule 18)."""

import re
from collections import Counter
from math import dist

from msgspec.structs import replace

from thinwall.geometry.grid import Cell
from thinwall.level.model.kinds import TREASURE
from thinwall.level.model.layout import Layout
from thinwall.level.model.story import Line, Story

_ROOM = re.compile(r"\[\[(\d{1,9})\]\]")


def true_story(story: Story, layout: Layout) -> Story:
    """Return the story without the generated lines that edits have made false.

    A user's lines about a room that has gone join those about the whole place.
    """
    keys = {(it.opens, layout.owner(it.at)) for it in layout.things if it.is_key}
    chests = Counter(layout.owner(it.at) for it in layout.things if it.traits is TREASURE)

    def is_true(line: Line, room: int) -> bool:
        door = line.door and layout.passage_between(*line.door)
        return (
            (not line.key or line.key in keys)
            and (not line.door or bool(door and door.traits.secret))
            and line.treasure <= chests[room]
            and all(int(id) in layout.rooms_by_id for id in _ROOM.findall(line.text))
        )

    def line_if_true(line: Line, room: int) -> Line | None:
        if not (line.users or is_true(line, room)):
            return None
        square = _sign_cell(line.at, layout, room) if line.at and room else None
        return line if square == line.at else replace(line, at=square)

    there = {id: lines for id, lines in story.rooms.items() if id in layout.rooms_by_id}
    gone = (lines for id, lines in story.rooms.items() if id not in there)
    homeless = [line for lines in gone for line in lines if line.users]
    return Story(story.seed, (*story.lines, *homeless), there).mapped(line_if_true)


def with_names(line: Line, layout: Layout) -> Line:
    """Return the line with each mark such as [[5]] replaced by that room's number and name."""

    def name_of_room(match: re.Match[str]) -> str:
        room = layout.rooms_by_id.get(int(match[1]))
        if not room:
            return match[0]
        return f"{room.id} ({room.name})" if room.name else f"room {room.id}"

    return replace(line, text=_ROOM.sub(name_of_room, line.text)) if "[[" in line.text else line


def _sign_cell(at: Cell, layout: Layout, room: int) -> Cell | None:
    """Return `at` if it is still free floor of the room, or else the nearest cell that is."""
    if layout.owner(at) == room and not layout.things_at(at):
        return at
    return min(
        layout.room(room).ground,
        key=lambda cell: (bool(layout.things_at(cell)), dist(cell, at)),
        default=None,
    )
