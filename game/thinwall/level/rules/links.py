"""The ways out of a room, and the passages that nobody can go round."""

from collections.abc import Iterator
from typing import NamedTuple

from thinwall.level.model.doorway import Doorway
from thinwall.level.model.layout import Layout
from thinwall.level.model.passage import Passage, Shut
from thinwall.level.model.room import Room
from thinwall.level.rules.moves import can_take


class Link(NamedTuple):
    room: Room
    """The room that the passage leads to."""
    passage: Passage


def links_from(layout: Layout, room: Room, shut: Shut) -> Iterator[Link]:
    """Return the open ways out of a room, from the top of the map down. A wide doorway is one."""
    graph = layout.room_graph()
    ways = (way for way in graph.ways_from(room.id) if can_take(graph, way, shut))
    links = (Link(layout.room(way.onward), graph.passages[way.id]) for way in ways)
    by_doorway: dict[Doorway, Link] = {}
    for link in sorted(links, key=lambda link: link.passage.top_down):
        by_doorway.setdefault(layout.doorway(link.passage), link)
    return iter(by_doorway.values())


def chokepoints(layout: Layout, start: Room, shut: Shut) -> list[Passage]:
    """Return the passages of each doorway that every walk from `start` to some room must take."""
    import networkx  # late, as it is slow to import

    # Each way is a node between its two rooms, so that it can dominate the room that it leads to.
    # Ways are numbered down from -1, as numbers are much quicker to hash.
    ways: dict[int, Link] = {}
    steps = [(start.id, start.id)]
    for room in layout.rooms:
        for link in links_from(layout, room, shut):
            ways[number := -1 - len(ways)] = link
            steps += (room.id, number), (number, link.room.id)
    graph: networkx.DiGraph[int] = networkx.DiGraph()
    graph.add_edges_from(steps)
    above = networkx.immediate_dominators(graph, start.id)
    only_ways = (ways[above[room.id]] for room in layout.rooms if above.get(room.id) in ways)
    return [
        it for way in only_ways for it in layout.doorway(way.passage).passages if it not in shut
    ]
