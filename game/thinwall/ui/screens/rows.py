"""A panel of rows to choose among, by keys, pointer or gamepad. Every menu is one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from thinwall.geometry.grid import Box, Cell, Direction
from thinwall.ui.input.keys import Action
from thinwall.ui.look import Look
from thinwall.ui.screens.screen import Message, PopScreen, PushScreen, Screen, Services
from thinwall.ui.widgets.lettering import DIM, EDGE, GOLD, INK, Panel

T = TypeVar("T")

_MARGIN, _TRACK = 8, 64
_CHOSEN = 52, 44, 68, 255
CLOSING = Action.CLOSE, Action.BACK, Action.MENU
_LEFT_TO_THE_APP = Action.FULL_SCREEN, Action.MUTE


@dataclass(frozen=True)
class Row:
    label: str
    act: Callable[[], Message] | None = None
    value: str = ""
    turn: Callable[[int], Message] | None = None
    """Called with the index of the new choice, of which there are `places`."""
    place: int = 0
    places: int = 0
    slides: bool = False


def dial(
    label: str,
    choices: Sequence[T],
    value: T,
    choose: Callable[[T], Message],
    show: Callable[[T], str] = str,
) -> Row:
    """Return a row that picks one of `choices`: a slider for numbers, and otherwise a cycle."""
    slides = not isinstance(value, bool) and isinstance(value, int | float)
    if value not in choices:
        choices = sorted([*choices, value]) if slides else [value, *choices]  # type: ignore[type-var]
    place = choices.index(value)

    def turn(to: int) -> Message:
        to = min(max(to, 0), len(choices) - 1) if slides else to % len(choices)
        return None if to == place else choose(choices[to])

    act = None if slides else partial(turn, place + 1)
    return Row(label, act, show(value), turn, place, len(choices), slides)


def switch(label: str, value: bool, choose: Callable[[bool], Message]) -> Row:
    """Return a row that turns a setting on or off."""
    return dial(label, (False, True), value, choose, lambda on: "on" if on else "off")


class RowScreen(Screen):
    opaque = False
    title, footer = "", ""
    width = 250
    """In a panel's pixels, at the smaller of the two letterings."""
    side = 0.5
    """Where the panel stands: 0 at the window's left, and 1 at its right."""
    dims = True
    """Whether it darkens the screen below it."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.chosen = self._first = 0
        self.place = Box(0, 0, 0, 0)
        self._sliding = False

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def leave(self) -> Message:
        """Back out of this screen, as Esc or a click outside it does."""
        return PopScreen()

    def act(self, action: Action) -> Message:
        """Leave the list, or do what the chosen row does."""
        if action in CLOSING:
            return self.leave()
        if action in (Action.TAKE, Action.PLAY) and (act := self.rows()[self.chosen].act):
            self.services.sounds.play("tick")
            return act()
        return action if action in _LEFT_TO_THE_APP else None

    def go(self, direction: Direction) -> Message:
        """Choose another row on up or down, and change its value on left or right."""
        rows = self.rows()
        self.chosen = (self.chosen + direction[1]) % len(rows)
        self.services.sounds.play("tick")
        row = rows[self.chosen]
        return row.turn(row.place + direction[0]) if direction[0] and row.turn else None

    def scroll(self, step: int) -> Message:
        """Choose the row above or below, stopping at the ends."""
        self.chosen = min(max(self.chosen - step, 0), len(self.rows()) - 1)
        return None

    def point(self, point: Cell | None) -> None:
        """Choose the row under the pointer, if there is one."""
        if point and (number := self._row_number_at(point)) is not None:
            self.chosen = number

    def click(self, point: Cell) -> Message:
        """Choose the row at the point, and slide or take it. Elsewhere, scroll or leave."""
        if (number := self._row_number_at(point)) is None:
            if self.place.holds(point):  # on an arrow, above or below the rows
                return self.scroll(1 if point[1] < self.place.top + self.place.height / 2 else -1)
            return None if self.opaque else self.leave()
        self.chosen, row = number, self.rows()[number]
        self._sliding = row.slides and self._track_share(point) > -0.1
        return self.drag(point, point) if self._sliding else self.act(Action.TAKE)

    def drag(self, before: Cell, after: Cell) -> Message:
        """Move the chosen row's slider to the pointer."""
        row = self.rows()[self.chosen]
        if self._sliding and row.turn:
            return row.turn(round(self._track_share(after) * (row.places - 1)))
        return None

    def button_up(self, point: Cell) -> Message:
        self._sliding = False
        return None

    def draw(self, look: Look) -> None:
        """Scroll the list to keep the chosen row in view, and draw it."""
        rows = self.rows()
        panels = self.services.panels
        field = self.services.hud.field
        self.chosen, shown = min(self.chosen, len(rows) - 1), self._count_rows_shown(len(rows))
        self._first = min(max(self._first, self.chosen - shown + 1), self.chosen, len(rows) - shown)
        state = self, self.chosen, self._first, self.footer, [(it.label, it.value) for it in rows]
        if self.dims and not self.opaque:
            panels.dim(field)
        margin = self.services.hud.margin
        at = margin + self.side * (field.width - 2 * margin), field.top + field.height / 2
        self.place = panels.show("rows", state, partial(self._render, rows), at, (self.side, 0.5))

    # Layout, in a panel's pixels

    @property
    def _row_height(self) -> int:
        return self.services.panels.lettering.line + 1

    @property
    def _rows_top(self) -> int:
        return 2 * self._row_height + 4

    def _count_rows_shown(self, rows: int) -> int:
        height = self.services.hud.field.height // self.services.panels.lettering.scale
        return max(1, min(rows, (height - self._rows_top - 8) // self._row_height - 1))

    def _row_number_at(self, point: Cell) -> int | None:
        down = (point[1] - self.place.top) // self.services.panels.lettering.scale - self._rows_top
        row = down // self._row_height
        count = len(self.rows())
        inside = self.place.holds(point) and 0 <= row < self._count_rows_shown(count)
        return self._first + row if inside and self._first + row < count else None

    def _track_share(self, point: Cell) -> float:
        """Return how far along a slider's track a point is: 0 at its left end, 1 at its right."""
        from_right = (self.place.right - point[0]) / self.services.panels.lettering.scale - _MARGIN
        return 1 - from_right / _TRACK

    def _render(self, rows: list[Row]) -> Panel:
        lettering = self.services.panels.lettering
        shown = self._count_rows_shown(len(rows))
        pitch = self._row_height
        width = min(self.width * lettering.size // 10, self.services.panels.size[0] - 12)
        panel = Panel.framed(lettering, width, self._rows_top + (shown + 1) * pitch + 4)
        panel.heading(width / 2, 2, lettering.clipped(self.title, width // 2 - _MARGIN))
        for number, row in enumerate(rows[self._first : self._first + shown], self._first):
            self._draw_row(
                panel, row, self._rows_top + (number - self._first) * pitch, number == self.chosen
            )
        bottom = self._rows_top + shown * pitch + 2
        panel.text(width / 2, bottom, lettering.clipped(self.footer, width - 5 * _MARGIN), DIM, 0.5)
        for y, arrow, more in (
            (self._rows_top - pitch, "▲", self._first),
            (bottom, "▼", len(rows) - self._first - shown),
        ):
            if more:
                panel.text(width - _MARGIN, y, arrow, GOLD, 1)
        return panel

    def _draw_row(self, panel: Panel, row: Row, y: int, chosen: bool) -> None:
        right = panel.image.width - _MARGIN
        middle = y + self._row_height // 2
        ink = GOLD if chosen else INK
        if chosen:
            panel.draw.rectangle(
                (0, y, right + _MARGIN - 1, y + self._row_height - 1), _CHOSEN, EDGE
            )
        if row.slides:
            left = right - _TRACK
            knob = left + _TRACK * row.place // max(1, row.places - 1)
            panel.draw.rectangle((left, middle, right, middle + 1), EDGE)
            panel.draw.rectangle((left, middle, knob, middle + 1), GOLD if chosen else DIM)
            panel.draw.rectangle((knob - 1, middle - 3, knob + 1, middle + 4), ink)
            right = left - _MARGIN
        value = f"◀ {row.value} ▶" if chosen and row.turn and not row.slides else row.value
        left = _MARGIN + panel.text(
            _MARGIN,
            y,
            panel.lettering.clipped(row.label, right * 2 // 3 if value else right - _MARGIN),
            ink,
        )
        panel.text(
            right,
            y,
            panel.lettering.clipped(value, right - left - _MARGIN) if value else "",
            ink if chosen else DIM,
            1,
        )


class Choices(RowScreen):
    """A menu whose rows never change."""

    def __init__(
        self, services: Services, title: str, rows: list[Row], footer: str = "", width: int = 250
    ) -> None:
        super().__init__(services)
        self.title, self._rows, self.footer, self.width = title, rows, footer, width

    def rows(self) -> list[Row]:
        return self._rows


def before_discarding(
    services: Services, keep: Callable[[], Message], discard: Callable[[], Message]
) -> PushScreen:
    """Return a menu that asks whether to keep a form's words. Keeping or discarding closes it."""
    rows = [
        Row("Keep my words", lambda: PopScreen(PopScreen(keep()))),
        Row("Discard them", lambda: PopScreen(PopScreen(discard()))),
        Row("Go on typing", PopScreen),
    ]
    return PushScreen(Choices(services, "Keep them?", rows))
