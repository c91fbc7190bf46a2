"""Drawing a cavern as it now is: evenly lit, or by a torch."""

from collections.abc import Iterable
from math import dist
from typing import Any

import arcade
from arcade import Camera2D, SpriteList
from arcade.types import Rect

from thinwall.arcade import gpu
from thinwall.arcade.barriers import Barriers
from thinwall.arcade.lamps import Light
from thinwall.arcade.minimap import Minimap
from thinwall.arcade.renderer import Renderer
from thinwall.arcade.sprites import SpriteLayer
from thinwall.arcade.torchlight import Torchlight
from thinwall.art.painted import placement
from thinwall.art.scene import Scene
from thinwall.geometry.grid import Box, Cell, Point

_TELL_RANGE = 3  # cells, from which the crack of a secret door shows
_LEAST_ON_MINIMAP = 3  # pixels to a cell
_BLOCK = 8  # cells. Doors and things are listed again only when the camera reaches another.


class Painter:
    """Draws one scene. A scene that records what has been seen needs a torch."""

    def __init__(self, scene: Scene, barriers: Barriers) -> None:
        self._scene, self._barriers = scene, barriers
        self._renderer = Renderer(scene, barriers.cell_size)
        self._torchlight = None if scene.seen is None else Torchlight(self._renderer, barriers)
        self._minimap = Minimap(arcade.get_window().ctx, self._renderer.fog)
        self._marks = SpriteLayer(scene.atlas, lit=True)
        self._marks_for: object = None
        self._charted: Box | None = None
        self._middle: Cell = scene.level.start
        """The cell where the torch or the camera last was."""

    def changed(self, box: Box, looks_changed: Box) -> None:
        """Refresh after an edit of the cells in `box`, which alters the look of `looks_changed`."""
        self._renderer.map_changed(box, looks_changed)
        self._marks_for = self._charted = None
        if self._torchlight:
            self._torchlight.map_changed()

    def draw(
        self,
        camera: Camera2D,
        sprites: Iterable[SpriteList[Any]],
        point: Point | None,
        radius: float,
        lights: Iterable[Light],
    ) -> None:
        """Draw the scene and the sprites. With a torch at `point`, also record what it sees."""
        torchlight = self._torchlight
        torch = torchlight.torch_at(point, radius, lights) if torchlight and point else None
        self._middle = self._barriers.cell_under(point or (camera.position[0], camera.position[1]))
        self._renderer.draw(camera, self._layers, sprites, torch)

    def draw_minimap(self, rect: Rect) -> None:
        """Draw a minimap in `rect`, round the last torch or else the last camera's position."""
        layout, fog = self._scene.layout, self._renderer.fog
        size = int(rect.width), int(rect.height)
        cell_size = max(
            _LEAST_ON_MINIMAP, min(size[0] // (layout.width + 2), size[1] // (layout.height + 2))
        )
        cells = self._minimap.cells_shown(size, cell_size, self._middle)
        if not self._torchlight and cells != self._charted:
            self._charted = cells
            fog.see(set(filter(layout.seat, cells.within(layout.box).cells())), set())
        picture = self._minimap.picture(
            cells, cell_size, self._middle if self._torchlight else None
        )
        width, height = picture.size
        left, top = rect.left + (size[0] - width) // 2, rect.top - (size[1] - height) // 2
        with picture.ctx.enabled_only():
            gpu.draw_texture(picture, (left, top, width, -height), (0, 0, 1, 1))

    def _layers(self, box: Box) -> list[SpriteLayer]:
        """Return the sprite layer of the doors and things in a box, without a user's markers."""
        scene, eye = self._scene, self._middle if self._torchlight else None
        box = box.in_blocks(_BLOCK).times(_BLOCK)
        if self._marks_for != (state := (box, eye, len(scene.seen or ()))):
            self._marks_for = state
            self._marks.show(
                placement.place_mark(scene, mark)
                for mark in scene.marks(box)
                if not mark.kind.private
                and not (mark.hint and eye and dist(mark.cells[0], eye) > _TELL_RANGE)
            )
        return [self._marks]
