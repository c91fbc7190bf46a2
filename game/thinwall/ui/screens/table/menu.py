"""The table's menu."""

from collections.abc import Callable
from functools import partial

from thinwall.common.errors import ThinwallError
from thinwall.table.evening import Evening
from thinwall.ui.screens.rows import Row, RowScreen, dial
from thinwall.ui.screens.screen import Message, PopScreen, Refused, Services
from thinwall.ui.screens.settings import Current
from thinwall.ui.screens.table.second_screen import SecondScreen

_INCHES = range(10, 101)


class TableMenu(RowScreen):
    title, footer = "The table", "The evening is kept as you go"
    width = 320

    def __init__(
        self, services: Services, evening: Evening, players: SecondScreen, settings: Current
    ) -> None:
        super().__init__(services)
        self._evening, self._players, self._settings = evening, players, settings

    def rows(self) -> list[Row]:
        evening, window, now = self._evening, self._players.window, self._settings()

        def row(label: str, do: Callable[[], None]) -> Row:
            return Row(label, partial(_do_and_close, do))

        return [
            Row("Go on", PopScreen),
            row("Take the stairs down", partial(evening.take_stairs, True)),
            row("Take the stairs up", partial(evening.take_stairs, False)),
            row("Add a hero", evening.add_hero),
            *([row("Players' window: full screen", window.toggle_full_screen)] if window else []),
            dial(
                "Their screen's diagonal",
                _INCHES,
                now.screen_inches,
                lambda it: now.but(screen_inches=it),
                "{} in".format,
            ),
            row("Start the evening again", evening.start_again),
            Row("Leave the table", lambda: PopScreen(PopScreen())),
        ]


def _do_and_close(do: Callable[[], None]) -> Message:
    try:
        do()
    except ThinwallError as error:
        return PopScreen(Refused(error))
    return PopScreen()
