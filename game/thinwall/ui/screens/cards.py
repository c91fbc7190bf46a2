"""Cards of text over another screen: the help, and the summary at the stairs."""

from collections.abc import Sequence

import arcade
from pyglet.graphics import Batch

from thinwall.play.journey import Visit
from thinwall.ui.keys import HELP, Action, Meaning
from thinwall.ui.layers.hud import DIM, EDGE, GOLD, INK, PANEL, text
from thinwall.ui.look import Look
from thinwall.ui.screens.screen import Kit, Message, Open, Pop, Press, Screen


class Card(Screen):
    opaque = False

    def __init__(
        self,
        kit: Kit,
        title: str,
        rows: Sequence[tuple[str, str]],
        footer: str,
        on_enter: Message = None,
    ) -> None:
        super().__init__(kit)
        self._title, self._rows, self._footer, self._on_enter = title, rows, footer, on_enter
        self.resized()

    def press(self, meaning: Meaning | None) -> Message:
        """Any key closes the card. Most go on to do what they would have done without it."""
        if meaning is Action.TAKE:
            return Pop(self._on_enter)
        return Pop(None if meaning in (Action.CLOSE, Action.HELP, Action.BACK) else Press(meaning))

    def act(self, action: Action) -> Message:
        return None

    def click(self, x: float, y: float) -> Message:
        return self.press(Action.TAKE if self._panel.point_in_rect((x, y)) else Action.CLOSE)

    def resized(self) -> None:
        width, height = self.kit.window.size
        lines = len(self._rows) + 5
        pitch = max(2, min(30 * self.kit.hud.scale, (height - 2 * self.kit.hud.bar) / (lines + 1)))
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

    def draw(self, look: Look) -> None:
        arcade.draw_rect_filled(self._panel, (*PANEL[:3], 246))
        arcade.draw_rect_outline(self._panel, EDGE, 2)
        self._batch.draw()


def help_card(kit: Kit) -> Card:
    return Card(kit, "Thinwall", HELP, "A glinting crack in a wall? Walk into it.")


def summary_card(kit: Kit, visit: Visit) -> Card:
    source, walk = visit
    depth = source.request.depth
    rows = (
        ("Rooms found", str(walk.rooms)),
        ("Secrets found", str(walk.secrets)),
        ("Treasures taken", str(walk.treasures)),
        ("Steps", str(walk.steps)),
    )
    everything = all(tally.found == tally.total for tally in (walk.rooms, walk.treasures))
    title = f"Depth {depth} {'fully explored' if everything else 'crossed'}"
    footer = f"Enter  go down to depth {depth + 1}        Esc  stay and explore"
    return Card(kit, title, rows, footer, Open(source.deeper()))
