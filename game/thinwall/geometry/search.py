"""The flood fill behind every question of distance, about cells or rooms by number.

A step need not work both ways.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from math import inf

Ahead = Callable[[set[int]], set[int]]
"""Gives what is one step on from a ring."""


def flood(start: set[int], ahead: Ahead) -> Iterator[set[int]]:
    """Yield `start`, then all that is one step from it, then two steps, until nothing is new."""
    ring = start
    reached = start.copy()
    while ring:
        yield ring
        ring = ahead(ring) - reached
        reached |= ring


def reach(start: set[int], ahead: Ahead) -> set[int]:
    """Everything that the flood gets to."""
    reached: set[int] = set()
    reached.update(*flood(start, ahead))
    return reached


def along(links: Mapping[int, Iterable[int]]) -> Ahead:
    """Steps along the links of a graph."""
    return lambda ring: {other for node in ring for other in links[node]}


def groups(nodes: Iterable[int], ahead: Ahead) -> list[list[int]]:
    """`nodes`, split into the groups that reach one another. Here steps must work both ways."""
    grouped: set[int] = set()
    found = []
    for node in nodes:
        if node not in grouped:
            group = reach({node}, ahead)
            grouped |= group
            found.append(sorted(group))
    return found


def shortest(start: int, goals: Callable[[set[int]], set[int]], ahead: Ahead) -> list[int] | None:
    """A shortest path from `start` to a goal, both included. `goals` picks them out of a ring."""
    rings: list[set[int]] = []
    for ring in flood({start}, ahead):
        if found := goals(ring):
            path = [min(found)]
            for earlier in reversed(rings):
                path.append(_before(path[-1], earlier, ahead))
            return path[::-1]
        rings.append(ring)
    return None


def cheapest(start: int, goal: int, ahead: Ahead, cost: Callable[[int], float]) -> list[int] | None:
    """The path whose nodes after `start` cost least in all. Of several, one with fewest steps."""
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


def _before(node: int, ring: set[int], ahead: Ahead) -> int:
    """One of `ring` that leads to `node`. Most steps can be taken back, so those go first."""
    likely = ahead({node}) & ring
    for others in (likely, ring):
        if found := [other for other in others if node in ahead({other})]:
            return min(found)
    raise AssertionError("a ring holds only what the one before leads to")
