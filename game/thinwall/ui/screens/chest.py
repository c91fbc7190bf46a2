"""Choosing one of the two finds in a secret room's chest."""

from collections.abc import Callable
from functools import partial

from thinwall.level.model.kinds import Kind
from thinwall.ui.screens.rows import Choices, Row
from thinwall.ui.screens.screen import Message, PopScreen, Services


def chest_screen(services: Services, offer: list[Kind], take: Callable[[Kind], Message]) -> Choices:
    """Return a menu of a chest's finds. Choosing one calls `take` and closes the menu."""

    def choose(find: Kind) -> Message:
        return PopScreen(take(find))

    rows = [Row(find.title.capitalize(), partial(choose, find), find.offer) for find in offer]
    return Choices(services, "Take one", rows, "Esc leaves both for later", width=310)
