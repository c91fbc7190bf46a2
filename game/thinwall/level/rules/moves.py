"""The rule for moving. The player, the tour, `verify` and the library all ask here.

A step within a room is free. Any other needs a passage, which `lets_through` judges.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Set

from thinwall.geometry.grid import Cell, touch
from thinwall.geometry.search import Ahead, cheapest, reach, shortest
from thinwall.level.model.base_map import BaseMap
from thinwall.level.model.passage import Passage, PassagesWhere, Shut
from thinwall.level.model.room import ROCK
from thinwall.level.model.room_graph import RoomGraph, Way


def lets_through(passage: Passage, start: Cell, shut: Shut) -> bool:
    """Tell whether a passage can be taken from `start`, one of its two cells."""
    return (not passage.one_way or start == passage.a) and passage not in shut


def can_take(graph: RoomGraph, way: Way, shut: Shut) -> bool:
    return lets_through(graph.passages[way.id], way.cell, shut)


def locked(held: Container[str | None]) -> Shut:
    """Return the passages that stay shut to someone who can open only the locks in `held`."""
    return PassagesWhere(lambda passage: passage.lock is not None and passage.lock not in held)


def can_step(layout: BaseMap, a: Cell, b: Cell, shut: Shut = ()) -> bool:
    """Tell whether one step leads from `a` to the cell `b` beside it."""
    here = layout.owner(a)
    there = layout.owner(b)
    if ROCK in (here, there) or not touch(a, b):
        return False
    if here == there:
        return True
    passage = layout.passage_between(a, b)
    return passage is not None and lets_through(passage, a, shut)


def neighbours(layout: BaseMap, cell: Cell, shut: Shut, diagonal: bool = False) -> list[Cell]:
    """Return the cells one step from `cell`, in reading order; none if it is not floor."""
    grid = layout.flat.grid
    ahead = _stepper(layout, shut, diagonal=diagonal)
    onward = ahead({grid.number(cell)}) if layout.owner(cell) else set()
    return list(map(grid.cell, sorted(onward)))


def cells_reached_by_room(layout: BaseMap, start: Cell, shut: Shut) -> Counter[int]:
    """Count the cells of each room that can be walked to from `start`, which is floor."""
    grid, owners, _ = layout.flat
    return Counter(map(owners.__getitem__, reach({grid.number(start)}, _stepper(layout, shut))))


def route(
    layout: BaseMap,
    start: Cell,
    goal: Set[Cell] | Callable[[Cell], bool],
    shut: Shut = (),
    over: Container[Cell] | None = None,
    blocked: Iterable[Cell] = (),
    diagonal: bool = False,
) -> list[Cell] | None:
    """Return a shortest walk from `start` to the nearest goal cell, both included, or None.

    `goal` is a set of cells or a test of one. The walk keeps to `over`, if that is given.
    """
    grid = layout.flat.grid
    anywhere = _stepper(layout, shut, blocked, diagonal)
    numbers = (
        set() if callable(goal) else {grid.number(cell) for cell in goal if layout.owner(cell)}
    )
    if not layout.owner(start) or not (callable(goal) or numbers):
        return None

    def next_ring(ring: set[int]) -> set[int]:
        reached = anywhere(ring)
        return reached if over is None else {i for i in reached if grid.cell(i) in over}

    def goals_in(ring: set[int]) -> set[int]:
        if callable(goal):
            return {i for i in ring if goal(grid.cell(i))}
        return ring & numbers

    path = shortest(grid.number(start), goals_in, next_ring)
    return None if path is None else list(map(grid.cell, path))


def cheapest_route(
    layout: BaseMap,
    start: Cell,
    goal: Cell,
    shut: Shut,
    blocked: Iterable[Cell],
    cost: Callable[[Cell], float],
    diagonal: bool = False,
) -> list[Cell] | None:
    """Return the walk whose cells `cost` least in all, or None. It enters no cell costing `inf`."""
    if not layout.owner(start) or not layout.owner(goal):
        return None
    grid = layout.flat.grid
    ahead = _stepper(layout, shut, blocked, diagonal)
    path = cheapest(grid.number(start), grid.number(goal), ahead, lambda i: cost(grid.cell(i)))
    return None if path is None else list(map(grid.cell, path))


def _stepper(
    layout: BaseMap, shut: Shut, blocked: Iterable[Cell] = (), diagonal: bool = False
) -> Ahead:
    """Return a function from a set of cell numbers to the numbers of the cells one step on."""
    grid, owners, ways = layout.flat
    stride = grid.stride
    closed = {grid.number(cell) for cell in blocked if layout.owner(cell)} if blocked else None

    def ahead(ring: set[int]) -> set[int]:
        reached: set[int] = set()
        add = reached.add
        for i in ring:
            room = owners[i]
            if owners[i - 1] == room:
                add(i - 1)
            if owners[i + 1] == room:
                add(i + 1)
            if owners[i - stride] == room:
                add(i - stride)
            if owners[i + stride] == room:
                add(i + stride)
            if i in ways:
                for j, passage in ways[i]:
                    if lets_through(passage, grid.cell(i), shut):
                        add(j)
        if diagonal:
            reached.update(j for i in ring for j in slanting_from(i))
        return reached - closed if closed else reached

    def is_open(i: int, j: int) -> bool:
        return owners[i] == owners[j] or can_step(layout, grid.cell(i), grid.cell(j), shut)

    def slanting_from(i: int) -> Iterator[int]:
        """Yield the diagonal neighbours to which both ways round the corner are open."""
        across = [j for j in (i - 1, i + 1) if is_open(i, j)]
        for down in (j for j in (i - stride, i + stride) if is_open(i, j)):
            for side in across:
                if is_open(side, far := side + down - i) and is_open(down, far):
                    yield far

    return ahead
