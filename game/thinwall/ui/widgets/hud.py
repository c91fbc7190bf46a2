"""A bar at the top, a bar at the bottom, and a message just above that."""

from collections.abc import Sequence
from functools import partial

import arcade

from thinwall.common.wording import shortened
from thinwall.geometry.grid import Box, Cell
from thinwall.play.source import Source
from thinwall.ui.input.keys import Action, Keymap
from thinwall.ui.widgets.lettering import DIM, GOLD, INK, PANEL, Plate
from thinwall.ui.widgets.panels import Plates

Keys = Sequence[tuple[Action | str, str]]
"""An action, or the name of some keys, and what it does. Those that fit are shown."""

_MARGIN = 6


class Hud:
    def __init__(self, window: arcade.Window, plates: Plates) -> None:
        self._window, self._plates = window, plates
        self.keymap = Keymap()
        self.message, self._seconds_left = "", 0.0
        self._message_box = Box(0, 0, 0, 0)
        self._buttons: list[tuple[range, Action]] = []

    @property
    def bar(self) -> int:
        lettering = self._plates.lettering
        return (lettering.line + 1) * lettering.scale

    @property
    def margin(self) -> int:
        return _MARGIN * self._plates.lettering.scale

    @property
    def field(self) -> Box:
        """The window between the bars, y down."""
        return Box(0, self.bar, self._window.width, max(self.bar, self._window.height - self.bar))

    def covers(self, point: Cell) -> bool:
        return self._message_box.holds(point) or not self.field.holds(point)

    def action_at(self, point: Cell) -> Action | None:
        """The keys in the bottom bar can be clicked."""
        x, on_bar = point[0] // self._plates.lettering.scale, point[1] >= self.field.bottom
        return next((action for span, action in self._buttons if on_bar and x in span), None)

    def say(self, message: str, seconds: float = 3) -> None:
        self.message, self._seconds_left = message, seconds

    def forget(self) -> None:
        self.message = ""

    def update(self, seconds: float) -> None:
        self._seconds_left -= min(seconds, 0.1)
        if self._seconds_left <= 0:
            self.forget()

    def draw(self, source: Source, title: str, status: str, keys: Keys) -> None:
        plates, request = self._plates, source.request
        depth = source.stage or request.depth
        place = (
            f"Depth {depth}"
            if source.stage or depth > 1
            else shortened(source.style, 14).capitalize()
        )
        top = place, shortened(title, 60), status
        plates.show("top bar", top, partial(self._top_bar, *top), (0, 0))
        bottom = tuple(keys), shortened(request.seed, 60)
        state = bottom, self.keymap
        plates.show("bottom bar", state, partial(self._bottom_bar, *bottom), (0, self.field.bottom))

    def draw_message(self, prompt: str) -> None:
        """`prompt` is shown while there is no message."""
        self._message_box = Box(0, 0, 0, 0)
        if words := self.message or prompt:
            at = self._window.width / 2, self.field.bottom - self.margin
            make = partial(self._message_plate, words)
            self._message_box = self._plates.show("message", words, make, at, (0.5, 1))

    def _bar(self) -> Plate:
        lettering = self._plates.lettering
        return Plate(lettering, self._plates.size[0], lettering.line + 1, PANEL)

    def _top_bar(self, place: str, title: str, status: str) -> Plate:
        plate = self._bar()
        right = plate.image.width - _MARGIN
        right -= plate.text(right, 0, status, GOLD, side=1) + 2 * _MARGIN
        left = 3 * _MARGIN + plate.text(_MARGIN, 0, plate.lettering.clipped(place, right), GOLD)
        if right - left > 40:
            plate.text(left, 0, plate.lettering.clipped(title, right - left))
        return plate

    def _bottom_bar(self, keys: Keys, seed: str) -> Plate:
        plate, left = self._bar(), _MARGIN
        width, right = plate.lettering.width, plate.image.width - _MARGIN
        self._buttons = []
        for key, does in keys:
            name = key if isinstance(key, str) else self.keymap.name_of(key)
            if (end := left + width(f"{name} {does}")) > right:
                break
            plate.text(left + plate.text(left, 0, f"{name} ", INK), 0, does, DIM)
            if isinstance(key, Action):
                self._buttons.append((range(left - _MARGIN, end + _MARGIN), key))
            left = end + 2 * _MARGIN
        if right - left > 60:
            plate.text(right, 0, plate.lettering.clipped(f"Seed {seed}", right - left), DIM, side=1)
        return plate

    def _message_plate(self, words: str) -> Plate:
        lettering = self._plates.lettering
        lines = lettering.wrapped(words, self._plates.size[0] - 6 * _MARGIN)
        width = max(map(lettering.width, lines), default=0) + 2 * _MARGIN
        plate = Plate.framed(lettering, width, len(lines) * lettering.line + _MARGIN)
        for row, line in enumerate(lines):
            plate.text(width / 2, _MARGIN / 2 + row * lettering.line, line, side=0.5)
        return plate
