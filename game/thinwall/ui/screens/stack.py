"""The screens that are open, one over another. Input and time go to the top one."""

import time
from dataclasses import replace

import arcade

from thinwall.geometry.grid import Cell, Direction
from thinwall.ui.input.gamepad import Gamepads
from thinwall.ui.input.keys import Action, Keymap, Meaning
from thinwall.ui.input.wheel import Wheel
from thinwall.ui.look import Look
from thinwall.ui.screens.screen import Message, PopScreen, Press, PushScreen, Quit, Screen, Services


class ScreenStack(arcade.View):
    def __init__(self, services: Services) -> None:
        super().__init__(services.window)
        self.services = services
        self.screens: list[Screen] = []
        self.look = Look()
        self.gamepads = Gamepads(self.press, self.release)
        self._wheel = Wheel()
        self._pointed: list[Cell | None] = []
        """Where the pointer went since the last frame. It may report a thousand times a second."""
        self._last_message = ""
        services.window.show_view(self)

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def handle(self, message: Message) -> None:
        """Act on a message that opens or closes a screen, presses a key or quits. Ignore others."""
        match message:
            case PushScreen(screen):
                self.keep(len(self.screens))
                self.screens.append(screen)
            case PopScreen(then):
                self.screens.pop().close()
                try:
                    self.handle(then)
                finally:
                    if not self.screens:  # nothing is left to show
                        self.screens.append(_Blank(self.services))
                        arcade.exit()
            case Press(meaning):
                self.handle(self.top.press(meaning))
            case Quit():
                self._quit_or_ask_first()

    def _quit_or_ask_first(self) -> None:
        for count, screen in enumerate(self.screens, 1):
            if question := screen.before_quitting():
                self.keep(count)
                return self.handle(question)
        return arcade.exit()

    def keep(self, count: int) -> None:
        """Close all but the lowest `count` screens, and release held keys lest they stay down."""
        for screen in self.screens:
            screen.steering.stop()
        while len(self.screens) > count:
            self.screens.pop().close()

    def press(self, meaning: Meaning | None) -> None:
        """Wake the window, and send a press with this meaning to the top screen."""
        self.services.window.keep_awake()
        self.handle(Press(meaning))

    def use_keys(self, keymap: Keymap) -> None:
        """Use this keymap, fitted to the keyboard's layout as it is now."""
        if (walking := self.services.window.key_layout.walking) != keymap.walking:
            keymap = replace(keymap, walking=walking)
        self.services.hud.keymap = keymap

    def release(self, direction: Direction) -> None:
        self.top.steering.release(direction)

    def on_close(self) -> bool:
        """End the event loop, but leave the window open for a last screenshot."""
        self.handle(Quit())
        return True

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.services.window.keep_awake()
        self.use_keys(self.services.hud.keymap)
        self._send_pending_pointer_move()
        self.handle(self.top.key(symbol, modifiers))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if isinstance(meaning := self.services.hud.keymap.meaning_of(symbol), tuple):
            self.release(meaning)

    def on_text(self, text: str) -> None:
        self.handle(self.top.typed(text))

    def on_text_motion(self, motion: int) -> None:
        self.handle(self.top.move_caret(motion, selecting=False))

    def on_text_motion_select(self, motion: int) -> None:
        self.handle(self.top.move_caret(motion, selecting=True))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        """Note the pointer's place, to tell the top screen at the next frame, key or scroll."""
        self._pointed = [self._flip_y(x, y)]

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._pointed = [None]

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._pointed.clear()
        self.handle(self.top.button_down(self._flip_y(x, y), button, modifiers))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.handle(self.top.drag(self._flip_y(x - dx, y - dy), self._flip_y(x, y)))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.handle(self.top.button_up(self._flip_y(x, y)))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._send_pending_pointer_move()
        if step := self._wheel.roll(scroll_y, time.monotonic()):
            self.handle(self.top.scroll(step))

    def _send_pending_pointer_move(self) -> None:
        if self._pointed:
            self.top.point(self._pointed.pop())

    def _flip_y(self, x: float, y: float) -> Cell:
        return int(x), self.services.window.height - int(y)

    def on_resize(self, width: int, height: int) -> None:
        for screen in self.screens:
            screen.resized()

    def on_deactivate(self) -> None:
        for screen in self.screens:
            screen.lost_focus()

    def on_update(self, delta_time: float) -> None:
        """Update the top screen, tick every screen, and keep the window awake if need be."""
        self._send_pending_pointer_move()
        self.handle(self.top.update(delta_time))
        for screen in self.screens:
            screen.tick()
        self.services.hud.update(delta_time)
        said = self._last_message
        self._last_message = self.services.hud.message
        if self.top.busy or said != self._last_message:
            self.services.window.keep_awake()

    def on_draw(self) -> None:
        """Draw the highest opaque screen, the top screen and the message, but none between."""
        lowest = max(number for number, screen in enumerate(self.screens) if screen.opaque)
        for screen in dict.fromkeys([self.screens[lowest], self.top]):
            screen.draw(self.look)
        self.services.hud.draw_message(self.top.prompt, self.top.message_area)
        self.services.canvas.use_window()


class _Blank(Screen):
    def act(self, action: Action) -> Message:
        return None

    def draw(self, look: Look) -> None:
        self.services.window.clear()
