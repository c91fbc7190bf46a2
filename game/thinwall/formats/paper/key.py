"""The room key: what the game master needs to know of each room, for any rules system."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import atan2, tau
from typing import NamedTuple

from thinwall.art.ink.margins import FEET
from thinwall.art.scene import Scene
from thinwall.formats.puzzle import told
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.level import Level
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.kinds import START, TERRAIN
from thinwall.level.model.notes import notes_in, notes_on
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing

_WINDS = "East", "South-east", "South", "South-west", "West", "North-west", "North", "North-east"


class Entry(NamedTuple):
    heading: str
    size: str
    aloud: str
    """To be read to the players."""
    facts: Sequence[tuple[str, str]]
    """A word or two in bold, and the rest of the line."""


class Key:
    def __init__(self, level: Level) -> None:
        self._level, self._scene = level, Scene(level)
        self._ways: dict[int, list[tuple[Doorway, Cell]]] = defaultdict(list)
        self._things: dict[int, list[Thing]] = defaultdict(list)
        self._doorways = level.doorways()
        for doorway in self._doorways:
            for cell in doorway.first.ends:
                self._ways[level.owner(cell)].append((doorway, cell))
        for thing in level.things:
            self._things[level.seat(thing.at)].append(thing)

    def entries(self) -> Iterator[Entry]:
        level = self._level
        if notes := notes_in(level.extras):
            yield Entry("Notes", "", "", [("", note) for note in notes])
        yield from map(self._room, level.rooms)
        if openers := self._scene.openers:
            yield Entry("Keys and levers", "", "", list(map(self._opener, openers.values())))

    def _room(self, room: Room) -> Entry:
        box, things = room.ground.box, self._things[room.id]
        size = f"{FEET * box.width} by {FEET * box.height} ft"
        if room.hallway:
            width = max((doorway.width for doorway, _ in self._ways[room.id]), default=1)
            size = f"{FEET * (room.size // width)} ft long"
            size += f", {FEET * width} ft wide" if width > 1 else ""
        contents = ", ".join([*self._listed(things), *self._terrain(room)])
        exits = sorted(self._ways[room.id], key=lambda way: (_wind(room, *way) + 2) % 8)
        facts = [("Here:", f"{contents}.")] if contents else []
        facts += [(f"{_WINDS[_wind(room, *way)]}:", self._exit(*way)) for way in exits]
        facts += self._stairs(room)
        if chamber := self._level.chambers.get(room.id):
            facts.append(("Puzzle:", told(chamber)))
        extras = room.extras, *(thing.extras for thing in things)
        facts += [("Note:", note) for own in extras for note in notes_in(own)]
        name = room.name or room.role.capitalize()
        return Entry(
            f"{room.id}. {name}",
            f"secret, {size}" if room.secret else size,
            room.description,
            facts,
        )

    def _listed(self, things: list[Thing]) -> Iterator[str]:
        yield from (f"the {_named(thing)}" for thing in things if thing.is_key)
        counts = Counter(_named(thing) for thing in things if not thing.is_key)
        yield from (name if count == 1 else f"{name} ×{count}" for name, count in counts.items())

    def _terrain(self, room: Room) -> Iterator[str]:
        level = self._level
        area = Region.filling(room.ground.box.grown(1).within(level.box))
        for name, ground in level.terrain.items():
            if not TERRAIN[name].open and ground & room.ground:
                yield TERRAIN[name].title
            elif TERRAIN[name].open and not room.secret and (area & ground).beside(room.ground):
                yield f"{TERRAIN[name].title} at its edge"

    def _exit(self, doorway: Doorway, cell: Cell) -> str:
        level, way = self._level, doorway.first
        there, words = level.room(level.owner(way.beyond(cell))), [self._kind(doorway)]
        if way.one_way:
            words.append("a drop, one way down" if cell == way.a else "a ledge too high to climb")
        if way.is_bare_drop:
            del words[0]
        if opener := self._scene.openers.get(way.lock or ""):
            barred = doorway.is_barred_by(opener)
            side = "this" if level.owner(opener.at) == level.owner(cell) else "the far"
            words.append(
                f"opens from {side} side"
                if barred
                else f"{'locked' if opener.traits.carried else 'shut'} ({_opened_by(opener)})"
            )
        leads = "from" if way.one_way and cell == way.b else "to"
        notes = notes_on(doorway)
        return " ".join([f"{', '.join(words)}, {leads} {_place(there)}.", *notes])

    def _kind(self, doorway: Doorway) -> str:
        return f"{doorway.title} {self._scene.names.get(doorway.first, '')}".strip()

    def _stairs(self, room: Room) -> Iterator[tuple[str, str]]:
        for kind, cell in self._scene.stairs().items():
            if self._level.owner(cell) == room.id:
                lead, way = ("Up:", "in") if kind is START else ("Down:", "on")
                yield lead, f"stairs at {cell}, the way {way}."
        level = self._level
        if level.deepest and not level.ends_in_relic and level.owner(level.exit) == room.id:
            yield "End:", f"the deepest place, at {level.exit}. No way leads on."

    def _opener(self, thing: Thing) -> tuple[str, str]:
        level = self._level
        ways = [
            "the {} between {} and {}".format(self._kind(it), *map(level.owner, it.first.ends))
            for it in self._doorways
            if it.first.lock == thing.opens
        ]
        name, where = _named(thing), _place(level.room(level.seat(thing.at)))
        if thing.is_goal:
            return (
                f"The {thing.opens} seal:",
                f"opened by the puzzle in {where}. It is on {', and '.join(ways)}.",
            )
        if sign := self._scene.signs.get(thing.opens or ""):
            name = f"{name}, marked {sign}"
        return (
            f"{name[:1].upper()}{name[1:]}:",
            f"in {where}, at {thing.at}. It opens {', and '.join(ways)}.",
        )


def _wind(room: Room, doorway: Doorway, cell: Cell) -> int:
    """Which of the eight winds an exit lies towards, from the middle of its room."""
    far = cell if doorway.first.traits.leaps else doorway.first.beyond(cell)
    (x, y), box = far, room.ground.box
    middle = (
        cell if room.hallway else ((box.left + box.right - 1) / 2, (box.top + box.bottom - 1) / 2)
    )
    across, down = (x - middle[0]) / box.width, (y - middle[1]) / box.height
    return round(atan2(down, across) / tau * 8) % 8


def _place(room: Room) -> str:
    return f"{room.id} ({room.name})" if room.name else str(room.id)


def _opened_by(thing: Thing) -> str:
    return f"{thing.opens} seal" if thing.is_goal else _named(thing)


def _named(thing: Thing) -> str:
    return f"{thing.opens or ''} {thing.label}".strip()
