"""What has been seen of each cell, and what is in view, as a texture for the shaders.

Only cells near those seen are ever written, so its cost does not depend on the size of the map.
"""

from collections.abc import Iterable, Set

from arcade import ArcadeContext

from thinwall.arcade.cell_texture import CellTexture
from thinwall.arcade.gpu import GroundFlags, Sight
from thinwall.art.painted.corners import WallLook
from thinwall.art.scene import Scene
from thinwall.geometry.grid import EAST, SOUTH, Box, Cell, towards
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.rules.sight import sees_across

_GROUND, _SIGHT, _SLOPE, _TERRAIN = range(4)  # a cell's bytes, as shaders/cells.glsl reads them
_TERRAIN_NUMBERS = {name: number for number, name in enumerate(TERRAIN, 1)}
# As plain numbers, since an operation on a flag takes twenty times as long.
_SEEN, _VISIBLE, _WAS_SEEN, _WAS_VISIBLE, _NEAR, _FRONTIER = map(int, Sight)
_FLOWS, _CLEAR_EAST, _CLEAR_SOUTH, _DOOR_EAST, _DOOR_SOUTH, _STAIRS, _GATE = map(int, GroundFlags)


class Fog:
    def __init__(self, ctx: ArcadeContext, scene: Scene) -> None:
        self._scene = scene
        self.cells = CellTexture(ctx, scene.layout.box)
        self.seen: set[Cell] = set()
        self.visible: Set[Cell] = set()
        self.box = Box(0, 0, 0, 0)
        """A box round the cells that have been seen, and those beside them."""
        self._near: set[Cell] = set()
        self._fading: Set[Cell] = set()
        self._looks: dict[Cell, WallLook | None] = {}

    def see(self, visible: Set[Cell], glimpsed: Set[Cell]) -> Set[Cell]:
        """Record the cells now in view, and return the cells seen for the first time.

        The view until now becomes the one to fade from. `glimpsed` cells are only remembered.
        """
        data, place_of = self.cells.data, self.cells.at
        changing = visible | glimpsed | self.visible
        for cell in changing | self._fading:
            at = place_of(cell) + _SIGHT
            was = (data[at] & (_SEEN | _VISIBLE)) * _WAS_SEEN
            now = _SEEN | _VISIBLE if cell in visible else _SEEN
            data[at] = data[at] & (_NEAR | _FRONTIER) | was | now
        self.cells.changed.update(changing, self._fading)
        self.visible, self._fading = visible, changing
        if fresh := changing - self.seen:
            self.seen |= fresh
            near = _with_neighbours(fresh)
            left, top, right, bottom = self.box if self._near else Box.around(near)
            self.box = Box.around([*near, (left, top), (right - 1, bottom - 1)])
            self._write_ground(near - self._near)
            self._mark_frontier(near)
        return fresh

    def changed(self, cells: Iterable[Cell]) -> None:
        """Rewrite the texture round cells whose ground, doors or disguise have changed."""
        around = _with_neighbours(cells) & self._near
        self._write_ground(around)
        self._mark_frontier(around)

    def reaches(self, box: Box) -> bool:
        """Tell whether `box` has a cell that has been seen, or that touches one."""
        return not self._near.isdisjoint(box.cells())

    def follow_walls(self, box: Box, looks: Iterable[WallLook]) -> list[Cell]:
        """Record the wall looks at the corners in `box`, and return the corners that changed."""
        by_corner = {look.at: look for look in looks}
        changed = []
        for corner in box.within(self.cells.box).cells():
            if (look := by_corner.get(corner)) != self._looks.get(corner):
                self._looks[corner] = look
                changed.append(corner)
                slope = look.slope.cut + 1 if look and look.slope else 0
                self.cells.data[self.cells.at(corner) + _SLOPE] = slope
        self.cells.changed.update(changed)
        return changed

    def _write_ground(self, cells: set[Cell]) -> None:
        """Write these cells' ground flags and terrain to the texture, and flag them as near."""
        data = self.cells.data
        for cell in cells:
            at = self.cells.at(cell)
            kind = self._scene.layout.terrain_kind(cell)
            data[at + _GROUND] = self._ground_flags_of(cell)
            data[at + _SIGHT] |= _NEAR
            data[at + _TERRAIN] = _TERRAIN_NUMBERS[kind.name] if kind else 0
        self._near |= cells
        self.cells.changed |= cells

    def _mark_frontier(self, cells: set[Cell]) -> None:
        """Update the flag that says which of these seen cells lie open to an unseen one."""
        data, row = self.cells.data, self.cells.row
        for cell in cells & self.seen:
            at = self.cells.at(cell)
            edges = (
                (at, _CLEAR_EAST, at + 4),
                (at, _CLEAR_SOUTH, at + row),
                (at - 4, _CLEAR_EAST, at - 4),
                (at - row, _CLEAR_SOUTH, at - row),
            )
            is_open = any(
                data[owner + _GROUND] & clear and not data[beyond + _SIGHT] & _SEEN
                for owner, clear, beyond in edges
            )
            data[at + _SIGHT] = data[at + _SIGHT] & ~_FRONTIER | (_FRONTIER if is_open else 0)
        self.cells.changed |= cells

    def _ground_flags_of(self, cell: Cell) -> int:
        scene, layout = self._scene, self._scene.layout
        if not scene.owner(cell) or not layout.box.holds(cell):
            return 0
        bits = _STAIRS if cell == layout.exit else 0
        if (kind := layout.terrain_kind(cell)) and kind.flows:
            bits |= _FLOWS
        east, south = towards(cell, EAST), towards(cell, SOUTH)
        bits |= _CLEAR_EAST if sees_across(layout, cell, east, scene.opaque) else 0
        bits |= _CLEAR_SOUTH if sees_across(layout, cell, south, scene.opaque) else 0
        for way in layout.passages_at(cell):
            if way.traits.leaps:
                bits |= _GATE
            elif way.traits.shuts and not way.traits.secret:
                bits |= {east: _DOOR_EAST, south: _DOOR_SOUTH}.get(way.beyond(cell), 0)
        return bits


def _with_neighbours(cells: Iterable[Cell]) -> set[Cell]:
    return {(x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
