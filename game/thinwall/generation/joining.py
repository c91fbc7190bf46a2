"""The ways of joining two places: a hallway or a gate."""

from collections.abc import Iterable, Iterator
from heapq import heapify, heappop, heappush
from random import Random

from thinwall.cavern.steps import Step
from thinwall.common.wording import counted
from thinwall.generation.draft import Draft
from thinwall.generation.routes import Route, closest_cells, nearest_route, wound
from thinwall.geometry.region import Region


def join(draft: Draft, source: Region, goals: Region, rng: Random) -> tuple[Step, list[int]]:
    """Join `source` to the closest of `goals`. Returns the step, and the rooms it involved."""
    if draft.recipe.join != "gates" and (route := nearest_route(draft, source, goals, rng)):
        return dig(draft, route, rng)
    a, b = closest_cells(draft, source, goals, rng)
    draft.open(a, b, "gate")
    return draft.step("Opened a gate"), [draft.owner(a), draft.owner(b)]


def dig(draft: Draft, route: Route, rng: Random, purpose: str = "") -> tuple[Step, list[int]]:
    """Dig a hallway. One that ends at another hallway becomes a branch of it."""
    route = wound(draft, route, rng)
    first, last = route.path[0], route.path[-1]
    goal = draft.rooms[draft.owner(route.b)]
    if goal.hallway:
        draft.extend(goal, Region(route.path))
    else:
        draft.add_room(Region(route.path), "hallway", "hallway")
        draft.open_doorway(last, route.b, rng)
        draft.closed |= Region([last])
    draft.open_doorway(route.a, first, rng)
    draft.closed |= Region([first])
    step = draft.step(f"Dug a hallway of {counted(len(route.path), 'cell')}{purpose}")
    return step, [draft.owner(route.a), draft.owner(first), goal.id]


class Networks:
    """Groups of rooms that are being merged into one.

    The smallest group always reaches out to its closest neighbour. That gives a minimum spanning
    tree, and the search never has to start from the one big group.
    """

    def __init__(self, draft: Draft, groups: Iterable[list[int]]) -> None:
        self._draft = draft
        self._members = {group[0]: group for group in groups}
        self._leader = {id: leader for leader, group in self._members.items() for id in group}
        self._queue = [(len(group), leader) for leader, group in self._members.items()]
        heapify(self._queue)

    def smallest_in_turn(self) -> Iterator[Region]:
        """The ground of the smallest group, again and again, until one group is left."""
        while len(self._members) > 1:
            size, leader = heappop(self._queue)
            if len(members := self._members.get(leader, ())) == size:
                yield Region.union(self._draft.rooms[id].ground for id in members)

    def merge(self, ids: Iterable[int]) -> None:
        """Make one group of those that hold these rooms. A new room joins it too."""
        leaders = sorted({self._leader.setdefault(id, id) for id in ids})
        *smaller, largest = sorted((self._members.pop(id, [id]) for id in leaders), key=len)
        for group in smaller:
            largest += group
            self._leader.update(dict.fromkeys(group, largest[0]))
        self._members[largest[0]] = largest
        heappush(self._queue, (len(largest), largest[0]))

    @property
    def caption(self) -> str:
        left = len(self._members)
        return f"{left} suites remain" if left > 1 else "All suites are joined"
