"""The room graph, made fine enough for questions about keys.

A node is a room. But a key is picked up by whoever steps on it, even on the way past, so a cell
with one is a node of its own, and so is each piece of the room around it.
"""

from collections import defaultdict
from collections.abc import Collection, Container, Iterator
from itertools import count
from typing import NamedTuple

from thinwall.geometry.grid import DIRECTIONS, Cell, towards
from thinwall.geometry.region import Region
from thinwall.geometry.search import flood
from thinwall.level.model.layout import Layout
from thinwall.level.model.passage import Passage, Shut
from thinwall.level.model.room_graph import RoomGraph
from thinwall.level.rules.moves import can_take, locked


class Reach(NamedTuple):
    nodes: set[int]
    used: list[str]
    """The locks that had to be opened to get further, in order."""
    found: list[str]
    """The locks whose key or lever was reached, in order."""


class Areas:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.rooms: dict[int, int] = {room.id: room.id for room in layout.rooms}
        """The room of each node."""
        self.opens: dict[int, frozenset[str]] = {}
        self._parts: dict[int, list[tuple[Region, int]]] = {}
        steps_within_rooms = list(self._split_at_keys())
        if layout.chambers:
            for node, room in self.rooms.items():
                if chamber := layout.chambers.get(room):  # rule 16 says that it can be solved
                    self.opens[node] = self.opens.get(node, frozenset()) | {chamber.lock}
        self._graph = RoomGraph.of([*steps_within_rooms, *layout.passages], self.node)

    def node(self, cell: Cell) -> int:
        """Return the node for a cell: its part's if its room is divided, or else the room's id."""
        room = self._layout.owner(cell)
        return next((node for ground, node in self._parts.get(room, ()) if cell in ground), room)

    def onward(self, node: int, shut: Shut) -> Iterator[tuple[int, Passage]]:
        """Yield each node one step on from `node`, with its passage, unless that is `shut`."""
        graph = self._graph
        for way in graph.ways_from(node):
            if can_take(graph, way, shut):
                yield way.onward, graph.passages[way.id]

    def reach(
        self,
        start: int,
        shut: Shut,
        held: Collection[str] = (),
        until: int | None = None,
        usable: Container[str] | None = None,
    ) -> Reach:
        """Return what can be reached from `start` by someone who gathers every key on the way.

        It assumes that they can get back from each key. Only `usable` keys count, if given.
        """
        reached: set[int] = set()
        used: list[str] = []
        found = dict.fromkeys(held)
        opened = set(held)
        behind: dict[str, set[int]] = defaultdict(set)
        still_locked = locked(opened)

        def ahead(ring: set[int]) -> set[int]:
            onward = set()
            for node in sorted(ring & self.opens.keys()):
                found.update(dict.fromkeys(sorted(self.opens[node])))
            for node in ring:
                for other, passage in self.onward(node, shut):
                    if passage.lock and passage in still_locked:
                        behind[passage.lock].add(other)
                    elif other not in reached:
                        onward.add(other)
            return onward

        frontier = {start}
        while frontier:
            for ring in flood(frontier, ahead):
                reached |= ring
                if until in ring:
                    return Reach(reached, used, list(found))
            ready = sorted(
                lock for lock in found.keys() & behind.keys() if usable is None or lock in usable
            )
            gains = {lock: gain for lock in ready if (gain := behind.pop(lock) - reached)}
            used += gains
            opened.update(gains)
            frontier = set().union(*gains.values())
        return Reach(reached, used, list(found))

    def _split_at_keys(self) -> Iterator[Passage]:
        """Split each room with keys into nodes, and yield each step between those as an arch."""
        layout = self._layout
        nodes = count(-1, -1)
        keys: dict[int, dict[Cell, set[str]]] = defaultdict(lambda: defaultdict(set))
        for thing in layout.things:
            if thing.opens is not None and not thing.is_goal:
                keys[layout.owner(thing.at)][thing.at].add(thing.opens)
        for room, cells in keys.items():
            pieces = (layout.room(room).ground - Region(cells)).pieces()
            parts = [*(Region([cell]) for cell in cells), *pieces]
            self._parts[room] = list(zip(parts, nodes, strict=False))
            del self.rooms[room]
            self.rooms |= {node: room for _, node in self._parts[room]}
            for cell, locks in cells.items():
                self.opens[self.node(cell)] = frozenset(locks)
                for near in (towards(cell, way) for way in DIRECTIONS):
                    if layout.owner(near) == room:
                        yield Passage(cell, near, "arch")
