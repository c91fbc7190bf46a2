"""The questions about moving and seeing that a level and a draft both answer.

`shut` is any collection of passages that count as shut. With none, every door is open, secret and
locked ones too. The examples here are run as tests.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Set
from math import inf
from typing import Any, SupportsFloat

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.values import expect, plain_numbers, require_bool
from thinwall.geometry.grid import AnyCell, Cell, as_cell, as_cells
from thinwall.level.model.furnished_map import FurnishedMap
from thinwall.level.model.passage import Passage, Shut
from thinwall.level.model.room import AnyRoom, id_of
from thinwall.level.rules import moves, sight
from thinwall.level.rules.flows import Flow, Search, StepMap, shut_on
from thinwall.level.rules.outlines import Outline, Tracing
from thinwall.level.rules.slopes import is_painted_with_slopes

AnyShut = Iterable[Passage] | Container[Passage]
Cost = Callable[[Cell], SupportsFloat] | Mapping[Cell, SupportsFloat]


class Questions:
    @property
    def _map(self) -> FurnishedMap:
        raise NotImplementedError

    @property
    def _recipe(self) -> Mapping[str, Any] | None:
        raise NotImplementedError

    @property
    def _step_map(self) -> StepMap:
        raise NotImplementedError

    def outlines(self) -> list[Outline]:
        """Return the walls and brinks as they are painted, slopes included. Passages are open.

        >>> level = thinwall.generate("moss")
        >>> {outline.kind for outline in level.outlines()} == {"wall", "brink"}
        True
        """
        return Tracing(self._map, sloped=is_painted_with_slopes(self._recipe)).outlines()

    def can_step(self, a: AnyCell, b: AnyCell, shut: AnyShut = ()) -> bool:
        """Tell whether one step leads from `a` to the cell `b` beside it.

        >>> level = thinwall.generate("moss", "halls")
        >>> door = next(way for way in level.passages if way.kind == "door")
        >>> level.can_step(door.a, door.b), level.can_step(door.a, door.b, shut=[door])
        (True, False)
        """
        return moves.can_step(self._map, as_cell(a), as_cell(b), as_shut(shut))

    def neighbours(self, cell: AnyCell, shut: AnyShut = (), diagonal: bool = False) -> list[Cell]:
        """Return the cells one step from `cell`, in reading order. A gate counts as a step.

        >>> level = thinwall.generate("moss", "islands")
        >>> gate = next(way for way in level.passages if way.kind == "gate")
        >>> gate.b in level.neighbours(gate.a), gate.b in level.neighbours(gate.a, shut=[gate])
        (True, False)
        """
        return moves.neighbours(self._map, as_cell(cell), as_shut(shut), _as_diagonal(diagonal))

    def distances(
        self,
        *cells: AnyCell,
        shut: AnyShut = (),
        blocked: Iterable[AnyCell] = (),
        limit: SupportsFloat | None = None,
        diagonal: bool = False,
    ) -> dict[Cell, int]:
        """Return each reachable cell's steps from the nearest of `cells`, lowest first.

        No step goes onto a `blocked` cell, and none is counted beyond `limit`.

        >>> level = thinwall.generate("moss")
        >>> steps = level.distances(level.start)
        >>> closer = min(level.neighbours(level.exit), key=steps.get)
        >>> steps[level.start], steps[level.exit] - steps[closer]
        (0, 1)
        >>> locked = [way for way in level.passages if way.lock]
        >>> level.exit in level.distances(level.start, shut=locked)
        False
        """
        return self._search("distances", cells, shut, blocked, diagonal).distances(_as_limit(limit))

    def flow(
        self,
        *cells: AnyCell,
        shut: AnyShut = (),
        blocked: Iterable[AnyCell] = (),
        limit: SupportsFloat | None = None,
        diagonal: bool = False,
    ) -> Flow:
        """Return the way to the nearest of `cells` from everywhere, for many walkers to share.

        No step goes onto a `blocked` cell, but a walker may stand on one.

        >>> level = thinwall.generate("moss")
        >>> flow = level.flow(level.start)
        >>> flow.steps(level.exit) - flow.steps(flow.next(level.exit))
        1
        """
        return Flow(self._search("flow", cells, shut, blocked, diagonal), _as_limit(limit))

    def _search(
        self,
        name: str,
        cells: tuple[AnyCell, ...],
        shut: AnyShut,
        blocked: Iterable[AnyCell],
        diagonal: bool,
    ) -> Search:
        """Check a question's arguments and return its search, dropping `cells` not on floor."""
        if any(map(_looks_like_shut, cells)):
            raise ThinwallError(f"{name} takes cells. Name the passages: {name}(cell, shut=shut).")
        floor = list(filter(self._map.owner, map(as_cell, cells)))
        closed = shut_on(self._map, as_shut(shut))
        return Search(self._step_map, floor, closed, as_cells(blocked), _as_diagonal(diagonal))

    def can_see(self, a: AnyCell, b: AnyCell, shut: AnyShut = ()) -> bool:
        """Tell whether the cell `b` can be seen from `a`, however far. It agrees with `visible`.

        >>> level = thinwall.generate("moss", "halls")
        >>> door = next(way for way in level.passages if way.kind == "door")
        >>> level.can_see(door.a, door.b), level.can_see(door.a, door.b, shut=[door])
        (True, False)
        """
        a, b, shut, layout = as_cell(a), as_cell(b), as_shut(shut), self._map
        if not (layout.box.holds(a) and layout.box.holds(b) and layout.seat(a)):
            return False
        return sight.can_see(layout, a, b, shut)

    def visible(self, cell: AnyCell, radius: SupportsFloat, shut: AnyShut = ()) -> set[Cell]:
        """Return the cells within `radius` seen from `cell`, water and furniture included.

        >>> level = thinwall.generate("moss", "halls")
        >>> door = next(way for way in level.passages if way.kind == "door")
        >>> door.b in level.visible(door.a, 8), door.b in level.visible(door.a, 8, shut=[door])
        (True, False)
        """
        reach = _non_negative("A radius", radius)
        cell = as_cell(cell)
        if not (self._map.box.holds(cell) and self._map.seat(cell)):
            return set()
        return sight.visible(self._map, cell, reach, as_shut(shut))

    def connected(self, a: AnyCell | AnyRoom, b: AnyCell | AnyRoom, shut: AnyShut = ()) -> bool:
        """Tell whether a walk, gates included, leads from one cell or room to another."""
        return self.shortest_walk(a, b, shut) is not None

    def shortest_walk(
        self,
        a: AnyCell | AnyRoom,
        b: AnyCell | AnyRoom,
        shut: AnyShut = (),
        blocked: Iterable[AnyCell] = (),
        cost: Cost | None = None,
        diagonal: bool = False,
    ) -> list[Cell] | None:
        """Return the cells of a shortest walk from `a` to `b`, both included, or None if none.

        A gate is one step. No step goes onto a `blocked` cell. With `cost`, the price of a step
        onto each cell, it is the cheapest walk. A cell that a mapping lacks costs 1.

        >>> level = thinwall.generate("moss")
        >>> level.shortest_walk(level.start, level.exit)[-1] == level.exit
        True
        >>> print(level.shortest_walk(level.start, level.exit, shut=level.passages))
        None
        """
        start = self._cell_or_room_centre(a)
        goal = self._cell_or_room_centre(b)
        shut, closed, diagonal = as_shut(shut), as_cells(blocked), _as_diagonal(diagonal)
        if cost is None:
            return moves.route(self._map, start, {goal}, shut, None, closed, diagonal)
        return moves.cheapest_route(self._map, start, goal, shut, closed, _as_cost(cost), diagonal)

    def _cell_or_room_centre(self, place: Any) -> Cell:
        return as_cell(place) if id_of(place) is None else self._map.room(place).centre


def as_shut(shut: AnyShut) -> Shut:
    """Return `shut` as a container of passages. An iterable must hold only passages."""
    if isinstance(shut, tuple) and not shut:
        return ()
    if isinstance(shut, (set, frozenset)):  # it need not be hashed again
        for passage in shut:
            expect(passage, Passage)
        return shut
    if isinstance(shut, Iterable):
        return frozenset(expect(passage, Passage) for passage in shut)
    if not isinstance(shut, Container):
        raise ThinwallError(f"shut is a collection of passages, not {quoted(shut)}.")
    return shut


def _as_diagonal(value: object) -> bool:
    return value is not False and require_bool("diagonal", value)


def _as_limit(limit: SupportsFloat | None) -> float:
    return inf if limit is None else _non_negative("limit", limit)


def _non_negative(name: str, value: Any) -> float:
    """Return the value as a float, infinite from 2**53 up; refuse all but a number from 0 up."""
    number = plain_numbers(value)
    if type(number) not in (int, float) or not number >= 0:
        raise ThinwallError(f"{name} is a number from 0 up, not {quoted(value)}.")
    return float(number) if number < 2**53 else inf


def _as_cost(cost: Cost) -> Callable[[Cell], float]:
    """Return a checked function for a cell's cost. A cell that a mapping lacks costs 1."""
    if isinstance(cost, Mapping):
        return lambda cell: _non_negative("A cost", cost.get(cell, 1))
    if not callable(cost):
        raise ThinwallError(f"cost is a function of a cell, or a mapping, not {quoted(cost)}.")
    return lambda cell: _non_negative("A cost", cost(cell))


def _looks_like_shut(value: Any) -> bool:
    """Tell whether a collection of passages was given where a cell belongs."""
    if isinstance(value, tuple | list | Set):
        return not value or isinstance(next(iter(value)), Passage)
    return False
