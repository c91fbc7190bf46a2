"""What a level holds, in lines of text: for the tabletop's key, and under the drawing in text."""

import json
from collections import defaultdict
from collections.abc import Iterator

from thinwall.art.scene import Scene
from thinwall.common.wording import capitalised, one_line
from thinwall.formats.puzzle import describe_puzzle
from thinwall.geometry.grid import Cell
from thinwall.level.level import Level
from thinwall.level.model.kinds import EXIT
from thinwall.level.model.notes import notes_in, notes_on
from thinwall.level.model.passage import Passage
from thinwall.level.words.listing import plain_hallways


def origin(level: Level) -> str:
    """Return a level's size, after its seed and style if those made it. Quoting keeps one line."""
    seed, style = (json.dumps(text, ensure_ascii=False) for text in (level.seed, level.style))
    size = f"{level.width}x{level.height}"
    return f"seed {seed}, style {style}, {size}" if level.is_generated else f"{size} squares"


def title(level: Level) -> str:
    """Return one line with the level's title, or a default one, and its origin."""
    return f"{one_line(level.title) or 'Thinwall level'}: {origin(level)}"


def contents(level: Level) -> Iterator[str]:
    """Yield lines that list a level's stairs, secrets, locks, things, rooms and notes."""
    plain = plain_hallways(level)

    def square(cell: Cell) -> str:
        if level.seat(cell) in plain:
            return f"{cell} in a hallway"
        return f"{cell} in room {level.seat(cell)}" if level.seat(cell) > 0 else str(cell)

    def between(way: Passage) -> str:
        return f"between {square(way.a)} and {square(way.b)}"

    lists: dict[str, list[str]] = defaultdict(list)
    for doorway in (doorways := level.doorways()):
        way = doorway.first
        wide = f", {doorway.width} squares wide" if doorway.width > 1 else ""
        if way.traits.secret:
            lists["Secret doors"].append(between(way) + wide)
        if way.lock:
            lists["Locks"].append(
                f"{way.lock}: the {doorway.title} from {square(way.a)} to {square(way.b)}"
            )
        if way.one_way:
            lists["Drops, which lead one way"].append(
                f"from {square(way.a)} to {square(way.b)}{wide}"
            )
    for way in (scene := Scene(level)).gate_numbers:
        name = scene.label_of(way)
        lists["Gates, each end of which leads to the other"].append(
            f"{name}: {square(way.a)} and {square(way.b)}"
        )
    for thing in level.things:
        if not thing.traits.solid:
            lists[capitalised(thing.label)].append(
                square(thing.at) + (f", opens {thing.opens}" if thing.opens else "")
            )
    for id, chamber in level.chambers.items():
        lists["Chambers"].append(
            f"room {id}, for the lock {chamber.lock}: {describe_puzzle(chamber)}"
        )
    for room in level.rooms:
        if (room.name or room.description) and room.id not in plain:
            lists["Rooms"].append(f"{room.id}. {room.name}. {room.description}")

    noted = (thing for thing in level.things if thing.extras)
    places = [
        ("The level", notes_in(level.extras)),
        *((f"Room {room.id}", notes_in(room.extras)) for room in level.rooms if room.extras),
        *((f"The {it.title} {between(it.first)}", own) for it in doorways if (own := notes_on(it))),
        *((f"The {it.kind} at {square(it.at)}", notes_in(it.extras)) for it in noted),
    ]
    if notes := [f"{place}: {note}" for place, own in places for note in own]:
        lists["Notes"] += notes
    yield f"Start: {square(level.start)}"
    yield f"{'Stairs down' if EXIT in scene.stairs() else 'End'}: {square(level.exit)}"
    for heading, lines in lists.items():
        yield from ("", f"{one_line(heading)}:")
        yield from (f"  {one_line(line)}" for line in lines)


def story_in_lines(level: Level) -> Iterator[str]:
    if story := level.story:
        yield from ("", "Story:")
        for id, lines in ((0, story.lines), *story.rooms.items()):
            room = f"Room {id}. " if id else ""
            yield from (f"  {room}{one_line(str(line))}" for line in lines)
