"""The ways out of a room, and the passages that nobody can go round."""

from collections import defaultdict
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
    """Return the passages of each doorway that every walk from `start` to some room must take.

    A room *dominates* another if every walk to that one passes through it. A way in is the only one
    if all the others come from rooms that this room dominates. This holds with drops too.
    """
    ways_in: dict[int, list[tuple[int, Passage]]] = defaultdict(list)
    finished: list[int] = []
    stack = [(start.id, links_from(layout, start, shut))]
    while stack:
        if link := next(stack[-1][1], None):
            is_new = link.room.id not in ways_in and link.room is not start
            ways_in[link.room.id].append((stack[-1][0], link.passage))
            if is_new:
                stack.append((link.room.id, links_from(layout, link.room, shut)))
        else:
            finished.append(stack.pop()[0])
    order = finished[-2::-1]
    rank = {id: place for place, id in enumerate(finished)}
    above = {start.id: start.id}  # each room's nearest dominator

    def common_dominator(one: int, other: int) -> int:
        while one != other:
            one, other = (above[one], other) if rank[one] < rank[other] else (one, above[other])
        return one

    changed = True
    while changed:
        changed = False
        for id in order:
            nearest, *others = (source for source, _ in ways_in[id] if source in above)
            for other in others:
                nearest = common_dominator(nearest, other)
            changed |= above.get(id) != nearest
            above[id] = nearest
    needed = (
        [way for source, way in ways_in[id] if common_dominator(source, id) != id]
        for id in sorted(order)
    )
    doorways = (layout.doorway(ways[0]) for ways in needed if len(ways) == 1)
    return [passage for doorway in doorways for passage in doorway.passages if passage not in shut]
