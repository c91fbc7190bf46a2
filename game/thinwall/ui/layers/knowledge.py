"""What the player knows of each cell, as a texture for the light and the minimap.

shaders/cells.glsl reads it. Only cells near those seen are ever written, so its cost does not
depend on the size of the map.
"""

from collections.abc import Iterable
from math import dist

import arcade

from thinwall.art.decor import lights
from thinwall.art.scene import Scene
from thinwall.art.tiles import Swatch
from thinwall.cavern.kinds import TERRAIN
from thinwall.cavern.passage import DOORS
from thinwall.cavern.sight import sees_across, visible
from thinwall.geometry.grid import EAST, SOUTH, Box, Cell, towards
from thinwall.play.walk import Walk

_FLOOR, _CLEAR_EAST, _CLEAR_SOUTH, _DOOR_EAST, _DOOR_SOUTH, _STAIRS, _GATE = (
    1 << n for n in range(7)
)
_SEEN, _VISIBLE, _WAS_SEEN, _WAS_VISIBLE = (1 << n for n in range(4))
_GROUND, _SIGHT, _GLOW, _STRIPE = range(4)  # the bytes of a texel
_SIGHT_BITS = 15  # the rest of that byte is the terrain
_TERRAIN_NUMBERS = {name: number for number, name in enumerate(TERRAIN, 1)}
_GLOW_RADIUS = 3


class Knowledge:
    def __init__(self, ctx: arcade.ArcadeContext, scene: Scene, walk: Walk) -> None:
        self._scene, self._walk = scene, walk
        self._box = walk.level.box.grown(1)
        size = self._box.width, self._box.height
        self._texels = bytearray(4 * size[0] * size[1])
        self.texture = ctx.texture(size, data=self._texels, dtype="u1", filter=(ctx.NEAREST,) * 2)
        self._surveyed: set[Cell] = set()
        self._glimpsed = set(walk.seen)
        self._lit: set[Cell] = set()
        self._fading: set[Cell] = set()
        self._dirty: set[Cell] = set()
        self.upload()

    def glimpse(self) -> None:
        """Take note of what is in sight. A fast tour does this several times a frame."""
        self._glimpsed |= self._walk.visible

    def changed(self, cells: Iterable[Cell]) -> None:
        """Look again at cells whose doors or disguise have changed."""
        self._survey({near for cell in cells for near in Box.at(cell).grown(1).cells()})

    def reaches(self, box: Box) -> bool:
        """Whether any light, or any memory of it, can fall in `box`."""
        return not self._surveyed.isdisjoint(box.cells())

    def upload(self) -> None:
        """Bring the texture up to date. The view until now becomes the one to fade from."""
        texels, lit = self._texels, self._walk.visible
        changing = self._glimpsed | self._lit
        for cell in sorted(changing | self._fading, key=lambda cell: cell[::-1]):
            at = self._texel(cell) + _SIGHT
            was = texels[at] & (_SEEN | _VISIBLE)
            texels[at] = (
                texels[at] & ~_SIGHT_BITS | _WAS_SEEN * was | _SEEN | _VISIBLE * (cell in lit)
            )
            if not was:
                if kind := self._walk.level.terrain_kind(cell):
                    texels[at] |= _TERRAIN_NUMBERS[kind.name] << 4
                self._survey(set(Box.at(cell).grown(1).cells()) - self._surveyed)
                for source, stripe in lights(self._scene, Box.at(cell)):
                    self._cast_glow(source, stripe)
        self._dirty |= changing | self._fading
        self._lit, self._fading = lit, changing
        self._glimpsed.clear()

        columns, rows = zip(*self._dirty, strict=True)
        box = Box(min(columns), min(rows), max(columns) + 1, max(rows) + 1)
        firsts = (self._texel((box.left, y)) for y in range(box.top, box.bottom))
        data = b"".join(texels[first : first + 4 * box.width] for first in firsts)
        self.texture.write(data, viewport=(box.left + 1, box.top + 1, box.width, box.height))
        self._dirty.clear()

    def _texel(self, cell: Cell) -> int:
        return 4 * ((cell[1] + 1) * (self._box.right + 1) + cell[0] + 1)

    def _survey(self, cells: set[Cell]) -> None:
        for cell in cells:
            self._texels[self._texel(cell) + _GROUND] = self._ground(cell)
        self._surveyed |= cells
        self._dirty |= cells

    def _ground(self, cell: Cell) -> int:
        level, shut = self._walk.level, self._walk.shut
        if not self._scene.owner(cell) or not level.box.holds(cell):
            return 0
        bits = _FLOOR | _STAIRS * (cell == level.exit) | _GATE * bool(level.gate_at(cell))
        for way, clear, door in (
            (EAST, _CLEAR_EAST, _DOOR_EAST),
            (SOUTH, _CLEAR_SOUTH, _DOOR_SOUTH),
        ):
            beyond = towards(cell, way)
            bits |= clear * sees_across(level, cell, beyond, shut)
            if passage := level.passage_between(cell, beyond):
                bits |= door * (passage.traits.shuts and not passage.traits.secret)
        return bits

    def _cast_glow(self, source: Cell, stripe: Swatch) -> None:
        for cell in visible(self._walk.level, source, _GLOW_RADIUS, DOORS):
            at, strength = self._texel(cell), int(255 / (1 + dist(cell, source) ** 2 / 1.6))
            if strength > self._texels[at + _GLOW]:
                self._texels[at + _GLOW], self._texels[at + _STRIPE] = strength, stripe
                self._dirty.add(cell)
