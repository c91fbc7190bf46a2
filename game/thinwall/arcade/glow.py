"""The light on each cell that is not the torch's: from the level's own fires, and from lamps."""

from collections.abc import Collection, Iterable, Set
from math import dist, hypot
from typing import NamedTuple

from arcade import ArcadeContext

from thinwall.arcade.cell_texture import CellTexture
from thinwall.art.painted.decor import lights_among
from thinwall.art.scene import Scene
from thinwall.art.theme.atlas import Colour
from thinwall.art.theme.sheet import Swatch
from thinwall.geometry.grid import Box, Cell, Point
from thinwall.level.model.passage import DOORS
from thinwall.level.rules.sight import visible

_GLOW_RADIUS, _DAYLIGHT_RADIUS = 4, 11  # cells
_LAMP_STRENGTH = 1.3
_SKY = -1, -1  # stands for the source of daylight, which is in no cell


class Lamp(NamedTuple):
    """A light that may move. Its place and radius are in cells."""

    at: Point
    radius: float
    colour: Colour
    cells: Set[Cell]  # those that it shines on


class Glow:
    """A cell's bytes are its red, green and blue, and the share of those that comes from lamps."""

    def __init__(self, ctx: ArcadeContext, scene: Scene, daylight: bool) -> None:
        self._scene = scene
        self.cells = CellTexture(ctx, scene.layout.box)
        self._sources: dict[Cell, Collection[Cell]] = {}
        """Each fixed light that has been seen, with the cells that it shines on."""
        self._fixed: dict[Cell, dict[Cell, tuple[float, Swatch]]] = {}
        """The strength and colour of the fixed light on each cell, by its source."""
        self._from_lamps: dict[Cell, tuple[float, float, float]] = {}
        if daylight:
            self._write(self._add_light(_SKY, scene.level.start, Swatch.DAY, _DAYLIGHT_RADIUS))

    def kindle(self, seen: Collection[Cell]) -> None:
        """Add the light of the fires, crystals and the like among these cells."""
        for source, swatch in lights_among(self._scene, seen):
            self._write(self._add_light(source, source, swatch, _GLOW_RADIUS))

    def changed(self, box: Box, seen: Set[Cell]) -> None:
        """Work out again the fixed lights that can reach into `box`."""
        near = seen & set(box.grown(_GLOW_RADIUS).cells())
        for source in near & self._sources.keys():
            for cell in (lit := self._sources.pop(source)):
                del self._fixed[cell][source]
            self._write(lit)
        self.kindle(near)

    def set_lamps(self, lamps: Iterable[Lamp], in_view: Set[Cell]) -> None:
        """Replace the light of the earlier lamps with that of `lamps`, on cells `in_view` only."""
        lit: dict[Cell, tuple[float, float, float]] = {}
        for (left, top), radius, (red, green, blue), cells in lamps:
            for cell in cells & in_view:
                away = hypot(cell[0] + 0.5 - left, cell[1] + 0.5 - top) / (radius + 0.5)
                if away < 1:
                    share = _LAMP_STRENGTH * (1 - away) / (1 + 2 * away * away)
                    r, g, b = lit.get(cell, (0, 0, 0))
                    lit[cell] = r + red * share, g + green * share, b + blue * share
        before, self._from_lamps = self._from_lamps, lit
        self._write(
            cell for cell in lit.keys() | before.keys() if lit.get(cell) != before.get(cell)
        )

    def _add_light(self, source: Cell, at: Cell, swatch: Swatch, radius: int) -> Collection[Cell]:
        """Record a fixed light at `at` under the key `source`, and return the cells it lights."""
        lit = self._sources[source] = visible(self._scene.layout, at, radius, DOORS)
        for cell in lit:
            away = dist(cell, at) / (radius + 1)
            self._fixed.setdefault(cell, {})[source] = (1 - away) / (1 + 7 * away**2), swatch
        return lit

    def _write(self, cells: Iterable[Cell]) -> None:
        """Write each cell's strongest fixed light, plus all its lamplight, to the texture."""
        swatches, data = self._scene.atlas.swatch, self.cells.data
        for cell in cells:
            fixed = self._fixed.get(cell)
            strength, swatch = max(fixed.values()) if fixed else (0, Swatch.DAY)
            own = swatches[swatch]
            r, g, b = self._from_lamps.get(cell, (0, 0, 0))
            red, green, blue = own[0] * strength + r, own[1] * strength + g, own[2] * strength + b
            most = max(255, red, green, blue) / 255
            share = 255 * (r + g + b) / (red + green + blue or 1)
            at = self.cells.at(cell)
            data[at : at + 4] = int(red / most), int(green / most), int(blue / most), int(share)
            self.cells.changed.add(cell)
