"""A bar at the top, a bar at the bottom, and a message just above that."""

from collections.abc import Sequence
from functools import partial
from math import ceil

import arcade

from thinwall.common.wording import shortened
from thinwall.geometry.grid import Box, Cell
from thinwall.play.source import Source
from thinwall.ui.input.keys import Action, Keymap
from thinwall.ui.widgets.lettering import DIM, GOLD, INK, PANEL, Panel
from thinwall.ui.widgets.panels import Panels

KeyHints = Sequence[tuple[Action | str, str]]
"""An action, or the name of some keys, and what it does. Those that fit are shown."""

_MARGIN, _GAUGE = 6, 40
_FLAME, _EMBER = (255, 176, 64, 255), (232, 72, 56, 255)


class Hud:
    def __init__(self, window: arcade.Window, panels: Panels) -> None:
        self._window, self._panels = window, panels
        self.keymap = Keymap()
        self.message = ""
        self._seconds_left = 0.0
        self.message_box = Box(0, 0, 0, 0)
        self._buttons: list[tuple[range, Action]] = []

    @property
    def bar(self) -> int:
        """Return the height of the top or bottom bar, in the window's pixels."""
        lettering = self._panels.lettering
        return (lettering.line + 1) * lettering.scale

    @property
    def margin(self) -> int:
        return _MARGIN * self._panels.lettering.scale

    @property
    def message_height(self) -> int:
        """Return how much of the field a message of one line takes, in the window's pixels."""
        return self.bar + 2 * self.margin

    @property
    def field(self) -> Box:
        """Return the part of the window between the bars, y down."""
        return Box(0, self.bar, self._window.width, max(self.bar, self._window.height - self.bar))

    def covers(self, point: Cell) -> bool:
        """Return whether a point of the window is under a bar or the message."""
        return self.message_box.holds(point) or not self.field.holds(point)

    def action_at(self, point: Cell) -> Action | None:
        """Return the action whose key hint in the bottom bar is under `point`, if any."""
        x = point[0] // self._panels.lettering.scale
        on_bar = point[1] >= self.field.bottom
        return next((action for span, action in self._buttons if on_bar and x in span), None)

    def say(self, message: str, seconds: float = 3) -> None:
        """Show a message for `seconds`, in place of the current one."""
        self.message, self._seconds_left = message, seconds

    def forget(self) -> None:
        """Clear the current message."""
        self.message = ""

    def update(self, seconds: float) -> None:
        """Count the message's time down, and clear it when that runs out."""
        self._seconds_left -= min(seconds, 0.1)
        if self._seconds_left <= 0:
            self.forget()

    def draw(
        self, source: Source, title: str, status: str, keys: KeyHints, gauge: float | None = None
    ) -> None:
        """Draw both bars. A `gauge` from 0 to 1 is drawn as a bar of light before the status."""
        panels = self._panels
        request = source.request
        depth = source.depth
        place = (
            f"Depth {depth}"
            if source.stage or depth > 1
            else shortened(source.style, 14).capitalize()
        )
        top = place, shortened(title, 60), status, gauge
        panels.show("top bar", top, partial(self._top_bar, *top), (0, 0))
        bottom = tuple(keys), shortened(request.seed, 60)
        state = bottom, self.keymap
        panels.show("bottom bar", state, partial(self._bottom_bar, *bottom), (0, self.field.bottom))

    def draw_message(self, prompt: str, area: Box) -> None:
        """Draw the message at the foot of `area`, or `prompt` if there is no message."""
        self.message_box = Box(0, 0, 0, 0)
        if words := self.message or prompt:
            at = area.left + area.width / 2, area.bottom - self.margin
            make = partial(self._message_panel, words, area.width)
            self.message_box = self._panels.show("message", (words, area), make, at, (0.5, 1))

    def _blank_bar(self) -> Panel:
        lettering = self._panels.lettering
        return Panel(lettering, self._panels.size[0], lettering.line + 1, PANEL)

    def _top_bar(self, place: str, title: str, status: str, gauge: float | None) -> Panel:
        panel = self._blank_bar()
        right = panel.image.width - _MARGIN
        right -= panel.text(right, 0, status, GOLD, side=1) + 2 * _MARGIN
        if gauge is not None:
            end, middle = right + _MARGIN, panel.image.height // 2
            start = end - _GAUGE
            panel.draw.rectangle((start - 1, middle - 4, end + 1, middle + 3), outline=DIM)
            if lit := ceil(_GAUGE * min(1, gauge)):
                ink = _FLAME if gauge > 0.25 else _EMBER
                panel.draw.rectangle((start, middle - 3, start + lit, middle + 2), ink)
            right = start - 2 * _MARGIN
        left = 3 * _MARGIN + panel.text(_MARGIN, 0, panel.lettering.clipped(place, right), GOLD)
        if right - left > 40:
            panel.text(left, 0, panel.lettering.clipped(title, right - left))
        return panel

    def _bottom_bar(self, keys: KeyHints, seed: str) -> Panel:
        """Return a bar of the key hints that fit, and record their places for `action_at`."""
        panel = self._blank_bar()
        left = _MARGIN
        width = panel.lettering.width
        right = panel.image.width - _MARGIN
        self._buttons = []
        for key, does in keys:
            name = key if isinstance(key, str) else self.keymap.name_of(key)
            if (end := left + width(f"{name} {does}")) > right:
                break
            panel.text(left + panel.text(left, 0, f"{name} ", INK), 0, does, DIM)
            if isinstance(key, Action):
                self._buttons.append((range(left - _MARGIN, end + _MARGIN), key))
            left = end + 2 * _MARGIN
        if right - left > 60:
            panel.text(right, 0, panel.lettering.clipped(f"Seed {seed}", right - left), DIM, side=1)
        return panel

    def _message_panel(self, words: str, room: int) -> Panel:
        lettering = self._panels.lettering
        lines = lettering.wrapped(words, max(60, room // lettering.scale - 6 * _MARGIN))
        width = max(map(lettering.width, lines), default=0) + 2 * _MARGIN
        panel = Panel.framed(lettering, width, len(lines) * lettering.line + _MARGIN)
        for row, line in enumerate(lines):
            panel.text(width / 2, _MARGIN / 2 + row * lettering.line, line, side=0.5)
        return panel
