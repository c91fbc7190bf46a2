"""Drawing a level through a camera. Our game and a `Cavern` both draw by this.

Without a GPU, pixels are the cost. So the ground is kept at no more pixels a cell than its art
has, is lit at that size, and is enlarged once on its way to the window.
"""

from collections.abc import Callable, Iterable, Sequence, Set
from functools import partial
from math import ceil, floor, inf
from typing import Any, NamedTuple

import arcade
from arcade import Camera2D, SpriteList
from arcade.gl import Framebuffer
from pyglet.math import Mat4

from thinwall.arcade import gpu
from thinwall.arcade.fog import Fog
from thinwall.arcade.glow import Glow
from thinwall.arcade.ground import SpriteGround, is_flat
from thinwall.arcade.lighting import Lighting, Torch, part_of
from thinwall.arcade.sprites import SpriteLayer, draw_with
from thinwall.art.painted.corners import corners
from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import TILE
from thinwall.art.views import View
from thinwall.geometry.grid import Box, Cell

_MOST_CAMERAS = 4
_LIGHT_POINTS = 8  # across a cell. Small triangles are dear without a GPU.
_WORTH_ENLARGING = 1.5

Layers = Callable[[Box], Sequence[SpriteLayer]]
"""A function that returns the sprite layers over the ground in a box of cells, bottom first."""


class _Shot(NamedTuple):
    """The part of the level that a camera shows, and the scales at which it is drawn."""

    area: Box
    """In the level's own pixels, of which there are `TILE` to a cell, y down."""
    detail: int
    """Pixels to a cell at which the ground is kept."""
    shown: float
    """Pixels to a cell on the screen."""
    grain: int
    """The level's pixels to one pixel of the light buffer."""

    @property
    def area_in_ground_pixels(self) -> list[float]:
        return [side * self.detail / TILE for side in self.area]


class Renderer:
    """Draws a scene: by torchlight if it records what has been seen, or else evenly lit."""

    def __init__(self, scene: Scene, cell_size: float = TILE, daylight: bool = False) -> None:
        """Prepare to draw a scene. `cell_size` is in the cameras' units, in which y grows up."""
        ctx = self._ctx = arcade.get_window().ctx
        self.scene, self._cell_size = scene, cell_size
        self._grounds: dict[object, SpriteGround] = {}
        """The ground of each camera's viewport, the most recently used last."""
        self.fog = Fog(ctx, scene)
        self.glow = Glow(ctx, scene, daylight)
        self._light = Lighting(ctx, scene.atlas, self.fog, self.glow)
        scale = cell_size / TILE
        top = scene.layout.height * cell_size
        self._from_level = Mat4(scale, 0, 0, 0, 0, -scale, 0, 0, 0, 0, 1, 0, 0, top, 0, 1)

    def see(self, visible: Set[Cell], glimpsed: Set[Cell] = frozenset()) -> None:
        """Update the fog, glow and walls for a new view. `glimpsed` cells are only remembered."""
        fresh = self.fog.see(visible, glimpsed)
        self.glow.kindle(fresh)
        # What passed for rock behind a wall may turn out to be floor.
        for block in {(x // 4, y // 4) for x, y in fresh} if self._grounds else ():
            box = Box.at(block).times(4).grown(1)
            reshaped = self.fog.follow_walls(box, corners(self.scene, box))
            for ground in self._grounds.values():
                ground.changed(box.cells() if ground.is_flat else reshaped)

    def doors_changed(self, cells: Iterable[Cell]) -> None:
        """Refresh the cells of doors that have opened or shut, and of the rooms behind them."""
        self.fog.changed(cells := list(cells))
        for ground in self._grounds.values():
            ground.changed(cells)

    def map_changed(self, box: Box, looks_changed: Box) -> None:
        """Refresh after an edit of the cells in `box`, which alters the look of `looks_changed`."""
        self.fog.changed(box.cells())
        self.glow.changed(box, self.fog.seen)
        for ground in self._grounds.values():
            ground.box_changed(looks_changed)

    def things_changed(self) -> None:
        """Mark the flat views to be drawn again, as doors and things are part of their ground."""
        for ground in self._grounds.values():
            if ground.is_flat:
                ground.all_changed()

    def ground_for(self, camera: Camera2D) -> SpriteGround:
        """Return the cached ground for a camera's viewport, evicting the least recently used."""
        key = camera.viewport, camera.render_target
        if key in self._grounds:
            self._grounds[key] = self._grounds.pop(key)
        else:
            fog = None if self.scene.seen is None else self.fog
            self._grounds[key] = SpriteGround(self._ctx, self.scene, fog)
            if len(self._grounds) > _MOST_CAMERAS:
                del self._grounds[next(iter(self._grounds))]
        return self._grounds[key]

    def draw_ahead(self, camera: Camera2D, view: View, seconds: float) -> bool:
        """Draw a camera's ground off screen for up to `seconds`. Return whether it is complete."""
        with gpu.state_kept(self._ctx):
            self._updated_ground_buffer(camera, self._shot_of(camera), view, seconds)
        return not self.ground_for(camera).behind

    def draw(
        self,
        camera: Camera2D,
        layers: Layers,
        sprites: Iterable[SpriteList[Any]] = (),
        torch: Torch | None = None,
        view: View = "painted",
    ) -> None:
        """Draw the ground, then the layers, then the sprites. arcade's state is left as it was."""
        ctx, shot = self._ctx, self._shot_of(camera)
        with gpu.state_kept(ctx):
            target = ctx.active_framebuffer
            draw_level = self._level_drawer(camera, shot, layers, torch, view)
            target.use()
            with gpu.looking_through(ctx, camera):
                of_camera = ctx.view_matrix
                ctx.view_matrix = of_camera @ self._from_level
                draw_level()
                ctx.view_matrix = of_camera
                for own in sprites:
                    self._draw_sprites(own, torch)

    def _level_drawer(
        self, camera: Camera2D, shot: _Shot, layers: Layers, torch: Torch | None, view: View
    ) -> Callable[[], None]:
        """Do the off-screen drawing, and return a function that draws the ground and layers."""
        ctx, area = self._ctx, shot.area
        ground = self._updated_ground_buffer(camera, shot, view).color_attachments[0]
        ground.filter = (ctx.LINEAR if shot.shown < shot.detail else ctx.NEAREST,) * 2
        place = area.left, area.top, area.width, area.height
        part = part_of(ground.size, shot.area_in_ground_pixels)
        light = self._light.cast(area, shot.grain, torch, view) if torch else None

        def draw_level() -> None:
            if torch and light:
                self._light.draw(area, ground, part, light, torch, view)
            else:
                gpu.draw_texture(ground, place, part)
            if not is_flat(shot.detail, "painted"):
                for layer in layers(area.in_blocks(TILE).grown(1)):
                    self._draw_layer(layer, torch)

        if not torch or shot.shown < _WORTH_ENLARGING * shot.detail:
            return draw_level
        width, height = (side * shot.detail // TILE for side in area.size)
        small = gpu.scratch_buffer(ctx, "lit", (width, height))
        small.use()
        gpu.fill_viewport_with(ctx, area)
        draw_level()
        return partial(gpu.draw_texture, small.color_attachments[0], place, (0, 0, 1, 1))

    def _updated_ground_buffer(
        self, camera: Camera2D, shot: _Shot, view: View, seconds: float = inf
    ) -> Framebuffer:
        left, top, right, bottom = shot.area_in_ground_pixels
        box = Box(floor(left), floor(top), ceil(right), ceil(bottom))
        return self.ground_for(camera).update(box, shot.detail, view, seconds)

    def _draw_layer(self, layer: SpriteLayer, torch: Torch | None) -> None:
        if not layer.count:
            return
        if torch and layer.lit:
            to_cells = 1 / TILE, 1 / TILE, 0, 0
            layer.draw(self._light.shader_for_sprites(torch, to_cells, hides=False))
        else:
            layer.draw()

    def _draw_sprites(self, sprites: SpriteList[Any], torch: Torch | None) -> None:
        if torch and sprites:
            to_cells = 1 / self._cell_size, -1 / self._cell_size, 0, self.scene.layout.height
            draw_with(self._light.shader_for_sprites(torch, to_cells, hides=True), sprites, None)
        else:
            sprites.draw()

    def _shot_of(self, camera: Camera2D) -> _Shot:
        """Return the part of the level that a camera shows, and the scales to draw it at."""
        left, right, bottom, top = camera.left, camera.right, camera.bottom, camera.top
        shown = abs(camera.viewport.width / (right - left)) * self._cell_size
        detail = self.scene.atlas.size
        while detail > 1 and detail // 2 >= shown:
            detail //= 2
        grain = TILE // min(_LIGHT_POINTS, detail)
        # The box round the view, which may be turned.
        (x, y), (up_x, up_y) = camera.position, camera.up
        across, up = (left + right) / 2, (bottom + top) / 2
        x, y = x + across * up_y + up * up_x, y - across * up_x + up * up_y
        wide, tall = abs(right - left), abs(top - bottom)
        width, height = wide * abs(up_y) + tall * abs(up_x), wide * abs(up_x) + tall * abs(up_y)
        points = TILE / self._cell_size / grain
        first_x = floor((x - width / 2) * points)
        first_y = floor((self.scene.layout.height * self._cell_size - y - height / 2) * points)
        last_x, last_y = first_x + ceil(width * points) + 1, first_y + ceil(height * points) + 1
        return _Shot(Box(first_x, first_y, last_x, last_y).times(grain), detail, shown, grain)
