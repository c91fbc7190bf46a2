"""A room's exits in the key, and the rooms that it is open to across water or a chasm."""

from collections import defaultdict
from collections.abc import Iterator

from thinwall.art.scene import Scene
from thinwall.art.units import Units
from thinwall.geometry.grid import DIRECTIONS, WINDS, Cell, towards
from thinwall.geometry.region import Region
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.notes import notes_on
from thinwall.level.model.room import Room
from thinwall.level.rules.bearings import side_of
from thinwall.level.rules.walls import has_wall
from thinwall.level.words.listing import plain_hallways

NearDoorway = tuple[Doorway, Cell]
"""A doorway, and its cell on the near side."""

_FURTHEST = 12  # squares across which two rooms count as open to each other


class Exits:
    def __init__(self, scene: Scene, units: Units) -> None:
        self._scene = scene
        self._level = scene.level
        self._units = units
        self.doorways, self.plain = self._level.doorways(), plain_hallways(self._level)
        terrain = self._level.terrain
        self._open_terrain = Region.union(terrain[name] for name in terrain if TERRAIN[name].open)
        self._ways: dict[int, list[NearDoorway]] = defaultdict(list)
        for doorway in self.doorways:
            for cell in doorway.first.ends:
                self._ways[self._level.owner(cell)].append((doorway, cell))

    def of(self, room: Room) -> Iterator[tuple[str, str]]:
        """Yield a room's exits as (heading, text), clockwise from north, then any open sides."""
        ways = [(side_of(self._level, *way), way) for way in self._ways[room.id]]
        gaps: set[str] = set()  # a wall that is broken on a slant has many, and is one exit
        for wind, way in sorted(ways, key=lambda it: WINDS.index(it[0])):
            if (words := self._describe_exit(*way)) not in gaps:
                gaps.update([words] if way[0].first.traits.broken else ())
                yield f"{wind.capitalize()}:", words
        if across := "; ".join(self._describe_rooms_across_terrain(room)):
            yield "Open to:", f"{across}."

    def width_of(self, hallway: int) -> int:
        """Return the width in cells of a hallway's widest doorway, or 1 if it has none."""
        return max((doorway.width for doorway, _ in self._ways[hallway]), default=1)

    def title_of(self, doorway: Doorway) -> str:
        way = doorway.first
        if way.traits.leaps:
            return f"magic gate {self._scene.label_of(way)}"
        return way.title if way.traits.broken else doorway.title

    def _describe_exit(self, doorway: Doorway, cell: Cell) -> str:
        """Describe an exit and where it leads, through any hallway with no entry of its own."""
        words = self._describe_doorway(doorway, cell)
        notes = notes_on(doorway)
        if not (halls := self.plain.get(self._level.owner(doorway.first.beyond(cell)))):
            return " ".join([f"{words}, {self._describe_destination(doorway, cell)}.", *notes])
        ways = (way for id in sorted(halls) for way in self._ways[id] if way[0] != doorway)
        ends = [way for way in ways if self._level.owner(way[0].first.beyond(way[1])) not in halls]
        places = "; ".join(dict.fromkeys(self._describe_far_end(*way) for way in ends))
        return " ".join(
            [f"{words}, {self._describe_hallway(halls, len(ends))} {places}".strip() + ".", *notes]
        )

    def _describe_hallway(self, ids: frozenset[int], ends: int) -> str:
        """Describe hallways by length if they have one far end, or else as forked or blind."""
        rooms = list(map(self._level.room, ids))
        terrain = self._level.terrain
        spans = (ground for name, ground in terrain.items() if TERRAIN[name].spans)
        bridged = any(ground & room.ground for ground in spans for room in rooms)
        with_bridge = " with a bridge" if bridged else ""
        if ends != 1:
            return f"a forked hallway{with_bridge}:" if ends else f"a blind hallway{with_bridge}"
        length = sum(room.size // self.width_of(room.id) for room in rooms)
        return f"{self._units.length(length)} of hallway{with_bridge}"

    def _describe_far_end(self, doorway: Doorway, cell: Cell) -> str:
        """Say where a hallway's far doorway leads, describing it only if locked or one-way."""
        place = self._describe_destination(doorway, cell)
        if doorway.first.lock or doorway.first.one_way:
            return f"{place} by {self._describe_doorway(doorway, cell)}"
        return place

    def _describe_destination(self, doorway: Doorway, cell: Cell) -> str:
        way = doorway.first
        level = self._level
        leads = "from" if way.one_way and cell == way.b else "to"
        if way.traits.leaps and leads == "to":
            leads = "which sends whoever steps in to its twin in"
        return f"{leads} {room_label(level.room(level.owner(way.beyond(cell))))}"

    def _describe_doorway(self, doorway: Doorway, cell: Cell) -> str:
        """Describe a doorway as seen from `cell`: its kind, any drop, and what opens it."""
        level = self._level
        way = doorway.first
        words = [] if way.is_bare_drop else [self.title_of(doorway)]
        if way.one_way:
            words.append("a drop, one way down" if cell == way.a else "a ledge too high to climb")
        if opener := self._scene.openers.get(way.lock or ""):
            side = "this" if level.owner(opener.at) == level.owner(cell) else "the far"
            name = f"{opener.opens} seal" if opener.is_goal else opener.title
            words.append(
                f"opens from {side} side"
                if doorway.is_barred_by(opener)
                else f"{'locked' if opener.traits.carried else 'shut'} ({name})"
            )
        return ", ".join(words)

    def _describe_rooms_across_terrain(self, room: Room) -> Iterator[str]:
        """Yield a phrase for each numbered room across open terrain, with the narrowest gap."""
        nearest: dict[int, tuple[int, str]] = {}
        for cell in room.ground.beside(self._open_terrain):
            for direction in DIRECTIONS:
                if found := self._room_across_terrain(cell, direction):
                    nearest[found[0]] = min(found[1:], nearest.get(found[0], found[1:]))
        for id, (squares, terrain) in sorted(nearest.items()):
            if id != room.id and id not in self.plain:
                yield f"{id}, across {self._units.length(squares)} of {terrain}"

    def _room_across_terrain(self, cell: Cell, direction: Cell) -> tuple[int, int, str] | None:
        """Return (room id, squares, terrain) for a room seen over open terrain, or None."""
        level = self._level
        title = ""
        for squares in range(_FURTHEST + 1):
            ahead = towards(cell, direction)
            kind = level.terrain_kind(ahead)
            is_open = kind is not None and kind.open
            if not (is_open or squares) or has_wall(level, cell, ahead):
                return None
            if not (kind and is_open):
                return (level.owner(ahead), squares, title) if level.owner(ahead) else None
            cell = ahead
            title = title or kind.title
        return None


def room_label(room: Room) -> str:
    return f"{room.id} ({room.name})" if room.name else str(room.id)
