"""Changing the settings and the keys."""

from collections.abc import Callable
from functools import partial

from pyglet.window import key

from thinwall.common.errors import ThinwallError
from thinwall.ui.input.keys import CHANGEABLE, Meaning, is_shortcut
from thinwall.ui.screens.rows import Row, RowScreen, dial, switch
from thinwall.ui.screens.screen import Message, PushScreen, Refused, Services
from thinwall.ui.storage.settings import TEXT_SIZES, Settings

Current = Callable[[], Settings]

_MODIFIERS = range(key.LSHIFT, key.RWINDOWS + 1)


class SettingsScreen(RowScreen):
    title = "Settings"

    def __init__(self, services: Services, current: Current) -> None:
        super().__init__(services)
        self._current = current

    def rows(self) -> list[Row]:
        now = self._current()
        percent = "{}%".format
        return [
            dial(
                "Volume",
                range(0, 101, 10),
                0 if now.muted else now.volume,
                lambda it: now.but(volume=it, muted=False),
                percent,
            ),
            dial(
                "Brightness",
                range(50, 201, 10),
                now.brightness,
                lambda it: now.but(brightness=it),
                percent,
            ),
            dial(
                "Text size", list(TEXT_SIZES), str(now.text_size), lambda it: now.but(text_size=it)
            ),
            switch("Reduced motion", now.reduced_motion, lambda it: now.but(reduced_motion=it)),
            switch("Calm: no burning, no snuffers", now.calm, lambda it: now.but(calm=it)),
            switch("Full screen", now.full_screen, lambda it: now.but(full_screen=it)),
            Row("Keys...", lambda: PushScreen(KeysScreen(self.services, self._current))),
        ]


class KeysScreen(RowScreen):
    title, footer = "Keys", "The arrows, Enter and Esc always work"
    width = 340

    def __init__(self, services: Services, current: Current) -> None:
        super().__init__(services)
        self._current = current
        self._asking: Meaning | None = None

    def rows(self) -> list[Row]:
        def row(meaning: Meaning, does: str) -> Row:
            name = (
                "press a key"
                if meaning == self._asking
                else self.services.hud.keymap.name_of(meaning)
            )
            return Row(does.capitalize(), partial(self._await_key_for, meaning), name)

        rows = [row(meaning, does) for meaning, (_, _, does) in CHANGEABLE.items()]
        return [*rows, Row("Put them all back", lambda: self._current().but(keys={}))]

    def key(self, symbol: int, modifiers: int) -> Message:
        """Bind the key and return the new settings if one is awaited, or else act as a menu."""
        if not (meaning := self._asking):
            return super().key(symbol, modifiers)
        if symbol in _MODIFIERS or is_shortcut(modifiers):
            return None
        self._asking = None
        try:
            keymap = self.services.hud.keymap.with_key(meaning, symbol)
        except ThinwallError as error:
            return None if symbol == key.ESCAPE else Refused(error)
        was = self.services.hud.keymap.meaning_of(symbol)
        if was and was != meaning and keymap.name_of(was) != self.services.hud.keymap.name_of(was):
            self.services.hud.say(
                f'{keymap.name_of(meaning)} was in use, so "{CHANGEABLE[was][2]}" '
                f"is now {keymap.name_of(was)}.",
                seconds=8,
            )
        return self._current().but(keys=dict(keymap.changes))

    def press(self, meaning: Meaning | None) -> Message:
        """Stop waiting for a key, and handle the press as any menu does."""
        self._asking = None  # a gamepad has no key to give
        return super().press(meaning)

    def _await_key_for(self, meaning: Meaning) -> Message:
        self._asking = meaning
        return None
