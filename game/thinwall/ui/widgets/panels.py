"""Laying panels over the window, in lettering that suits its size."""

from collections.abc import Callable

from PIL import Image

from thinwall.geometry.grid import Box
from thinwall.ui.widgets.canvas import Canvas
from thinwall.ui.widgets.lettering import Lettering, Panel

_TEXT_HEIGHT = 20  # pixels, at 1280x720


class Panels:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.text_size = 0

    @property
    def lettering(self) -> Lettering:
        """Return the lettering that suits the window's size and the chosen text size."""
        width, height = self.canvas.size
        fit = max(0.6, min(width / 1280, height / 720))
        return Lettering.nearest(_TEXT_HEIGHT * fit).larger(self.text_size)

    @property
    def size(self) -> tuple[int, int]:
        """Return the window's size, in a panel's pixels."""
        width, height = self.canvas.size
        scale = self.lettering.scale
        return -(-width // scale), -(-height // scale)

    def show(
        self,
        name: str,
        state: object,
        make: Callable[[], Panel],
        at: tuple[float, float],
        anchor: tuple[float, float] = (0, 0),
        opacity: float | None = None,
        scale: int | None = None,
    ) -> Box:
        """Draw a panel with its `anchor`, in shares of its size, `at` a pixel. Return its box.

        Pixels are the window's, y down. `make` is called only when `state` has changed.
        The panel is solid unless it has an `opacity`.
        """
        lettering, canvas = self.lettering, self.canvas
        texture = canvas.texture(name, (state, lettering, canvas.size), lambda: make().image)
        width, height = (side * (scale or lettering.scale) for side in texture.size)
        left, top = round(at[0] - anchor[0] * width), round(at[1] - anchor[1] * height)
        place = Box(left, top, left + width, top + height)
        canvas.show(texture, place, opacity)
        return place

    def dim(self, box: Box) -> None:
        self.fill(box, (6, 4, 12, 130))

    def fill(self, box: Box, colour: tuple[int, int, int, int]) -> None:
        dot = self.canvas.texture(f"{colour}", None, lambda: Image.new("RGBA", (1, 1), colour))
        self.canvas.show(dot, box)
