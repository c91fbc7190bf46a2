"""Lookups by the box, and of things and chambers, that work on a finished map and an edited one."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from thinwall.geometry.grid import AnyCell, Box, Cell, T, as_cell
from thinwall.geometry.region import Region
from thinwall.level.model.base_map import BaseMap
from thinwall.level.model.chamber import Chamber
from thinwall.level.model.kinds import Kind
from thinwall.level.model.passage import Passage
from thinwall.level.model.things import Thing


class FurnishedMap(BaseMap):
    """A map with its things, stairs and chambers: all that is needed to draw it."""

    if TYPE_CHECKING:

        @property
        def start(self) -> Cell | None: ...
        @property
        def exit(self) -> Cell | None: ...
        @property
        def terrain(self) -> Mapping[str, Region]: ...
        @property
        def things_by_cell(self) -> Mapping[Cell, tuple[Thing, ...]]: ...
        @property
        def chambers(self) -> Mapping[int, Chamber]: ...

    def owner_rows(self, box: Box) -> list[Sequence[int]]:
        return self._rows(box, self.flat.owners, self.owner)

    def seats(self, box: Box) -> list[Sequence[int]]:
        """Return the `seat` of each cell of `box`, row by row. The box may reach off the map."""
        return self._rows(box, self.scenery.seats, self.seat)

    def terrain_kinds(self, box: Box) -> list[Sequence[Kind | None]]:
        return self._rows(box, self.scenery.terrain, self.terrain_kind)

    def _rows(self, box: Box, flat: Sequence[T], at: Callable[[Cell], T]) -> list[Sequence[T]]:
        """Return a value for each cell of `box`, in rows: from `flat` on the map, `at` off it."""
        inside = box.within(self.box)
        beyond = box.right - self.width
        rows: list[Sequence[T]] = []
        on_map = dict(enumerate(self.flat.numbers(box), inside.top)) if inside.width else {}
        off_map: dict[int, Sequence[T]] = {}  # rows above the map are alike, as are those below
        for y in range(box.top, box.bottom):
            if row := on_map.get(y):
                before = (at((-1, y)),) * -box.left if box.left < 0 else ()
                after = (at((self.width, y)),) * beyond if beyond > 0 else ()
                rows.append(before + tuple(flat[row.start : row.stop]) + after)
            else:
                if (like := min(max(y, -1), self.height)) not in off_map:
                    off_map[like] = tuple(at((x, like)) for x in range(box.left, box.right))
                rows.append(off_map[like])
        return rows

    def passages_in(self, box: Box) -> list[Passage]:
        """Return the passages with a cell in `box`, from the top down."""
        ways = self.flat.ways
        ends = filter(ways.__contains__, chain.from_iterable(self.flat.numbers(box)))
        found = {id(passage): passage for end in ends for _, passage in ways[end]}
        return sorted(found.values(), key=lambda way: way.top_down)

    def things_at(self, cell: AnyCell) -> tuple[Thing, ...]:
        return self.things_by_cell.get(as_cell(cell), ())

    @property
    def ends_in_relic(self) -> bool:
        """Tell whether the thing that wins the game stands at the exit, in place of stairs."""
        return self.exit is not None and any(it.traits.wins for it in self.things_at(self.exit))

    def things_in(self, box: Box) -> list[Thing]:
        """Return the things in `box`, in reading order."""
        if len(self.things_by_cell) < box.width * box.height:
            cells = sorted(filter(box.holds, self.things_by_cell), key=lambda cell: cell[::-1])
        else:
            cells = list(filter(self.things_by_cell.__contains__, box.cells()))
        return [thing for cell in cells for thing in self.things_by_cell[cell]]

    def chamber_at(self, cell: Cell) -> Chamber | None:
        """Return the chamber that has `cell` as floor or as a hole that can be filled, if any."""
        if room := self.owner(cell):
            return self.chambers.get(room)
        return next((it for it in self.chambers.values() if cell in it.holes), None)
