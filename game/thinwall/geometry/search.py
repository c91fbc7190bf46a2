"""The one flood fill. Every question of reach, about cells or about rooms, is asked of it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

# Cells or rooms by number: as a set, or as the bits of a mask (see frame.py).
Ring = TypeVar("Ring", int, set[int])

Ahead = Callable[[set[int]], set[int]]


def flood(start: Ring, ahead: Callable[[Ring], Ring]) -> Iterator[Ring]:
    """Yield `start`, then all that is one step from it, then two steps, until nothing is new.

    `ahead` gives what is one step from a ring. Steps must work both ways: then a
    step can only lead back into the last two rings, and nothing older needs to be remembered.
    """
    behind = ring = start
    while ring:
        yield ring
        reached = ahead(ring)
        if isinstance(reached, int):
            behind, ring = ring, reached & ~(ring | behind)
        else:
            behind, ring = ring, reached.difference(ring, behind)


def reach(start: set[int], ahead: Ahead) -> set[int]:
    """Everything that the flood gets to."""
    reached: set[int] = set()
    reached.update(*flood(start, ahead))
    return reached


def along(links: Mapping[int, Iterable[int]]) -> Ahead:
    """Steps along the links of a graph."""
    return lambda ring: {other for node in ring for other in links[node]}


def groups(nodes: Iterable[int], ahead: Ahead) -> list[list[int]]:
    """`nodes`, split into the groups that reach one another."""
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
                path.append(min(ahead({path[-1]}) & earlier))
            return path[::-1]
        rings.append(ring)
    return None
