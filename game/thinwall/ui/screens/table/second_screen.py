"""Keeping the players' window up to date with the evening."""

from msgspec.structs import replace

from thinwall.common.errors import ThinwallError
from thinwall.geometry.grid import Box, Cell
from thinwall.table.for_players import shown_tokens
from thinwall.table.saved_evenings import SavedEvening
from thinwall.ui.players_window import PlayersWindow
from thinwall.ui.screens.screen import Services
from thinwall.ui.screens.settings import Current
from thinwall.ui.screens.table.overlay import Gestures
from thinwall.ui.screens.table.players_view import PlayersView, Shown


class SecondScreen:
    def __init__(self, services: Services, saved: SavedEvening, settings: Current) -> None:
        self._services, self._saved, self._settings = services, saved, settings
        self.window: PlayersWindow | None = PlayersWindow(services.window)
        self.view: PlayersView | None = None
        self._shown_for: object = None
        self._depth = saved.evening.now.here

    @property
    def is_open(self) -> bool:
        return self.window is not None

    @property
    def busy(self) -> bool:
        return self.is_open and (self.view is None or self.view.ground.behind)

    @property
    def cells_in_view(self) -> Box | None:
        return self.view.cells_in_view if self.view and self.window else None

    def toggle_window(self) -> None:
        if self.window:
            self.close_window()
        else:
            self.window = PlayersWindow(self._services.window)

    def close_window(self) -> None:
        if self.window:
            self.window.close()
        self.window = None

    def toggle_ink(self) -> None:
        self._saved.display = replace(self._saved.display, ink=not self._saved.display.ink)

    def toggle_inch(self) -> None:
        """Go to one inch a square, round the party; or back to fitting the window."""
        middle = None if self._saved.display.middle else self._where_the_party_is()
        self._saved.display = replace(self._saved.display, middle=middle)

    def centre_on(self, cell: Cell) -> None:
        """Centre the view on a cell. It then stays put, as miniatures may be standing on it."""
        if not self._saved.display.middle:
            raise ThinwallError("The players' view follows the party, except at one inch a square.")
        self._saved.display = replace(self._saved.display, middle=cell)

    def update(self, gestures: Gestures) -> None:
        """Draw the players' picture if anything in it has changed, and show it."""
        if self.window and self.window.is_closing:
            self.close_window()
        evening = self._saved.evening
        if evening.now.here != self._depth and self._saved.display.middle:
            self.centre_on(self._where_the_party_is())
        self._depth = evening.now.here
        if not (window := self.window):
            return
        inches, display = self._settings().screen_inches, self._saved.display
        wanted = evening.now, display, gestures, window.size, inches
        if wanted == self._shown_for and not self.busy and not window.is_stale:
            return
        self._shown_for = wanted
        scene, state = evening.players_scene, evening.state
        seen = scene.seen or set()
        tokens = shown_tokens(state, seen)
        inch = window.pixels_to_an_inch(inches)
        shown = Shown(scene, seen, state.opened, tokens, display, gestures, window.size, inch)
        self.view = self.view or PlayersView(self._services, shown)
        if self.view.show(shown) or window.is_stale:
            window.show(self.view.canvas.target.color_attachments[0])

    def _where_the_party_is(self) -> Cell:
        evening = self._saved.evening
        return next((token.at for token in evening.state.party[::-1]), evening.level.start)
