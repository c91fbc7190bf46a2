"""The ink view: the drawing as pixels, a band at a time."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PIL import Image

from thinwall.art.ink.borders import COARSE, FINE, PLAIN
from thinwall.art.ink.drawing import Group, Page
from thinwall.art.ink.map import InkMap, placed
from thinwall.art.scene import Scene
from thinwall.art.units import Units
from thinwall.formats.paper.sheets import sheets_of
from thinwall.geometry.grid import Box

_TINY, _SMALL = 8, 12  # pixels to a cell, at which finer curves would not show

Band = Callable[[], Image.Image]
"""A call that finishes painting a band. Another thread may run it while the next is drawn."""


class Picture(NamedTuple):
    """Something to be painted in bands."""

    columns: int
    rows: int
    band: Callable[[int, int, int], Band]
    """Starts a band, given its first row, the row after its last, and the pixels to a cell."""


def ink_sheet(scene: Scene, units: Units) -> Picture:
    """Return the ink map as a picture, with its title and legend."""
    sheets = sheets_of(scene.level, scene.secrets == "shown", units)
    at = sheets.unbounded
    columns, rows = (round(side / at.scale) for side in at.paper)
    first = at.box.top - round(at.y / at.scale)

    def band(top: int, bottom: int, size: int) -> Band:
        detail = PLAIN if size <= _TINY else COARSE if size <= _SMALL else FINE
        items = sheets.sheet(at, (first + top, first + bottom), detail).items
        return _deferred_render(
            columns * size, (bottom - top) * size, Group(items, (), 0, -top * size, size / at.scale)
        )

    return Picture(columns, rows, band)


def ink_map(scene: Scene, grid: bool) -> Picture:
    """Return the ink map alone as a picture, for a tabletop."""
    ink = InkMap(scene)
    width = scene.level.width

    def band(top: int, bottom: int, size: int) -> Band:
        box = Box(0, top, width, bottom)
        return _deferred_render(
            width * size, box.height * size, placed(ink.draw(box, grid=grid), box, 0, 0, size)
        )

    return Picture(width, scene.level.height, band)


def _deferred_render(width: int, height: int, drawing: Group) -> Band:
    from thinwall.formats.paper.printing import pixels_of  # late, as reportlab is slow to import

    return partial(pixels_of, Page(width, height, [drawing]))
