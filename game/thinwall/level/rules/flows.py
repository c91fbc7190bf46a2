"""Steps counted over a whole map at once: from some cells, or towards them for many walkers."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import inf

from thinwall.geometry.grid import DIRECTIONS, AnyCell, Box, Cell, as_cell, touch, towards
from thinwall.geometry.region import Region
from thinwall.geometry.ripple import CellPair, Moves, Ripple
from thinwall.level.model.base_map import BaseMap
from thinwall.level.model.passage import Passage, Shut
from thinwall.level.rules.moves import can_step, lets_through

_SMALL_MAP = 256 * 256  # cells. On a larger one, a flow spreads only as far as it is asked about.
_FIRST_REACH = 64


@dataclass(frozen=True)
class StepMap:
    """Every step that the rule for moving allows on a map."""

    box: Box
    stepping: tuple[Region, ...]
    """The cells that can step north, east, south and west."""
    gates: tuple[Passage, ...] = ()

    @classmethod
    def of(cls, layout: BaseMap, shut: Shut = ()) -> "StepMap":
        grounds = [room.ground for room in layout.rooms_by_id.values()]
        east = Region.union(ground & ground.moved(-1, 0) for ground in grounds)
        south = Region.union(ground & ground.moved(0, -1) for ground in grounds)
        in_rooms = cls(layout.box, (south.moved(0, 1), east, south, east.moved(1, 0)))
        return in_rooms.redone(layout, set(map(layout.flat.grid.cell, layout.flat.ways)), shut)

    def redone(self, layout: BaseMap, cells: set[Cell], shut: Shut = ()) -> "StepMap":
        """Return a copy in which the steps from these cells are those that the map now allows."""
        stale = Region(filter(self.box.holds, cells))
        stepping = (
            (before - stale)
            | Region(cell for cell in stale if can_step(layout, cell, towards(cell, way), shut))
            for way, before in zip(DIRECTIONS, self.stepping, strict=True)
        )
        kept = (gate for gate in self.gates if gate.a not in cells)
        found = (way for cell in stale for way in layout.passages_at(cell) if way.a == cell)
        gates = (way for way in found if way.traits.leaps and way not in shut)
        return StepMap(self.box, tuple(stepping), (*kept, *gates))

    def moves_in(self, box: Box) -> Moves:
        return self._all_moves if box == self.box else Moves.of(box, self.stepping)

    @cached_property
    def _all_moves(self) -> Moves:
        return Moves.of(self.box, self.stepping)


class LiveStepMap:
    """The step map of a map that changes. It is made when first needed, and then kept up."""

    def __init__(self, layout: BaseMap, shut: Shut = ()) -> None:
        self._layout, self._shut = layout, shut
        self._step_map: StepMap | None = None
        self._stale: set[Cell] = set()

    def changed(self, cells: Iterable[Cell]) -> None:
        """Mark cells as stale, so that `current` works out their steps again."""
        if self._step_map:
            self._stale.update(cells)

    def current(self) -> StepMap:
        """Return the step map, building it or redoing its stale cells first."""
        if not self._step_map:
            self._step_map = StepMap.of(self._layout, self._shut)
        elif self._stale:
            beside = {towards(cell, way) for cell in self._stale for way in DIRECTIONS}
            self._step_map = self._step_map.redone(self._layout, self._stale | beside, self._shut)
            self._stale = set()
        return self._step_map


@dataclass(frozen=True)
class Search:
    """A question about the steps from some cells, or to them.

    It keeps all that it needs, so a later edit of the map does not change its answer.
    """

    step_map: StepMap
    cells: Collection[Cell]
    """The cells to count from or to. Each is floor."""
    shut: Collection[Passage] = ()
    """The shut passages. Each is on the map."""
    blocked: Collection[Cell] = ()
    diagonal: bool = False

    def distances(self, limit: float) -> dict[Cell, int]:
        return Ripple(self.moves(limit), self.cells, limit).counts() if self.cells else {}

    def moves(self, limit: float) -> Moves:
        """Return the moves on as much of the map as lies within `limit` steps."""
        box = whole = self.step_map.box
        if limit < max(whole.size) and self.cells:
            box = Box.around(self.cells).grown(int(limit)).within(whole)
        leaps = [leap for leap in self._open_gate_steps() if any(map(box.holds, leap))]
        if leaps and box != whole:
            return self.moves(inf)
        ends = [way.ends for way in self.shut if touch(*way.ends)]
        sides = [*ends, *((b, a) for a, b in ends)]
        moves = self.step_map.moves_in(box).changed(without=sides, leaps=leaps)
        if self.diagonal:
            moves = moves.with_diagonals()
        return moves.avoiding({*self.blocked} - {*self.cells}) if self.blocked else moves

    def _open_gate_steps(self) -> Iterator[CellPair]:
        for gate in self.step_map.gates:
            for start, end in gate.ends, gate.ends[::-1]:
                if lets_through(gate, start, self.shut):
                    yield start, end


class Flow:
    """The way to the nearest of some cells from every other. Many walkers can share one."""

    def __init__(self, search: Search, limit: float = inf) -> None:
        self._search, self._limit = search, limit
        box = search.step_map.box
        self._spread(limit if box.width * box.height <= _SMALL_MAP else min(limit, _FIRST_REACH))

    def steps(self, cell: AnyCell) -> int | None:
        """Return the number of steps from `cell` to the goal, or None if there is no way."""
        cell = as_cell(cell)
        while (steps := self._ripple.steps(cell)) is None and self._could_reach(cell):
            self._spread(min(self._limit, 4 * self._reach))
        return steps

    def next(self, cell: AnyCell) -> Cell | None:
        """Return the cell to step to from `cell`: None if there is no way, or it is the goal."""
        x, y = cell = as_cell(cell)
        if (place := self._place_of(cell)) is not None:
            byte, bit = place >> 3, 1 << (place & 7)
            for cells, (dx, dy) in self._downhill:
                if cells[byte] & bit:
                    return x + dx, y + dy
        reach = self._reach
        if not (steps := self.steps(cell)):
            return None
        if reach != self._reach:
            return self.next(cell)
        leaps = self._moves.leaps
        return next(b for a, b in leaps if a == cell and self._ripple.steps(b) == steps - 1)

    def _could_reach(self, cell: Cell) -> bool:
        """Tell whether spreading further might give a cell its count."""
        if self._reach >= self._limit or not self._ripple.is_cut_short:
            return False
        step_map = self._search.step_map
        on_a_gate = any(cell in gate.ends for gate in step_map.gates)
        return on_a_gate or any(cell in cells for cells in step_map.stepping)

    def _spread(self, reach: float) -> None:
        """Count the steps to the goal afresh, for all cells within `reach` steps of it."""
        self._reach = reach
        self._moves = self._search.moves(reach)
        self._place_of = self._moves.frame.place
        self._ripple = Ripple(self._moves.backwards(), self._search.cells, reach)
        self._downhill = self._ripple.downhill(self._moves)


def shut_on(layout: BaseMap, shut: Shut) -> frozenset[Passage]:
    """Return the passages of a map that are in `shut`, which may have others or be only a test."""
    if isinstance(shut, Iterable):
        return frozenset(way for way in shut if layout.passage_between(*way.ends) == way)
    return frozenset(way for ways in layout.flat.ways.values() for _, way in ways if way in shut)
