"""The buffer that a level is drawn in, and the camera that looks at it.

Everything is drawn in the level's own pixels, y down, and never enlarged: with no GPU, pixels are
the cost. The result is enlarged once, on its way to the window. Only this file flips y.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from math import ceil
from pathlib import Path

import arcade
from arcade.gl import Framebuffer, Program
from pyglet.math import Mat4

from thinwall.geometry.grid import Box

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
        self.window, self.ctx = window, window.ctx
        self.zoom: float = 1
        self.camera = Box(0, 0, 1, 1)
        """What is in view, in the level's pixels."""
        self._buffers: dict[str, Framebuffer] = {}
        self._rectangle = self.ctx.geometry()

    def look_at(self, x: float, y: float, zoom: float) -> None:
        width, height = (ceil(side / zoom) or 1 for side in self.window.size)
        left, top = round(x) - width // 2, round(y) - height // 2
        self.zoom, self.camera = zoom, Box(left, top, left + width, top + height)

    def buffer(self, name: str, size: tuple[int, int]) -> Framebuffer:
        """A buffer that is kept from frame to frame, for as long as its size stays the same."""
        if name not in self._buffers or self._buffers[name].size != size:
            texture = self.ctx.texture(size, filter=(self.ctx.NEAREST, self.ctx.NEAREST))
            self._buffers[name] = self.ctx.framebuffer(color_attachments=[texture])
        return self._buffers[name]

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """What is drawn inside goes to the canvas, and is then shown."""
        buffer = self.buffer("canvas", (self.camera.width, self.camera.height))
        buffer.use()
        buffer.clear(color=(0, 0, 0, 255))
        self.project(self.camera)
        yield
        self._present(buffer)

    def project(self, box: Box) -> None:
        """Make the sprites in `box` fill the viewport."""
        self.ctx.projection_matrix = Mat4.orthogonal_projection(
            box.left, box.right, box.top, box.bottom, -1, 1
        )

    def rectangles(self, shader: Program, count: int = 1) -> None:
        """Run a shader that makes its own corners."""
        self._rectangle.render(shader, mode=self.ctx.TRIANGLE_STRIP, vertices=4, instances=count)

    def copy(self, source: Framebuffer, part: Rectangle) -> None:
        """Fill the viewport with part of a buffer, given as shares of its size."""
        shader = program(self.ctx, "cover.vert", "copy.frag")
        shader["part"] = part
        source.color_attachments[0].use(0)
        with self.ctx.enabled_only():
            self.rectangles(shader)

    def use_window(self) -> None:
        """Draw straight on the window, in its own pixels, y up."""
        self.window.use()
        width, height = max(1, self.window.width), max(1, self.window.height)  # 0 if minimised
        self.ctx.screen.viewport = 0, 0, width, height
        self.project(Box(0, 0, width, height))

    def pixel_at(self, x: float, y: float) -> tuple[float, float]:
        """The level's pixel under a point of the window."""
        down = self.window.height - y
        return self.camera.left + x / self.zoom, self.camera.top + down / self.zoom

    def _present(self, buffer: Framebuffer) -> None:
        self.use_window()
        across = self.window.width / self.zoom / buffer.width
        down = self.window.height / self.zoom / buffer.height
        self.copy(buffer, upright((0, 0, across, down)))


def upright(part: Rectangle) -> Rectangle:
    """A rectangle with y down, as the window counts it: from its bottom edge upwards."""
    left, top, width, height = part
    return left, top + height, width, -height
