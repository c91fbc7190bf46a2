"""The lines round rooms and open terrain: which are smooth, and which are walls."""

from functools import cached_property

from thinwall.art.ink.borders import FINE, REACH, Border, Borders, Finish
from thinwall.art.ink.drawing import Polyline
from thinwall.art.painted.corners import jambs
from thinwall.art.scene import Scene
from thinwall.geometry.grid import Box, Cell
from thinwall.level.model.kinds import Kind
from thinwall.level.model.room import ROCK
from thinwall.level.rules.slopes import BUILT, NATURAL, WORN, bend_runs_on, quarters

Surface = tuple[int, str]
"""A cell's seat, and the name of its terrain if that is open."""


class Outlines(Borders[Surface]):
    """The smoothed borders of a scene's rooms and open terrain, accurate within `box`."""

    def __init__(self, scene: Scene, box: Box, inner_points: int = FINE) -> None:
        self._scene = scene
        around = box.grown(REACH)
        self._jambs = jambs(scene, around)
        self._around = around
        self._seats = scene.owners(around)
        terrain = scene.terrain(around)
        self._by_bridges = {
            corner
            for y, row in enumerate(terrain, around.top)
            for x, kind in enumerate(row, around.left)
            if kind and kind.spans
            for corner in Box(x, y, x + 2, y + 2).cells()
        }
        rows = [
            [
                (seat, kind.name if kind and kind.open else "")
                for seat, kind in zip(seats, kinds, strict=True)
            ]
            for seats, kinds in zip(self._seats, terrain, strict=True)
        ]
        super().__init__(around, rows, (ROCK, ""), self._finish, inner_points)

    @cached_property
    def walls(self) -> list[Border[Surface]]:
        return [it for it in self.all if self._scene.wall_between(it.a, it.b)]

    @cached_property
    def brinks(self) -> list[Border[Surface]]:
        """Return the borders between open terrain and other ground where no wall stands."""
        shores = (it for it in self.all if (it.one[1] or it.other[1]) and it.one[0] and it.other[0])
        return [it for it in shores if not self._scene.wall_between(it.a, it.b)]

    def outline_of(self, kind: Kind) -> list[Polyline]:
        return self.outline(lambda ground: ground[1] == kind.name)

    def _finish(self, corner: Cell) -> Finish:
        """Choose whether the line at a grid corner is pinned, smooth or rough, by its rooms."""
        scene = self._scene
        cells = quarters(corner)
        x, y = corner
        layout = scene.layout
        column, row = x - self._around.left, y - self._around.top
        seats = [self._seats[down][across] for across, down in quarters((column, row))]
        if corner in self._jambs or corner in self._by_bridges:
            return Finish.PINNED
        rooms = [layout.room(seat) for seat in set(seats) if seat > ROCK]
        shore = min(seats) < ROCK and ROCK not in seats and not any(room.vault for room in rooms)
        shapes = {"cave" if room.hallway and scene.natural else room.shape for room in rooms}
        if shore or shapes <= NATURAL:
            return Finish.ROUGH
        if shapes <= WORN:
            return Finish.SMOOTH
        # Steps in a vault or a hallway are smoothed into a straight slant.
        lone = [quarter for quarter, seat in enumerate(seats) if seats.count(seat) == 1]
        slants = lone and not shapes <= BUILT and any(bend_runs_on(scene.owner, cells, lone[0]))
        return Finish.SMOOTH if slants else Finish.PINNED
