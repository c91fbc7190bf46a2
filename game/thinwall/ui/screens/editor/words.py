"""Writing about a room, a thing, a doorway or the level."""

import time
from collections.abc import Callable
from functools import partial

from pyglet.window import key

from thinwall.art.fonts import runs_from_the_right
from thinwall.common.errors import ThinwallError
from thinwall.common.wording import one_line
from thinwall.common.wrapping import line_spans
from thinwall.editor.document import Document
from thinwall.editor.text_buffer import TextBuffer
from thinwall.editor.writing import ONE_LINE, STORY, Subject, heading_of, texts_of, write
from thinwall.geometry.grid import Box, Cell
from thinwall.ui.input.keys import COMMAND, Action, is_command, is_paste
from thinwall.ui.look import Look
from thinwall.ui.screens.rows import before_discarding
from thinwall.ui.screens.screen import Message, PopScreen, Screen, Services
from thinwall.ui.widgets.lettering import DIM, EDGE, GOLD, INK, Panel

_WIDTH, _MARGIN, _MOST_LINES = 440, 8, 5
_FIELD, _SELECTED = (24, 21, 34, 255), (70, 84, 140, 255)
_PAUSE = 1  # seconds with no typing, after which the words go into the level
_FOOTER = "Tab: next field   {}+Enter: done   Esc: leave"


class WordsScreen(Screen):
    opaque = False

    def __init__(
        self, services: Services, document: Document, subject: Subject, save: Callable[[], Message]
    ) -> None:
        super().__init__(services)
        self._save = save
        self._document = document
        self._subject = subject
        self._state = document.state
        self._heading = heading_of(document, subject)
        self._first = self._written = texts_of(document, subject)
        self.fields = {
            name: TextBuffer(text, name in ONE_LINE) for name, text in self._written.items()
        }
        self._chosen = next(iter(self.fields))
        self._typed_at = 0.0
        self._first_lines = dict.fromkeys(self.fields, 0)
        self._boxes: dict[str, Box] = {}
        self._place = Box(0, 0, 0, 0)
        if self.field.one_line:
            self.field.select_all()

    @property
    def field(self) -> TextBuffer:
        return self.fields[self._chosen]

    def key(self, symbol: int, modifiers: int) -> Message:
        """Handle the form's keys: Esc, Enter, Tab, saving, pasting and the editing shortcuts."""
        field = self.field
        names = list(self.fields)
        entered = symbol in (key.ENTER, key.NUM_ENTER)
        if symbol == key.ESCAPE:
            return self._leave_asking_if_changed()
        if entered and (field.one_line or is_command(modifiers)):
            return PopScreen()
        if symbol == key.S and is_command(modifiers):
            self.close()
            return PopScreen(self._save())
        if entered:
            self._insert_text("\n")
        elif symbol == key.TAB:
            step = -1 if modifiers & key.MOD_SHIFT else 1
            self._chosen = names[(names.index(self._chosen) + step) % len(names)]
        elif is_paste(symbol, modifiers):
            self._insert_text(self.services.window.get_clipboard_text())
        elif is_command(modifiers):
            self._handle_editing_shortcut(symbol, bool(modifiers & key.MOD_SHIFT))
        return None

    def _handle_editing_shortcut(self, symbol: int, shifted: bool) -> None:
        field = self.field
        if symbol == key.A:
            field.select_all()
        elif symbol in (key.Z, key.Y):
            field.undo(again=shifted or symbol == key.Y)
        elif symbol in (key.C, key.X) and (selected := field.text[field.selection]):
            self.services.window.set_clipboard_text(selected)
            if symbol == key.X:
                field.insert("")

    def typed(self, text: str) -> Message:
        """Insert typed text in the chosen field, unless it holds a control character."""
        if text == one_line(text):
            self._insert_text(text)
        return None

    def move_caret(self, motion: int, selecting: bool) -> Message:
        """Move the caret by one of pyglet's text motions, or erase for Backspace and Delete."""
        field = self.field
        lines = self._wrapped_line_spans(self.field)
        number = _line_number_of(field.caret, lines)
        across = self._x_in_line(field, lines[number], field.caret)
        is_from_the_right = runs_from_the_right(
            field.text[lines[number].start : lines[number].stop]
        )
        places = {
            key.MOTION_UP: self._nearest_place(field, number - 1, across),
            key.MOTION_DOWN: self._nearest_place(field, number + 1, across),
            key.MOTION_PREVIOUS_WORD: field.word_edge(forwards=False),
            key.MOTION_NEXT_WORD: field.word_edge(forwards=True),
            key.MOTION_BEGINNING_OF_LINE: lines[number].start,
            key.MOTION_END_OF_LINE: _caret_places(lines, number)[-1],
            key.MOTION_BEGINNING_OF_FILE: 0,
            key.MOTION_END_OF_FILE: len(field.text),
        }
        if motion in places:
            field.move_to(places[motion], selecting)
        elif motion in (key.MOTION_LEFT, key.MOTION_RIGHT):
            field.step(1 if (motion == key.MOTION_LEFT) == is_from_the_right else -1, selecting)
        elif motion in (key.MOTION_BACKSPACE, key.MOTION_DELETE):
            field.erase(field.caret + (1 if motion == key.MOTION_DELETE else -1))
            self._typed_at = time.monotonic()
        return None

    def act(self, action: Action) -> Message:
        """Keep the words and close on Enter. Ask first on Back, if they have changed."""
        if action is Action.BACK:
            return self._leave_asking_if_changed()
        return PopScreen() if action is Action.TAKE else None

    def _insert_text(self, text: str) -> None:
        self._typed_at = time.monotonic()
        try:
            self.field.insert(text)
        except ThinwallError as error:
            self.services.hud.say(str(error))

    def click(self, point: Cell) -> Message:
        """Put the caret in the box that was clicked. A click off the form closes it."""
        if not self._place.holds(point):
            return PopScreen()
        for name, box in self._boxes.items():
            if box.holds(self._to_panel_pixels(point)):
                self._chosen = name
                self._put_caret(point, selecting=False)
        return None

    def drag(self, before: Cell, after: Cell) -> Message:
        """Extend the selection to the pointer."""
        self._put_caret(after, selecting=True)
        return None

    def scroll(self, step: int) -> Message:
        """Move the caret one line up or down."""
        return self.move_caret(key.MOTION_UP if step > 0 else key.MOTION_DOWN, False)

    def _put_caret(self, point: Cell, selecting: bool) -> None:
        if box := self._boxes.get(self._chosen):
            x, y = self._to_panel_pixels(point)
            number = (
                self._first_lines[self._chosen]
                + (y - box.top) // self.services.panels.lettering.line
            )
            self.field.move_to(self._nearest_place(self.field, number, x - box.left - 3), selecting)

    def _to_panel_pixels(self, point: Cell) -> Cell:
        scale = self.services.panels.lettering.scale
        return (point[0] - self._place.left) // scale, (point[1] - self._place.top) // scale

    def update(self, seconds: float) -> Message:
        """Write the fields into the level once typing has paused. The form stays open."""
        if time.monotonic() > self._typed_at + _PAUSE:
            self.close()
        return None

    def _leave_asking_if_changed(self) -> Message:
        def discard() -> Message:
            if self._document.state != self._state:
                self._document.undo()
            self._written = self._texts
            return None

        if self._texts == self._first:
            return PopScreen()
        return before_discarding(self.services, lambda: None, discard)

    @property
    def _texts(self) -> dict[str, str]:
        return {name: field.text for name, field in self.fields.items()}

    def close(self) -> None:
        """Write the fields into the level as one stroke, which replaces this form's earlier one."""
        if (texts := self._texts) != self._written:
            if self._document.state != self._state:
                self._document.undo()
            write(self._document, self._subject, texts)
            self._written = texts

    def draw(self, look: Look) -> None:
        panels, window = self.services.panels, self.services.window
        panels.dim(Box(0, 0, *window.size))
        state = self, self._chosen, [(it.text, it.caret, it.anchor) for it in self.fields.values()]
        at = window.width / 2, window.height / 2
        self._place = panels.show("words", state, self._render_panel, at, (0.5, 0.5))

    @property
    def _width(self) -> int:
        return min(
            _WIDTH * self.services.panels.lettering.size // 10, self.services.panels.size[0] - 12
        )

    def _x_in_line(self, field: TextBuffer, line: range, place: int) -> int:
        """Return how many pixels along its line a place in the text is."""
        words = one_line(field.text[line.start : line.stop])
        return self.services.panels.lettering.caret(words, place - line.start)

    def _wrapped_line_spans(self, field: TextBuffer) -> list[range]:
        width = self._width - 2 * _MARGIN - 8
        return line_spans(field.text, width, self.services.panels.lettering.width)

    def _nearest_place(self, field: TextBuffer, number: int, across: int) -> int:
        """Return the place in the text nearest to `across` pixels along line `number`."""
        lines = self._wrapped_line_spans(field)
        if not 0 <= number < len(lines):
            return 0 if number < 0 else len(field.text)
        places = _caret_places(lines, number)
        return min(places, key=lambda it: abs(self._x_in_line(field, lines[number], it) - across))

    def _render_panel(self) -> Panel:
        """Lay out the fields' boxes, keep them for clicks, and return the form's panel."""
        lettering = self.services.panels.lettering
        long = [it for it in self.fields if it not in ONE_LINE]
        spare = self.services.panels.size[1] // lettering.line - 5 - 2 * len(self.fields)
        shares = {name: 2 if name == STORY else 1 for name in long}
        each = spare / sum(shares.values())
        lines = {
            name: max(1, min(_MOST_LINES * it, int(1 + each * it))) for name, it in shares.items()
        }
        self._boxes = {}
        y = 2 * lettering.line + 4
        for name in self.fields:
            y += lettering.line + 2
            height = lines.get(name, 1) * lettering.line + 2
            self._boxes[name] = Box(_MARGIN, y, self._width - _MARGIN, y := y + height)
        panel = Panel.framed(lettering, self._width, y + lettering.line + 6)
        panel.heading(self._width / 2, 2, self._heading)
        panel.text(self._width / 2, y + 2, _FOOTER.format(COMMAND), DIM, 0.5)
        for name, box in self._boxes.items():
            self._draw_field(panel, name, box)
        return panel

    def _draw_field(self, panel: Panel, name: str, box: Box) -> None:
        """Draw a field in `box`, scrolling it to the caret if it is chosen, else to its top."""
        field = self.fields[name]
        chosen = name == self._chosen
        pitch = panel.lettering.line
        lines = self._wrapped_line_spans(field)
        shown = box.height // pitch
        here = _line_number_of(field.caret, lines) if chosen else 0
        first = self._first_lines[name] = min(max(self._first_lines[name], here - shown + 1), here)
        panel.text(box.left, box.top - pitch - 1, name, GOLD if chosen else DIM)
        panel.draw.rectangle(
            (*box[:2], box.right - 1, box.bottom - 1), _FIELD, GOLD if chosen else EDGE
        )
        for number, line in enumerate(lines[first : first + shown], first):
            y = box.top + 1 + (number - first) * pitch
            x_of = partial(self._caret_x, field, line, box)
            start = max(field.selection.start, line.start)
            stop = min(field.selection.stop, line.stop)
            if chosen and start < stop:
                left, right = sorted((x_of(start), x_of(stop)))
                panel.draw.rectangle((left, y + 1, right, y + pitch - 1), _SELECTED)
            panel.text(box.left + 3, y, one_line(field.text[line.start : line.stop]), INK)
            if chosen and number == here:
                panel.draw.line((x_of(field.caret), y + 1, x_of(field.caret), y + pitch - 1), GOLD)

    def _caret_x(self, field: TextBuffer, line: range, box: Box, place: int) -> int:
        return box.left + 2 + self._x_in_line(field, line, place)


def _line_number_of(place: int, lines: list[range]) -> int:
    return max(number for number, line in enumerate(lines) if line.start <= place)


def _caret_places(lines: list[range], number: int) -> range:
    """Return where the caret can stand in a line. The end of a wrapped line begins the next."""
    line = lines[number]
    wraps = number + 1 < len(lines) and lines[number + 1].start == line.stop
    return range(line.start, line.stop + (not wraps))
