"""What a torch that is carried through a cavern shows, and has shown."""

from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from math import ceil, dist
from time import perf_counter

from thinwall.arcade.barriers import Barriers
from thinwall.arcade.glow import Lamp
from thinwall.arcade.lamps import Light
from thinwall.arcade.lighting import FADE_SECONDS, Torch
from thinwall.arcade.renderer import Renderer
from thinwall.geometry.grid import Cell, Point
from thinwall.level.rules.sight import visible
from thinwall.level.rules.view import FAR, lit_among

_ONE_STEP = 2  # cells. After a longer move, the old view vanishes without fading.


class Torchlight:
    def __init__(self, renderer: Renderer, barriers: Barriers) -> None:
        self._renderer, self._barriers = renderer, barriers
        self._scene = renderer.scene
        assert self._scene.seen is not None
        self._seen = self._scene.seen
        self.eye: Cell | None = None
        self._looked_with: object = None
        self._in_line: set[Cell] = set()
        """The cells in line of sight, lit or not."""
        self._lit: set[Cell] = set()
        self._lamps: list[Lamp] = []
        self._view_changed_at = -FADE_SECONDS
        self._shone_on = lru_cache(maxsize=512)(self._cells_in_sight_from)
        self._remember(set(self._seen), set())

    def map_changed(self) -> None:
        """Drop the cached lines of sight, after a door or the map has changed."""
        self._looked_with = None
        self._shone_on.cache_clear()

    def torch_at(self, point: Point, radius: float, lights: Iterable[Light]) -> Torch:
        """Update the fog and lamps for a torch at `point`, and return the `Torch` to draw by."""
        eye, reach = self._barriers.cell_under(point), radius / self._barriers.cell_size
        lamps = list(self._lamps_near(eye, max(reach, FAR), lights))
        has_moved = self._looked_with != (eye, reach)
        if has_moved:
            self._looked_with = eye, reach
            self._in_line = self._cells_in_sight_from(eye, ceil(max(reach, FAR)))
            self._lit = lit_among(self._in_line, self._scene.layout, eye, reach)
        if has_moved or lamps != self._lamps:
            in_view = self._lit.union(*(lamp.cells & self._in_line for lamp in lamps))
            if in_view != self._renderer.fog.visible:
                self._remember(in_view, in_view)
                is_a_step = self.eye is not None and dist(eye, self.eye) <= _ONE_STEP
                self._view_changed_at = perf_counter() - (0 if is_a_step else FADE_SECONDS)
            self._renderer.glow.set_lamps(lamps, in_view)
            self.eye, self._lamps = eye, lamps
        now = perf_counter()
        return Torch(self._pixels_to_cells(point), reach, now, now - self._view_changed_at)

    def _remember(self, cells: set[Cell], in_view: Set[Cell]) -> None:
        """Add `cells` to those seen, uncover secret rooms among them, and show `in_view`."""
        scene = self._scene
        self._seen |= cells
        for room in scene.disguises.keys() & set(map(scene.layout.seat, cells)):
            del scene.disguises[room]
            self._renderer.doors_changed(
                scene.layout.room(room).ground.box.grown(1).within(scene.layout.box).cells()
            )
        self._renderer.see(in_view, cells)

    def _lamps_near(self, eye: Cell, sight: float, lights: Iterable[Light]) -> Iterator[Lamp]:
        size = self._barriers.cell_size
        for point, radius, colour in (light.checked(size) for light in lights):
            if dist(at := self._pixels_to_cells(point), eye) <= sight + radius / size + 1:
                cells = self._shone_on(self._barriers.cell_under(point), ceil(radius / size))
                yield Lamp(at, radius / size, colour, cells)

    def _cells_in_sight_from(self, cell: Cell, radius: int) -> set[Cell]:
        layout = self._scene.layout
        if not (layout.box.holds(cell) and layout.seat(cell)):
            return set()
        return visible(layout, cell, radius, self._scene.opaque)

    def _pixels_to_cells(self, point: Point) -> Point:
        size = self._barriers.cell_size
        return point[0] / size, (self._barriers.top - point[1]) / size
