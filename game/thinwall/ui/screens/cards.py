"""Cards of text over another screen: the help, and the summary at the stairs."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import arcade
from pyglet.graphics import Batch

from thinwall.play.walk import Walk
from thinwall.ui.keys import HELP, Action, Meaning
from thinwall.ui.layers.hud import DIM, EDGE, GOLD, INK, PANEL, text
from thinwall.ui.screens.screen import Screen

if TYPE_CHECKING:
    from thinwall.ui.game import Game


class Card(Screen):
    def __init__(
        self,
        game: "Game",
        behind: Screen,
        title: str,
        rows: Sequence[tuple[str, str]],
        footer: str,
        on_enter: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(game, behind.source)
        self._behind, self._on_enter = behind, on_enter
        self._title, self._rows, self._footer = title, rows, footer
        self.on_resize(*self.window.size)

    def press(self, meaning: Meaning | None) -> bool:
        """Any key closes the card. Most go on to do what they would have done without it."""
        self.game.show(self._behind)
        if meaning is Action.TAKE and self._on_enter:
            self._on_enter()
        elif meaning not in (Action.CLOSE, Action.HELP, Action.BACK, Action.TAKE):
            self.game.press(meaning)
        return True

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.press(Action.TAKE if self._panel.point_in_rect((x, y)) else Action.CLOSE)

    def on_resize(self, width: int, height: int) -> None:
        lines = len(self._rows) + 5
        pitch = max(
            2, min(30 * self.game.hud.scale, (height - 2 * self.game.hud.bar) / (lines + 1))
        )
        self._panel = arcade.XYWH(width // 2, height // 2, round(pitch * 20), round(pitch * lines))
        self._batch, size, top = Batch(), pitch * 0.48, self._panel.top
        longest = max(len(meaning) for _, meaning in self._rows)
        split = width / 2 + (pitch if longest < 12 else -4 * pitch)
        self._lines = [
            text(
                self._title, width / 2, top - 1.4 * pitch, GOLD, size * 1.5, self._batch, "center"
            ),
            text(
                self._footer,
                width / 2,
                top - (lines - 1) * pitch,
                DIM,
                size * 0.9,
                self._batch,
                "center",
            ),
        ]
        for row, (name, meaning) in enumerate(self._rows, 3):
            y = top - (row + 0.2) * pitch
            self._lines.append(text(name, split - pitch / 2, y, GOLD, size, self._batch, "right"))
            self._lines.append(text(meaning, split + pitch / 2, y, INK, size, self._batch, "left"))

    def on_draw(self) -> None:
        self._behind.on_draw()
        arcade.draw_rect_filled(self._panel, (*PANEL[:3], 246))
        arcade.draw_rect_outline(self._panel, EDGE, 2)
        self._batch.draw()


def help_card(game: "Game", behind: Screen) -> Card:
    return Card(game, behind, "Thinwall", HELP, "A glinting crack in a wall? Walk into it.")


def summary_card(game: "Game", behind: Screen, walk: Walk) -> Card:
    source = behind.source
    rows = (
        ("Rooms found", str(walk.rooms)),
        ("Secrets found", str(walk.secrets)),
        ("Treasures taken", str(walk.treasures)),
        ("Steps", str(walk.steps)),
    )
    everything = all(tally.found == tally.total for tally in (walk.rooms, walk.treasures))
    title = f"Depth {source.depth} {'fully explored' if everything else 'crossed'}"
    footer = f"Enter  go down to depth {source.depth + 1}        Esc  stay and explore"
    return Card(game, behind, title, rows, footer, lambda: game.open(source.deeper()))
