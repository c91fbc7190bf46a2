"""What the player knows of each cell, as a texture for the light and the minimap.

shaders/cells.glsl reads it. Only cells near those seen are ever written, so its cost does not
depend on the size of the map.
"""

from collections.abc import Iterable, Set
from math import dist

import arcade

from thinwall.art.painted.corners import corners
from thinwall.art.painted.decor import lights_among
from thinwall.art.theme.sheet import Swatch
from thinwall.geometry.grid import EAST, SOUTH, Box, Cell, towards
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.passage import DOORS
from thinwall.level.rules.sight import sees_across, visible
from thinwall.play.walking.walk import Walk

_FLOWS, _CLEAR_EAST, _CLEAR_SOUTH, _DOOR_EAST, _DOOR_SOUTH, _STAIRS, _GATE, _FRONTIER = (
    1 << n for n in range(8)
)
_SEEN, _VISIBLE, _NEAR = 1, 2, 16
_GROUND, _SIGHT, _GLOW, _STRIPE = range(4)  # the bytes of a texel
_SIGHT_BITS, _STRIPE_BITS = 15, 7
_TO_WAS = 2  # the shift from _SEEN and _VISIBLE to the two bits that say what they were
_TERRAIN_NUMBERS = {name: min(number, 7) for number, name in enumerate(TERRAIN, 1)}
_GLOW_RADIUS, _DAYLIGHT_RADIUS = 4, 11


class Knowledge:
    def __init__(self, ctx: arcade.ArcadeContext, walk: Walk, daylight: bool) -> None:
        self._scene = walk.scene
        self._walk = walk
        self._box = walk.level.box.grown(1)
        size = self._box.width, self._box.height
        self._texels = bytearray(4 * size[0] * size[1])
        self.texture = ctx.texture(size, data=self._texels, dtype="u1", filter=(ctx.NEAREST,) * 2)
        self.writes = 0
        """How often the texture has changed."""
        self._surveyed: set[Cell] = set()
        self._glimpsed = set(walk.seen)
        self._lit: set[Cell] = set()
        self._fading: set[Cell] = set()
        self._dirty: set[Cell] = set()
        self._looks: dict[Cell, object] = {}
        if daylight:
            self._cast_glow(walk.level.start, Swatch.DAY, _DAYLIGHT_RADIUS)
        self.upload()

    def glimpse(self, fresh: Set[Cell]) -> None:
        """Take note of what is in sight. A fast tour does this several times a frame."""
        self._glimpsed |= self._walk.visible | fresh

    def changed(self, cells: Iterable[Cell]) -> None:
        """Look again at cells whose doors or disguise have changed."""
        around = {near for cell in cells for near in Box.at(cell).grown(1).cells()}
        self._survey(around)
        self._mark_frontier(around)

    def reaches(self, box: Box) -> bool:
        """Whether any light, or any memory of it, can fall in `box`."""
        return not self._surveyed.isdisjoint(box.cells())

    def reshape(self, box: Box) -> list[Cell]:
        """Follow the walls at the corners in `box`. Returns those that look different now."""
        looks = {look.at: look for look in corners(self._scene, box)}
        changed = []
        for corner in filter(self._box.holds, box.cells()):
            if (look := looks.get(corner)) != self._looks.get(corner):
                self._looks[corner] = look
                changed.append(corner)
                at = self._texel(corner) + _STRIPE
                slope = look.slope.cut + 1 if look and look.slope else 0
                self._texels[at] = self._texels[at] & _STRIPE_BITS | slope << 3
        self._dirty.update(changed)
        return changed

    def upload(self) -> None:
        """Bring the texture up to date. The view until now becomes the one to fade from."""
        texels = self._texels
        lit = self._walk.visible
        changing = self._glimpsed | self._lit
        fresh = set()
        for cell in changing | self._fading:
            at = self._texel(cell) + _SIGHT
            was = texels[at] & (_SEEN | _VISIBLE)
            now = _SEEN | _VISIBLE if cell in lit else _SEEN
            texels[at] = texels[at] & ~_SIGHT_BITS | was << _TO_WAS | now
            if not was:
                if kind := self._walk.level.terrain_kind(cell):
                    texels[at] |= _TERRAIN_NUMBERS[kind.name] << 5
                fresh.add(cell)
        for source, stripe in lights_among(self._scene, fresh):
            self._cast_glow(source, stripe, _GLOW_RADIUS)
        near = {(x + dx, y + dy) for x, y in fresh for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        self._survey(near - self._surveyed)
        self._mark_frontier(near)
        self._dirty |= changing | self._fading
        self._lit, self._fading = lit, changing
        self._glimpsed.clear()
        self.flush()

    def flush(self) -> None:
        if self._dirty:
            box = Box.around(self._dirty)
            firsts = (self._texel((box.left, y)) for y in range(box.top, box.bottom))
            data = b"".join(self._texels[first : first + 4 * box.width] for first in firsts)
            self.texture.write(data, viewport=(box.left + 1, box.top + 1, box.width, box.height))
            self._dirty.clear()
            self.writes += 1

    def _texel(self, cell: Cell) -> int:
        return 4 * ((cell[1] + 1) * (self._box.right + 1) + cell[0] + 1)

    def _survey(self, cells: set[Cell]) -> None:
        for cell in cells:
            self._texels[self._texel(cell) + _GROUND] = self._ground(cell)
            self._texels[self._texel(cell) + _SIGHT] |= _NEAR
        self._surveyed |= cells
        self._dirty |= cells

    def _mark_frontier(self, cells: set[Cell]) -> None:
        texels = self._texels
        row = 4 * (self._box.right + 1)
        for cell in cells & self._walk.seen:
            at = self._texel(cell)
            edges = (
                (at, _CLEAR_EAST, at + 4),
                (at, _CLEAR_SOUTH, at + row),
                (at - 4, _CLEAR_EAST, at - 4),
                (at - row, _CLEAR_SOUTH, at - row),
            )
            is_open = any(
                texels[owner] & clear and not texels[beyond + _SIGHT] & _SEEN
                for owner, clear, beyond in edges
            )
            texels[at] = texels[at] & ~_FRONTIER | (_FRONTIER if is_open else 0)
        self._dirty |= cells

    def _ground(self, cell: Cell) -> int:
        level, shut = self._walk.level, self._walk.shut
        if not self._scene.owner(cell) or not level.box.holds(cell):
            return 0
        bits = _STAIRS if cell == level.exit else 0
        if level.gate_at(cell):
            bits |= _GATE
        if (kind := level.terrain_kind(cell)) and kind.flows:
            bits |= _FLOWS
        for way, clear, door in (
            (EAST, _CLEAR_EAST, _DOOR_EAST),
            (SOUTH, _CLEAR_SOUTH, _DOOR_SOUTH),
        ):
            beyond = towards(cell, way)
            if sees_across(level, cell, beyond, shut):
                bits |= clear
            passage = level.passage_between(cell, beyond)
            if passage and passage.traits.shuts and not passage.traits.secret:
                bits |= door
        return bits

    def _cast_glow(self, source: Cell, stripe: Swatch, radius: int) -> None:
        for cell in visible(self._walk.level, source, radius, DOORS):
            away = dist(cell, source) / (radius + 1)
            at = self._texel(cell)
            strength = int(255 * (1 - away) / (1 + 7 * away**2))
            if strength > self._texels[at + _GLOW]:
                self._texels[at + _GLOW] = strength
                self._texels[at + _STRIPE] = self._texels[at + _STRIPE] & ~_STRIPE_BITS | stripe
                self._dirty.add(cell)
