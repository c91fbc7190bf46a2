"""The scenery of a map that is being edited. Only the cells that changed are worked out again."""

from collections.abc import Callable, Iterable, Mapping

from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.geometry.search import reach
from thinwall.level.model.flat import Flat
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.scenery import OPEN, Scenery, seat_solids
from thinwall.level.model.things import Thing


class LiveScenery:
    def __init__(self, first: Scenery) -> None:
        self._seats, self._terrain = list(first.seats), list(first.terrain)
        self._hiding, self.secret = set(first.hiding), set(first.secret)
        self._scenery = Scenery(self._seats, self._terrain, self._hiding, self.secret)
        self._stale: set[Cell] = set()

    def mark_stale(self, cells: Iterable[Cell]) -> None:
        self._stale.update(cells)

    def current(
        self,
        flat: Flat,
        terrain: Mapping[str, Region],
        things_at: Callable[[Cell], Iterable[Thing]],
    ) -> Scenery:
        """Bring the stale cells of the scenery up to date, in place, and return it."""
        if not self._stale:
            return self._scenery
        grid = flat.grid

        def solids_beside(ring: set[int]) -> set[int]:
            beside = (i + step for i in ring for step in (0, -1, 1, -grid.stride, grid.stride))
            return {i for i in beside if any(it.traits.solid for it in things_at(grid.cell(i)))}

        # A solid thing's seat follows from its neighbours', so a whole cluster may change.
        stale = {grid.number(cell) for cell in self._stale if grid.box.holds(cell)}
        solids = reach(solids_beside(stale), solids_beside)
        for i in stale | solids:
            cell = grid.cell(i)
            kind = next((TERRAIN[name] for name, there in terrain.items() if cell in there), None)
            self._terrain[i] = kind
            self._seats[i] = OPEN if kind and kind.open else flat.owners[i]
            if (kind and kind.hides) or any(thing.traits.hides for thing in things_at(cell)):
                self._hiding.add(i)
            else:
                self._hiding.discard(i)
        seat_solids(sorted(solids), self._seats, grid.stride, self.secret)
        self._stale.clear()
        return self._scenery
