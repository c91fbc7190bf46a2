"""The room key: what the game master needs to know of each room, for any rules system."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from thinwall.art.painted.litter import litter_in
from thinwall.art.scene import Scene
from thinwall.art.units import FEET, Units
from thinwall.common.wording import capitalised
from thinwall.formats.paper.exits import Exits, room_label
from thinwall.formats.puzzle import describe_puzzle
from thinwall.geometry.region import Region
from thinwall.level.level import Level
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.kinds import START, TERRAIN
from thinwall.level.model.notes import notes_in
from thinwall.level.model.room import Room
from thinwall.level.model.story import Line
from thinwall.level.model.things import Thing
from thinwall.level.rules.bearings import side_of


class KeyEntry(NamedTuple):
    heading: str
    size: str
    aloud: str
    """The description to read to the players."""
    facts: Sequence[tuple[str, str]]
    """Lines, each as a word or two in bold and the rest."""


class Key:
    def __init__(self, level: Level, units: Units = FEET, litter: bool = False) -> None:
        """With `litter`, the key also lists the small props that only the painted map shows."""
        self._level, self._litter = level, litter
        self._scene = Scene(level)
        self._units = units
        self._exits = Exits(self._scene, units)
        self._things: dict[int, list[Thing]] = defaultdict(list)
        for thing in level.things:
            self._things[level.seat(thing.at)].append(thing)
        self._locked: dict[str | None, list[Doorway]] = defaultdict(list)
        for doorway in self._exits.doorways:
            self._locked[doorway.first.lock].append(doorway)

    def entries(self) -> Iterator[KeyEntry]:
        """Yield entries for the overview, each room but plain hallways, and keys and levers."""
        yield from self.overview()
        rooms = (room for room in self._level.rooms if room.id not in self._exits.plain)
        yield from map(self.room_entry, rooms)
        if openers := self._scene.openers:
            yield KeyEntry("Keys and levers", "", "", list(map(self._key_fact, openers.values())))

    def overview(self) -> Iterator[KeyEntry]:
        """Yield the entries about the whole level: a user's notes, and the story."""
        level = self._level
        if notes := notes_in(level.extras):
            yield KeyEntry("Notes", "", "", [("", note) for note in notes])
        if level.story and level.story.lines:
            yield KeyEntry("The story", "", "", _story_facts(level.story.lines))

    def room_entry(self, room: Room) -> KeyEntry:
        level = self._level
        things = self._things[room.id]
        facts = _story_facts(level.story.rooms.get(room.id, ())) if level.story else []
        facts += [("Note:", note) for note in notes_in(room.extras)]
        facts += [(f"Note on the {it.title}:", own) for it in things for own in notes_in(it.extras)]
        litter = litter_in(self._scene, room) if self._litter else ()
        if contents := [*self._thing_names(things), *self._terrain_names(room), *litter]:
            facts.append(("Here:", f"{', '.join(contents)}."))
        if chamber := level.chambers.get(room.id):
            facts.append(("Puzzle:", describe_puzzle(chamber)))
        facts += *self._exits.of(room), *self._stairs_facts(room)
        heading = f"{room.id}. {room.name or room.role.capitalize()}"
        size = f"secret, {self._describe_size(room)}" if room.secret else self._describe_size(room)
        return KeyEntry(heading, size, room.description, facts)

    def _describe_size(self, room: Room) -> str:
        box = room.ground.box
        units = self._units
        if not room.hallway:
            return f"{units.of(box.width)} by {units.length(box.height)}"
        width = self._exits.width_of(room.id)
        long = f"{units.length(room.size // width)} long"
        return f"{long}, {units.length(width)} wide" if width > 1 else long

    def _thing_names(self, things: list[Thing]) -> Iterator[str]:
        """Yield each key's name, then each other sort of thing's, with a count if several."""
        yield from (f"the {thing.title}" for thing in things if thing.is_key)
        counts = Counter(thing.title for thing in things if not thing.is_key)
        yield from (name if count == 1 else f"{name} ×{count}" for name, count in counts.items())

    def _terrain_names(self, room: Room) -> Iterator[str]:
        """Yield a room's terrain and, unless it is secret, the open terrain at its edge."""
        level = self._level
        area = Region.filling(room.ground.box.grown(1).within(level.box))
        for name, ground in level.terrain.items():
            if not TERRAIN[name].open and ground & room.ground:
                yield TERRAIN[name].title
            elif TERRAIN[name].open and not room.secret and (area & ground).beside(room.ground):
                yield f"{TERRAIN[name].title} at its edge"

    def _stairs_facts(self, room: Room) -> Iterator[tuple[str, str]]:
        for kind, cell in self._scene.stairs().items():
            if self._level.owner(cell) == room.id:
                lead, way = ("Up:", "in") if kind is START else ("Down:", "on")
                yield lead, f"stairs at {cell}, the way {way}."
        level = self._level
        if level.deepest and not level.ends_in_relic and level.owner(level.exit) == room.id:
            yield "End:", f"the deepest place, at {level.exit}. No way leads on."

    def _key_fact(self, thing: Thing) -> tuple[str, str]:
        """Return a lead and a text that say where a key, lever or puzzle is and what it opens."""
        level = self._level
        ways = list(map(self._describe_doorway, self._locked[thing.opens]))
        name = thing.title
        where = room_label(level.room(level.seat(thing.at)))
        if thing.is_goal:
            return (
                f"The {thing.opens} seal:",
                f"opened by the puzzle in {where}. It is on {', and '.join(ways)}.",
            )
        return (
            f"{capitalised(name)}:",
            f"in {where}, at {thing.at}. It opens {', and '.join(ways)}.",
        )

    def _describe_doorway(self, doorway: Doorway) -> str:
        """Say where a doorway is, from the first of its rooms that the key numbers."""
        level, plain = self._level, self._exits.plain
        near, far = sorted(
            doorway.first.ends, key=lambda it: (level.owner(it) in plain, level.owner(it))
        )
        title = self._exits.title_of(doorway)
        if level.owner(far) not in plain:
            return f"the {title} between {level.owner(near)} and {level.owner(far)}"
        return f"the {title} on the {side_of(level, doorway, near)} side of {level.owner(near)}"


def _story_facts(lines: Iterable[Line]) -> list[tuple[str, str]]:
    def lead(line: Line) -> str:
        square = f" at {line.at}" if line.sign == "trap" and line.at else ""
        return line.label and f"{line.label}{square}:"

    return [(lead(line), line.text) for line in lines]
