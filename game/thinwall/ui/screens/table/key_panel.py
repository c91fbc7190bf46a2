"""The side panel of the table: the key of one room, or the story."""

from thinwall.art.units import Units
from thinwall.formats.paper.key import Key, KeyEntry
from thinwall.geometry.grid import Box
from thinwall.level.level import Level
from thinwall.ui.widgets.lettering import DIM, EDGE, GOLD, INK, PANEL, Ink, Lettering, Panel
from thinwall.ui.widgets.panels import Panels

_MARGIN = 6
_ALOUD = 176, 212, 255, 255
_MORE = "▼ Page Down, or the wheel"


class KeyPanel:
    def __init__(self, panels: Panels, level: Level, units: Units) -> None:
        self._panels, self.level = panels, level
        self._key = Key(level, units)
        self.room = 0
        """The id of the room whose key is shown, or 0 for the story."""
        self._first_line = self._last_first_line = 0

    def choose(self, room: int) -> None:
        if room != self.room:
            self.room, self._first_line = room, 0

    def scroll(self, lines: int) -> None:
        self._first_line = min(max(self._first_line + lines, 0), self._last_first_line)

    def draw(self, place: Box, lettering: Lettering) -> None:
        state = self, self.room, self._first_line, place, lettering
        size = -(-place.width // lettering.scale), -(-place.height // lettering.scale)
        self._panels.show(
            "key", state, lambda: self._render(size, lettering), place[:2], scale=lettering.scale
        )

    def _entries(self) -> list[KeyEntry]:
        if self.room:
            return [self._key.room_entry(self.level.room(self.room))]
        return [
            KeyEntry(self.level.title, "Point at a room for its key.", "", ()),
            *self._key.overview(),
        ]

    def _render(self, size: tuple[int, int], lettering: Lettering) -> Panel:
        panel = Panel(lettering, *size, PANEL)
        panel.draw.line((0, 0, 0, size[1]), EDGE)
        paragraphs: list[tuple[str, str, Ink]] = []
        for heading, extent, aloud, facts in self._entries():
            paragraphs += [(heading, "", GOLD), ("", extent, DIM), ("", aloud, _ALOUD)]
            paragraphs += [(lead, text, INK) for lead, text in facts]
        lines = [
            (line, "" if number else lead, ink)
            for lead, text, ink in paragraphs
            for number, line in enumerate(
                lettering.wrapped(f"{lead} {text}".strip(), size[0] - 2 * _MARGIN)
            )
        ]
        fitting = max(1, size[1] // lettering.line - 2)
        self._last_first_line = max(0, len(lines) - fitting)
        for row, (line, lead, ink) in enumerate(lines[self._first_line :][:fitting]):
            panel.text(_MARGIN, _MARGIN + row * lettering.line, line, ink)
            if lead and line.startswith(lead):
                panel.text(_MARGIN, _MARGIN + row * lettering.line, lead, GOLD)
        if self._first_line < self._last_first_line:
            panel.text(_MARGIN, size[1] - lettering.line - 2, _MORE, DIM)
        return panel
