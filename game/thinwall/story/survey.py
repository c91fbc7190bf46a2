"""What a story needs to know of a map: the zones that its locks make, and their order."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cached_property

from thinwall.geometry.grid import Box, Cell
from thinwall.level.level import Level
from thinwall.level.model import markers
from thinwall.level.model.chamber import STRONGROOM
from thinwall.level.model.notes import notes_in
from thinwall.level.model.room import Room
from thinwall.level.model.story import MOST_DANGER
from thinwall.level.model.things import Thing
from thinwall.level.rules.moves import can_take

_LONGEST_LOOP = 12  # rooms and hallways


class Survey:
    def __init__(self, level: Level) -> None:
        self.level = level
        self._graph = level.room_graph()
        self.things: dict[int, list[Thing]] = defaultdict(list)
        for thing in level.things:
            self.things[level.seat(thing.at)].append(thing)
        self.zones: dict[int, int] = {}
        """For each room, in the order of walking, how many locks must have been opened."""
        self._assign_zones()
        self._by_the_stairs = _with_cells_around([level.start, level.exit])
        self.order = {id: place for place, id in enumerate(self.zones)}
        self.rooms = [room for room in map(level.room, self.zones) if room.ordinary]
        """The ordinary rooms, in the same order, but with the exit's last."""
        self.rooms.sort(key=lambda room: room.id == level.owner(level.exit))

    def _assign_zones(self) -> None:
        """Give each reachable room a zone. A new one starts past a lock or a secret shortcut."""
        level, graph = self.level, self._graph
        queue = deque([level.owner(level.start)])
        found: set[str | None] = set()
        zone = 0
        waiting: dict[str | None, list[int]] = defaultdict(list)
        while True:
            while queue:
                if (id := queue.popleft()) in self.zones or not id:
                    continue
                self.zones[id] = zone
                found.update(thing.opens for thing in self.things[id] if thing.opens)
                for way in (it for it in graph.ways_from(id) if can_take(graph, it, ())):
                    passage = graph.passages[way.id]
                    is_shortcut = passage.traits.secret and not level.room(way.onward).secret
                    if passage.lock or is_shortcut:
                        waiting[passage.lock].append(way.onward)
                    else:
                        queue.append(way.onward)
            ready = next((lock for lock in waiting if lock in found), None)
            if ready not in waiting:
                return
            queue.extend(id for id in waiting.pop(ready) if id not in self.zones)
            zone += bool(queue)

    @cached_property
    def dangers(self) -> dict[int, int]:
        """Return each ordinary room's danger by id, from 1 at the start to 5 at the exit."""
        last = max(1, len(self.rooms) - 1)
        return {it.id: 1 + round((MOST_DANGER - 1) * n / last) for n, it in enumerate(self.rooms)}

    def markers(self, room: Room, *sorts: str) -> list[Thing]:
        """Return the user's markers in a room that are of these sorts."""
        own = (thing for thing in self.things[room.id] if thing.traits.private)
        return [thing for thing in own if markers.sort_of(thing) in sorts]

    def people(self, room: Room) -> list[Thing]:
        """Return the user's markers of foes and persons in a room."""
        return self.markers(room, "foe", "person")

    @property
    def has_an_author(self) -> bool:
        """Tell whether a user gave this map people or a premise, beside which none is invented."""
        level = self.level
        if level.is_generated and not (level.recipe or {}).get("plan"):
            return False
        rooms = (self.people(room) or self.notes(room) for room in level.rooms)
        return bool(notes_in(level.extras)) or any(rooms)

    def notes(self, room: Room) -> list[str]:
        """Return the user's notes on a room and on the things in it."""
        parts = room.extras, *(thing.extras for thing in self.things[room.id])
        return [note for extras in parts for note in notes_in(extras)]

    def is_free(self, room: Room) -> bool:
        """Tell whether the story may fill a room: it has no puzzle, and no user has filled it."""
        is_users = self.notes(room) or self.markers(room, "foe", "person", "object")
        return not (is_users or room.id in self.level.chambers or room.vault == STRONGROOM)

    def neighbours(self, id: int) -> list[int]:
        """Return the ids of the rooms that room `id` opens to with no lock, drop or secret door."""
        return [
            it.onward for it in self._graph.ways_from(id) if self._graph.passages[it.id].is_free
        ]

    def way_round(self, room: Room) -> tuple[int, ...]:
        """Return the ids along a short loop from `room` back to it, or none if there is none."""
        for first in (doors := self.neighbours(room.id)):
            paths = [[first]]
            met = {room.id, first}
            for path in paths:
                if path[-1] in doors and path[-1] != first:
                    return room.id, *path, room.id
                onward = [it for it in self.neighbours(path[-1]) if it not in met]
                met.update(onward)
                paths += [[*path, it] for it in onward if len(met) < _LONGEST_LOOP]
        return ()

    def lock_in(self, room: Room) -> str | None:
        """Return the lock on the first way from the room into a later zone, if any."""
        for way in self._graph.ways_from(room.id):
            if self.zones.get(way.onward, 0) > self.zones[room.id]:
                return self._graph.passages[way.id].lock
        return None

    def lock_on(self, room: Room) -> tuple[str, int] | None:
        """Return the first lock on any way out of a room, with the room's id."""
        locks = (self._graph.passages[way.id].lock for way in self._graph.ways_from(room.id))
        return next(((lock, room.id) for lock in locks if lock), None)

    def squares(self, room: Room, near: Cell) -> Iterator[Cell]:
        """Yield the room's cells with no thing, stairs or passage, nearest to `near` first."""
        taken = {it.at for it in self.things[room.id]} | {self.level.start, self.level.exit}
        taken.update(way.cell for way in self._graph.ways_from(room.id))
        x, y = near
        if near not in taken and near in room.ground:
            yield near  # most often it will do, and then the rest need not be sorted
        cells = (it for it in room.ground if it not in taken and it != near)
        yield from sorted(cells, key=lambda it: (it[0] - x) ** 2 + (it[1] - y) ** 2)

    def busy(self, room: Room) -> set[Cell]:
        """Return the cells round the stairs and the room's keys, where a map has their labels."""
        keys = [thing.at for thing in self.things[room.id] if thing.opens]
        return self._by_the_stairs | _with_cells_around(keys) if keys else self._by_the_stairs

    def way_in(self, room: Room) -> Cell:
        """Return the cell at which the room is first entered."""
        ways = self._graph.ways_from(room.id)
        first = min(ways, key=lambda it: self.order.get(it.onward, len(self.order)), default=None)
        return first.cell if first else room.centre


def _with_cells_around(cells: list[Cell]) -> set[Cell]:
    return {near for cell in cells for near in Box.at(cell).grown(1).cells()}
