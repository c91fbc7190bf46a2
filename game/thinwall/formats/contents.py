"""What a level holds, in lines of text: for the tabletop's key, and under the drawing in text."""

import json
from collections import defaultdict
from collections.abc import Iterator

from thinwall.art.scene import Scene
from thinwall.cavern.kinds import EXIT
from thinwall.cavern.level import Level
from thinwall.cavern.passage import Passage
from thinwall.common.wording import shortened
from thinwall.geometry.grid import Cell

_LONGEST = 1000  # characters of a user's text


def origin(level: Level) -> str:
    """Quoting keeps a seed on one line, whatever it holds."""
    seed, style = (json.dumps(text, ensure_ascii=False) for text in (level.seed, level.style))
    return f"seed {seed}, style {style}, {level.width}x{level.height}"


def title(level: Level) -> str:
    return f"{shortened(level.title, _LONGEST) or 'Thinwall level'}: {origin(level)}"


def contents(level: Level) -> Iterator[str]:
    def square(cell: Cell) -> str:
        return f"{cell} in room {level.seat(cell)}" if level.seat(cell) > 0 else str(cell)

    def between(way: Passage) -> str:
        return f"between {square(way.a)} and {square(way.b)}"

    lists: dict[str, list[str]] = defaultdict(list)
    for way in level.passages:
        if way.traits.secret:
            lists["Secret doors"].append(between(way))
        if way.lock:
            lists["Locks"].append(
                f"{way.lock}: the {way.kind} from {square(way.a)} to {square(way.b)}"
            )
        if way.one_way:
            lists["Drops, which lead one way"].append(f"from {square(way.a)} to {square(way.b)}")
    for way, name in Scene(level).names.items():
        lists["Gates, each end of which leads to the other"].append(
            f"{name}: {square(way.a)} and {square(way.b)}"
        )
    for thing in level.things:
        if not thing.traits.solid:
            heading = (
                thing.traits.title if thing.traits.name == thing.kind else thing.kind
            ).capitalize()
            lists[heading].append(
                square(thing.at) + (f", opens {thing.opens}" if thing.opens else "")
            )
    for room in level.rooms:
        if room.name or room.description:
            lists["Rooms"].append(f"{room.id}. {room.name}. {room.description}")

    yield f"Start: {square(level.start)}"
    yield f"{'Stairs down' if EXIT in Scene(level).stairs() else 'End'}: {square(level.exit)}"
    for heading, lines in lists.items():
        yield from ("", f"{shortened(heading, _LONGEST)}:")
        yield from (f"  {shortened(line, _LONGEST)}" for line in lines)
