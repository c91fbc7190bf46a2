"""The flood fill behind every question of distance, about cells or rooms by number.

A step need not work both ways.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from math import inf

Ahead = Callable[[set[int]], set[int]]
"""A function that returns the nodes one step on from a set of nodes."""


def flood(start: set[int], ahead: Ahead) -> Iterator[set[int]]:
    """Yield `start`, then all that is one step from it, then two steps, until nothing is new."""
    ring = start
    reached = start.copy()
    while ring:
        yield ring
        ring = ahead(ring) - reached
        reached |= ring


def reach(start: set[int], ahead: Ahead) -> set[int]:
    """Return every node that can be reached from `start`, which is included."""
    reached: set[int] = set()
    reached.update(*flood(start, ahead))
    return reached


def along(links: Mapping[int, Iterable[int]]) -> Ahead:
    """Return the step function that follows the links of a graph."""
    return lambda ring: {other for node in ring for other in links[node]}


def groups(nodes: Iterable[int], ahead: Ahead) -> list[list[int]]:
    """Split `nodes` into connected groups. Here steps must work both ways."""
    grouped: set[int] = set()
    found = []
    for node in nodes:
        if node not in grouped:
            group = reach({node}, ahead)
            grouped |= group
            found.append(sorted(group))
    return found


def shortest(start: int, goals: Callable[[set[int]], set[int]], ahead: Ahead) -> list[int] | None:
    """Return a shortest path from `start` to a node that `goals` picks from a ring, or None."""
    rings: list[set[int]] = []
    for ring in flood({start}, ahead):
        if found := goals(ring):
            path = [min(found)]
            for earlier in reversed(rings):
                path.append(_predecessor(path[-1], earlier, ahead))
            return path[::-1]
        rings.append(ring)
    return None


def cheapest(start: int, goal: int, ahead: Ahead, cost: Callable[[int], float]) -> list[int] | None:
    """Return the path whose nodes after `start` cost least, or None. Fewer steps break a tie."""
    came_from = {start: start}
    queue = [(0.0, 0, start)]
    while queue:
        so_far, steps, node = heappop(queue)
        if node == goal:
            path = [node]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        # A node costs the same from every side, so the first way to it is the cheapest.
        for other in [it for it in ahead({node}) if it not in came_from]:
            came_from[other] = node
            if (total := so_far + cost(other)) < inf:
                heappush(queue, (total, steps + 1, other))
    return None


def _predecessor(node: int, ring: set[int], ahead: Ahead) -> int:
    """Return a node of `ring` from which one step leads to `node`."""
    likely = ahead({node}) & ring  # most steps can be taken back, so try those first
    for others in (likely, ring):
        if found := [other for other in others if node in ahead({other})]:
            return min(found)
    raise AssertionError("a ring holds only what the one before leads to")
