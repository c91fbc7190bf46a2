"""The buffer that a level is drawn in, and the camera that looks at it.

Everything is drawn in the level's own pixels, y down, and never enlarged: with no GPU, pixels are
the cost. The result is enlarged once, on its way to the window.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from math import ceil
from pathlib import Path

import arcade
from arcade.gl import Framebuffer, Program, Texture2D
from PIL import Image
from pyglet.math import Mat4

from thinwall.geometry.grid import Box, Cell

Rectangle = tuple[float, float, float, float]

_SHADERS = Path(__file__).parents[1] / "shaders"


@cache
def program(ctx: arcade.ArcadeContext, vertex: str, fragment: str) -> Program:
    def source(name: str) -> str:
        shared = (_SHADERS / "cells.glsl").read_text("utf-8")
        return (_SHADERS / name).read_text("utf-8").replace("#include cells", shared)

    return ctx.program(vertex_shader=source(vertex), fragment_shader=source(fragment))


class Canvas:
    def __init__(self, window: arcade.Window) -> None:
        self.window = window
        self.ctx = window.ctx
        self.zoom: float = 1
        self.camera = Box(0, 0, 1, 1)
        """What is in view, in the level's pixels."""
        self._buffers: dict[str, Framebuffer] = {}
        self._textures: dict[str, tuple[object, Texture2D]] = {}
        self._points = self.ctx.geometry()

    def look_at(self, x: float, y: float, zoom: float) -> None:
        width, height = (ceil(side / zoom) or 1 for side in self.window.size)
        left, top = round(x) - width // 2, round(y) - height // 2
        self.zoom = zoom
        self.camera = Box(left, top, left + width, top + height)

    @contextmanager
    def looking_away(self) -> Iterator[None]:
        """The camera may be moved inside, and is then put back."""
        zoom, camera = self.zoom, self.camera
        try:
            yield
        finally:
            self.zoom, self.camera = zoom, camera

    def buffer(self, name: str, size: tuple[int, int]) -> Framebuffer:
        """A buffer that is kept from frame to frame, for as long as its size stays the same."""
        if name not in self._buffers or self._buffers[name].size != size:
            self._buffers[name] = self.new_buffer(size)
        return self._buffers[name]

    def new_buffer(self, size: tuple[int, int], wraps: bool = False) -> Framebuffer:
        texture = self.ctx.texture(size, filter=(self.ctx.NEAREST, self.ctx.NEAREST))
        if not wraps:
            texture.wrap_x = texture.wrap_y = self.ctx.CLAMP_TO_EDGE
        return self.ctx.framebuffer(color_attachments=[texture])

    @contextmanager
    def drawing(self, field: Box) -> Iterator[None]:
        """What is drawn inside goes to the canvas, and is then shown in that part of the window."""
        buffer = self.buffer("canvas", (self.camera.width, self.camera.height))
        buffer.use()
        self.project(self.camera)
        # What lies under the bars need not be painted.
        top, bottom = int(field.top / self.zoom), ceil(field.bottom / self.zoom)
        buffer.scissor = 0, top, buffer.width, max(0, bottom - top)
        yield
        self.use_window()
        width, height = buffer.width * self.zoom, buffer.height * self.zoom
        part = 0, field.top / height, field.width / width, field.height / height
        self._enlarge(buffer.color_attachments[0], part, field, None)

    @contextmanager
    def drawing_over(self, ground: Framebuffer, field: Box) -> Iterator[None]:
        """Show the camera's part of a buffer that wraps round, in that part of the window.

        What is drawn inside goes over it, straight on the window, which saves a copy of each pixel.
        """
        self.use_window()
        left = self.camera.left + field.left / self.zoom
        top = self.camera.top + field.top / self.zoom
        width = field.width / self.zoom
        height = field.height / self.zoom
        across, down = ground.size
        part = left % across / across, top % down / down, width / across, height / down
        self._enlarge(ground.color_attachments[0], part, field, None)
        self.ctx.projection_matrix = Mat4.orthogonal_projection(
            left, left + (width or 1), top + (height or 1), top, -1, 1
        )
        yield
        self.use_window()

    def project(self, box: Box) -> None:
        """Make the sprites in `box` fill the viewport."""
        self.ctx.projection_matrix = Mat4.orthogonal_projection(
            box.left, box.right, box.top, box.bottom, -1, 1
        )

    def rectangle(self, shader: Program) -> None:
        """Run a shader that makes its own corners."""
        self._points.render(shader, mode=self.ctx.TRIANGLE_STRIP, vertices=4)

    def fans(self, shader: Program, count: int = 1) -> None:
        self._points.render(shader, mode=self.ctx.TRIANGLE_FAN, vertices=10, instances=count)

    def texture(self, name: str, state: object, make: Callable[[], Image.Image]) -> Texture2D:
        """A picture that is made again only when the `state` that it shows has changed."""
        if name not in self._textures or self._textures[name][0] != state:
            image = make()
            nearest = (self.ctx.NEAREST, self.ctx.NEAREST)
            texture = self.ctx.texture(image.size, data=image.tobytes(), filter=nearest)
            self._textures[name] = state, texture
        return self._textures[name][1]

    def show(self, texture: Texture2D, place: Box, opacity: float | None = 1) -> None:
        """Lay a picture over the window. `place` is in its pixels, y down. None is solid."""
        self._enlarge(texture, (0, 0, 1, 1), place, opacity)

    def _enlarge(
        self, texture: Texture2D, part: Rectangle, place: Box, opacity: float | None
    ) -> None:
        shader = program(self.ctx, "cover.vert", "copy.frag" if opacity is None else "tinted.frag")
        shader["part"] = upright(part)
        shader.set_uniform_safe("opacity", opacity or 0)
        self.lay(shader, texture, place, blended=opacity is not None)

    def lay(self, shader: Program, texture: Texture2D, place: Box, blended: bool = True) -> None:
        texture.use(0)
        bottom = self.window.height - place.bottom
        self.ctx.screen.viewport = place.left, bottom, max(0, place.width), max(0, place.height)
        with self.blending(blended):
            self.rectangle(shader)

    def blending(self, on: bool) -> AbstractContextManager[object]:
        return self.ctx.enabled_only(self.ctx.BLEND) if on else self.ctx.enabled_only()

    def use_window(self) -> None:
        """Draw straight on the window."""
        self.window.use()
        width, height = max(1, self.window.width), max(1, self.window.height)  # 0 if minimised
        self.ctx.screen.viewport = 0, 0, width, height

    def pixel_at(self, point: Cell) -> tuple[float, float]:
        """The level's pixel under a point of the window, y down."""
        return self.camera.left + point[0] / self.zoom, self.camera.top + point[1] / self.zoom


def upright(part: Rectangle) -> Rectangle:
    """A rectangle with y down, as the window counts it: from its bottom edge upwards."""
    left, top, width, height = part
    return left, top + height, width, -height
