"""What the player knows of each cell, as a texture for the light and the minimap.

shaders/cells.glsl reads it. Only cells near those seen are ever written, so its cost does not
depend on the size of the map.
"""

from collections.abc import Iterable
from math import dist

import arcade

from thinwall.art.decor import glow_at
from thinwall.art.scene import Scene
from thinwall.cavern.sight import sees_across, visible
from thinwall.geometry.grid import Box, Cell
from thinwall.play.walk import Walk

_FLOOR, _CLEAR_EAST, _CLEAR_SOUTH, _DOOR_EAST, _DOOR_SOUTH, _STAIRS, _GATE = (
    1 << n for n in range(7)
)
_SEEN, _VISIBLE, _WAS_SEEN, _WAS_VISIBLE = (1 << n for n in range(4))
_GLOW_RADIUS = 3


class Knowledge:
    def __init__(self, ctx: arcade.ArcadeContext, scene: Scene, walk: Walk) -> None:
        self._scene, self._walk, self._grid = scene, walk, walk.level.grid
        self._texels = bytearray(4 * self._grid.length)
        self._surveyed = bytearray(self._grid.length)
        size = self._grid.stride, self._grid.length // self._grid.stride
        self.texture = ctx.texture(size, data=self._texels, dtype="u1", filter=(ctx.NEAREST,) * 2)
        self._glimpsed = set(walk.seen)
        self._lit: set[int] = set()
        self._fading: set[int] = set()
        self._dirty: set[int] = set()
        self.upload()

    def glimpse(self) -> None:
        """Take note of what is in sight. A fast tour does this several times a frame."""
        self._glimpsed |= self._walk.visible

    def changed(self, cells: Iterable[Cell]) -> None:
        """Look again at cells whose doors or disguise have changed."""
        for cell in cells:
            self._survey_around(self._grid.index(cell), again=True)

    def reaches(self, box: Box) -> bool:
        """Whether any light, or any memory of it, can fall in `box`."""
        box = box.within(self._grid.box.grown(1))
        firsts = (self._grid.index((box.left, y)) for y in range(box.top, box.bottom))
        return any(True in self._surveyed[first : first + box.width] for first in firsts)

    def upload(self) -> None:
        """Bring the texture up to date. The view until now becomes the one to fade from."""
        texels, index = self._texels, self._grid.index
        lit = set(map(index, self._walk.visible))
        glimpsed = {index(cell): cell for cell in self._glimpsed}
        changing = glimpsed.keys() | self._lit
        for i in changing | self._fading:
            was = texels[4 * i + 1] & (_SEEN | _VISIBLE)
            texels[4 * i + 1] = _WAS_SEEN * was | _SEEN | _VISIBLE * (i in lit)
            if not was:
                self._survey_around(i)
                self._cast_glow(glimpsed[i])
        self._dirty |= changing | self._fading
        self._lit, self._fading = lit, changing
        self._glimpsed.clear()

        stride, columns = self._grid.stride, [i % self._grid.stride for i in self._dirty]
        box = Box(
            min(columns),
            min(self._dirty) // stride,
            max(columns) + 1,
            max(self._dirty) // stride + 1,
        )
        rows = (4 * y * stride for y in range(box.top, box.bottom))
        data = b"".join(texels[row + 4 * box.left : row + 4 * box.right] for row in rows)
        self.texture.write(data, viewport=(box.left, box.top, box.width, box.height))
        self._dirty.clear()

    def _survey_around(self, middle: int, again: bool = False) -> None:
        stride = self._grid.stride
        for row in (middle - stride, middle, middle + stride):
            for i in (row - 1, row, row + 1):
                if again or not self._surveyed[i]:
                    self._surveyed[i] = True
                    self._texels[4 * i] = self._ground(i)
                    self._dirty.add(i)

    def _ground(self, i: int) -> int:
        level, opened, cell = self._walk.level, self._walk.opened, self._grid.cell(i)
        if not self._scene.owner(cell):
            return 0
        bits = _FLOOR | _STAIRS * (cell == level.exit)
        bits |= _CLEAR_EAST * sees_across(level, opened, i, i + 1)
        bits |= _CLEAR_SOUTH * sees_across(level, opened, i, i + self._grid.stride)
        for j, way in level.ways.get(i, {}).items():
            if way.kind == "gate":
                bits |= _GATE
            elif way.kind == "door" and j > i:
                bits |= _DOOR_EAST if j == i + 1 else _DOOR_SOUTH
        return bits

    def _cast_glow(self, source: Cell) -> None:
        if (stripe := glow_at(self._scene, source)) is None:
            return
        for cell in visible(self._walk.level, source, _GLOW_RADIUS, opened=()):
            i, strength = self._grid.index(cell), int(255 / (1 + dist(cell, source) ** 2 / 1.6))
            if strength > self._texels[4 * i + 2]:
                self._texels[4 * i + 2 : 4 * i + 4] = strength, stripe
                self._dirty.add(i)
