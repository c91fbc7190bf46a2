"""A level as a graph, for questions about locks and drops.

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
from thinwall.level.rules.moves import lets_through, locked


class Reach(NamedTuple):
    nodes: set[int]
    used: list[str]
    """The locks that had to be opened to get further, in order."""


class Areas:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.rooms: dict[int, int] = {room.id: room.id for room in layout.rooms}
        """The room of each node."""
        self.opens: dict[int, frozenset[str]] = {}
        self._parts: dict[int, list[tuple[Region, int]]] = {}
        self._ways: dict[int, list[tuple[int, Passage | None, Cell]]] = defaultdict(list)
        self._split_at_keys()
        for passage in layout.passages:
            a, b = map(self.node, passage.ends)
            self._ways[a].append((b, passage, passage.a))
            self._ways[b].append((a, passage, passage.b))

    def node(self, cell: Cell) -> int:
        room = self._layout.owner(cell)
        return next((node for ground, node in self._parts.get(room, ()) if cell in ground), room)

    def onward(self, node: int, shut: Shut) -> Iterator[tuple[int, Passage | None]]:
        for other, passage, cell in self._ways[node]:
            if passage is None or lets_through(passage, cell, shut):
                yield other, passage

    def reach(
        self,
        start: int,
        shut: Shut,
        held: Collection[str] = (),
        until: int | None = None,
        usable: Container[str] | None = None,
    ) -> Reach:
        """All that opens up from `start`, to someone who gathers every key that they can get to.

        It takes for granted that they can get back from each. Only `usable` keys count, if given.
        """
        reached: set[int] = set()
        used: list[str] = []
        found, opened = set(held), set(held)
        behind: dict[str, set[int]] = defaultdict(set)
        still_locked = locked(opened)

        def ahead(ring: set[int]) -> set[int]:
            onward = set()
            for node in ring:
                found.update(self.opens.get(node, ()))
                for other, passage in self.onward(node, shut):
                    if passage and passage.lock and passage in still_locked:
                        behind[passage.lock].add(other)
                    elif other not in reached:
                        onward.add(other)
            return onward

        frontier = {start}
        while frontier:
            for ring in flood(frontier, ahead):
                reached |= ring
                if until in ring:
                    return Reach(reached, used)
            ready = sorted(
                lock for lock in found & behind.keys() if usable is None or lock in usable
            )
            gains = {lock: gain for lock in ready if (gain := behind.pop(lock) - reached)}
            used += gains
            opened.update(gains)
            frontier = set().union(*gains.values())
        return Reach(reached, used)

    def _split_at_keys(self) -> None:
        layout, nodes = self._layout, count(-1, -1)
        keys: dict[int, dict[Cell, set[str]]] = defaultdict(lambda: defaultdict(set))
        for thing in layout.things:
            if thing.opens is not None:
                keys[layout.owner(thing.at)][thing.at].add(thing.opens)
        for room, cells in keys.items():
            pieces = (layout.room(room).ground - Region(cells)).pieces()
            parts = [*(Region([cell]) for cell in cells), *pieces]
            self._parts[room] = list(zip(parts, nodes, strict=False))
            del self.rooms[room]
            self.rooms |= {node: room for _, node in self._parts[room]}
            for cell, locks in cells.items():
                self.opens[here := self.node(cell)] = frozenset(locks)
                for near in (towards(cell, way) for way in DIRECTIONS):
                    if layout.owner(near) == room:
                        self._ways[here].append((self.node(near), None, cell))
                        self._ways[self.node(near)].append((here, None, near))
