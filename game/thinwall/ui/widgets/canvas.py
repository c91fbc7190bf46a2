"""Laying pictures over the window, and which part of the level the window shows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil

import arcade
from arcade.gl import Framebuffer, Texture2D
from PIL import Image
from pyglet.math import Mat4

from thinwall.arcade.gpu import draw_rectangle, new_buffer, program
from thinwall.geometry.grid import Box, Cell

Bounds = tuple[float, float, float, float]


class Canvas:
    def __init__(self, window: arcade.Window) -> None:
        self.window = window
        self.ctx = window.ctx
        self.zoom: float = 1
        self.camera = Box(0, 0, 1, 1)
        """What is in view, in the level's pixels."""
        self._textures: dict[str, tuple[object, Texture2D]] = {}

    @property
    def size(self) -> tuple[int, int]:
        return self.window.width, self.window.height

    @property
    def target(self) -> Framebuffer:
        """Return the buffer that is drawn on."""
        return self.ctx.screen

    def look_at(self, x: float, y: float, zoom: float) -> None:
        """Centre the camera on the level's pixel (x, y), at this zoom."""
        self.zoom, self.camera = zoom, self.box_round(x, y, zoom)

    def box_round(self, x: float, y: float, zoom: float) -> Box:
        """Return the box of the level's pixels that the window would span, centred on (x, y)."""
        width, height = (ceil(side / zoom) or 1 for side in self.size)
        left, top = round(x) - width // 2, round(y) - height // 2
        return Box(left, top, left + width, top + height)

    @contextmanager
    def drawing_over(self, ground: Framebuffer, field: Box) -> Iterator[None]:
        """Show the camera's part of the wrap-around buffer `ground` in `field`, for drawing over.

        What is drawn inside goes over it, straight on the window, which saves a copy of each pixel.
        """
        self.use_window()
        left = self.camera.left + field.left / self.zoom
        top = self.camera.top + field.top / self.zoom
        width = field.width / self.zoom
        height = field.height / self.zoom
        across, down = ground.size
        part = left % across / across, top % down / down, width / across, height / down
        self._stretch(ground.color_attachments[0], part, field, None)
        self.ctx.projection_matrix = Mat4.orthogonal_projection(
            left, left + (width or 1), top + (height or 1), top, -1, 1
        )
        yield
        self.use_window()

    def texture(self, name: str, state: object, make: Callable[[], Image.Image]) -> Texture2D:
        """Return the texture cached under `name`, calling `make` only when `state` has changed."""
        if name not in self._textures or self._textures[name][0] != state:
            image = make()
            nearest = (self.ctx.NEAREST, self.ctx.NEAREST)
            texture = self.ctx.texture(image.size, data=image.tobytes(), filter=nearest)
            self._textures[name] = state, texture
        return self._textures[name][1]

    def show(self, texture: Texture2D, place: Box, opacity: float | None = 1) -> None:
        """Draw a texture in `place`, in window pixels, y down. An opacity of None is solid."""
        self._stretch(texture, (0, 0, 1, 1), place, opacity)

    def _stretch(self, texture: Texture2D, part: Bounds, place: Box, opacity: float | None) -> None:
        shader = program(self.ctx, "cover.vert", "copy.frag" if opacity is None else "tinted.frag")
        left, top, width, height = part
        shader["part"] = left, top + height, width, -height  # the window counts y upwards
        shader.set_uniform_safe("opacity", opacity or 0)
        texture.use(0)
        bottom = self.size[1] - place.bottom
        self.target.viewport = place.left, bottom, max(0, place.width), max(0, place.height)
        with self.ctx.enabled_only() if opacity is None else self.ctx.enabled_only(self.ctx.BLEND):
            draw_rectangle(shader)

    def use_window(self) -> None:
        """Make the whole window the target of drawing."""
        self.target.use()
        width, height = self.size
        self.target.viewport = 0, 0, max(1, width), max(1, height)  # 0 if minimised

    def pixel_at(self, point: Cell) -> tuple[float, float]:
        """Return the level's pixel under a point of the window, y down."""
        return self.camera.left + point[0] / self.zoom, self.camera.top + point[1] / self.zoom


class OffScreenCanvas(Canvas):
    """A canvas whose picture is kept in a texture, for another window to show."""

    def __init__(self, window: arcade.Window, size: tuple[int, int]) -> None:
        super().__init__(window)
        self._buffer = new_buffer(self.ctx, size)

    @property
    def size(self) -> tuple[int, int]:
        return self._buffer.size

    @property
    def target(self) -> Framebuffer:
        return self._buffer

    def resize(self, size: tuple[int, int]) -> None:
        """Replace the buffer with a new one of this size, losing the picture."""
        self._buffer = new_buffer(self.ctx, size)
