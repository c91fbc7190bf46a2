"""The list of keys."""

from dataclasses import replace
from itertools import zip_longest

from thinwall.geometry.grid import NORTH, SOUTH, Box
from thinwall.ui.input.keys import CHANGEABLE, Action, Meaning
from thinwall.ui.screens.cards import Card, CardText
from thinwall.ui.screens.screen import Message, Services
from thinwall.ui.widgets.lettering import Panel

_MORE = "▲ ▼ more"


class HelpCard(Card):
    """A card of the keys, at the chosen text size. What does not fit goes on further pages."""

    _page, _pages = 0, 1

    def press(self, meaning: Meaning | None) -> Message:
        """Turn the page on up or down, and treat other keys as any card does."""
        if self._pages > 1 and meaning in (NORTH, SOUTH):
            return self.scroll(1 if meaning == NORTH else -1)
        return super().press(meaning)

    def scroll(self, step: int) -> Message:
        """Turn the page."""
        self._page = (self._page - step) % self._pages
        self._fitted = None
        return None

    def _render_to_fit(self, field: Box) -> Panel:
        """Count the pages that the keys need in `field`, and return the current page's panel."""
        lettering = self.services.panels.lettering
        blank = replace(self.contents, rows=[(key, "") for key, _ in self.contents.rows])
        width, height = blank.panel(lettering).image.size
        spare_width = field.width // lettering.scale - width - 4
        rows = [
            row
            for key, does in self.contents.rows
            for row in zip_longest([key], lettering.wrapped(does, spare_width), fillvalue="")
        ]
        fitting = len(blank.rows) + (field.height // lettering.scale - height) // lettering.line
        if len(rows) <= fitting:
            self._page, self._pages = 0, 1
            return replace(self.contents, rows=rows).panel(lettering)
        each = max(1, fitting - 1)
        self._pages = -(-len(rows) // each)
        self._page = min(self._page, self._pages - 1)
        footer = [*self.contents.footer, f"{_MORE}   {self._page + 1}/{self._pages}"]
        return replace(self.contents, rows=rows[self._page * each :][:each], footer=footer).panel(
            lettering
        )


def help_card(services: Services) -> HelpCard:
    """Clear the current message, and return a card that lists the keys."""
    services.hud.forget()  # a message would cover the foot of the card
    name = services.hud.keymap.name_of
    walking = "".join(name(meaning) for meaning in CHANGEABLE if not isinstance(meaning, Action))
    rows = [
        (f"Arrows, {walking}", "walk; hold to keep walking"),
        ("Click", "walk to a place you have seen, or open a door"),
        ("Enter", "take the gate or the stairs you stand on"),
        *(
            (name(meaning), does)
            for meaning, (_, _, does) in CHANGEABLE.items()
            if isinstance(meaning, Action) and meaning is not Action.HELP
        ),
        ("+ -", "zoom"),
        ("Esc", "close, or save and quit"),
    ]
    return HelpCard(services, CardText("Keys", rows, (1, 0), ["* marks the game as helped"]))
