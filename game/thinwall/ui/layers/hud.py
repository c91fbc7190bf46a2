"""The lines of text around the edge of the window."""

import arcade
from pyglet.graphics import Batch

from thinwall.common.wording import shortened
from thinwall.play.source import Source
from thinwall.ui.window import FONT
from thinwall.version import VERSION

INK, DIM, GOLD = (236, 228, 210, 255), (160, 160, 178, 255), (255, 208, 116, 255)
PANEL, EDGE = (10, 9, 16, 232), (72, 70, 92, 255)


class Hud:
    """A bar at the top, a bar at the bottom, and a message just above that."""

    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._message, self._seconds_left = "", 0.0
        self._laid_out_for: tuple[int, int] | None = None
        self._message_box: arcade.Rect | None = None
        self._batch = Batch()
        self._lines: list[arcade.Text] = []

    @property
    def scale(self) -> float:
        return max(1, min(self._window.width / 1280, self._window.height / 720))

    @property
    def bar(self) -> int:
        return round(30 * self.scale)

    @property
    def margin(self) -> int:
        return round(12 * self.scale)

    def covers(self, x: float, y: float) -> bool:
        """Whether a point of the window is on a bar or on the message."""
        on_message = self._message_box and self._message_box.point_in_rect((x, y))
        return bool(on_message) or not self.bar < y < self._window.height - self.bar

    def say(self, message: str, seconds: float = 3) -> None:
        self._message, self._seconds_left = message, seconds

    def forget(self) -> None:
        self._seconds_left = 0

    def update(self, seconds: float) -> None:
        self._seconds_left -= min(seconds, 0.1)

    def draw(self, source: Source, status: str, keys: str, prompt: str = "") -> None:
        """`prompt` is shown while there is no message."""
        width, height = self._window.size
        if self._laid_out_for != (width, height):
            self._lay_out(width, height)
        message = self._message if self._seconds_left > 0 else prompt
        texts = _title(source, width), status, keys, f"Thinwall {VERSION}", message
        for line, text in zip(self._lines, texts, strict=True):
            line.text = text
        for bottom in (0, height - self.bar):
            arcade.draw_lbwh_rectangle_filled(0, bottom, width, self.bar, PANEL)
        self._message_box = None
        if message:
            line = self._lines[-1]
            wide = min(width, len(message) * line.font_size * 0.66) + 3 * self.margin
            self._message_box = arcade.XYWH(
                width / 2, line.y + line.content_height / 2, wide, line.content_height + self.margin
            )
            arcade.draw_rect_filled(self._message_box, PANEL)
        self._batch.draw()

    def _lay_out(self, width: int, height: int) -> None:
        self._laid_out_for = width, height
        for line in self._lines:
            line.label.delete()
        size = min(13 * self.scale, width / 72)
        left, right = self.margin, width - self.margin
        low, high = self.bar // 2, height - self.bar // 2
        self._lines = [
            text("", x, y, colour, size, self._batch, side)
            for x, y, colour, side in (
                (left, high, INK, "left"),
                (right, high, GOLD, "right"),
                (left, low, DIM, "left"),
                (right, low, DIM, "right"),
            )
        ]
        self._lines.append(
            arcade.Text(
                *("", width // 2, self.bar + 2 * self.margin, INK, size * 1.15),
                width=max(1, width - 4 * self.margin),
                multiline=True,
                align="center",
                font_name=FONT,
                anchor_x="center",
                anchor_y="bottom",
                batch=self._batch,
            )
        )


def text(
    words: str,
    x: float,
    y: float,
    colour: arcade.types.RGBA255,
    size: float,
    batch: Batch,
    side: str,
) -> arcade.Text:
    """One line, with `side` of it at x and its middle at y."""
    return arcade.Text(
        *(words, round(x), round(y), colour, size),
        font_name=FONT,
        anchor_x=side,
        anchor_y="center",
        batch=batch,
    )


def _title(source: Source, width: int) -> str:
    depth = f", depth {source.request.depth}" if source.request.depth > 1 else ""
    seed = shortened(source.request.seed, 24 if width < 1200 else 40)
    return f"{shortened(source.style, 14).capitalize()}{depth}    Seed  {seed}"
