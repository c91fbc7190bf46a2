"""The players' window, which only shows a texture that the main window has drawn.

The two share their textures, but nothing else, so all drawing stays in one OpenGL context.
"""

from ctypes import byref
from math import hypot

import pyglet
from arcade.gl import Texture2D
from pyglet import gl
from pyglet.display.base import Screen
from pyglet.window import key

from thinwall.ui.window import Window, window_icon

TITLE = "Thinwall table"
_SIZE, _LEAST_SIZE = (960, 540), (320, 240)


class PlayersWindow:
    def __init__(self, main: Window) -> None:
        self._main = main
        self.window = pyglet.window.Window(*_SIZE, TITLE, resizable=True, vsync=False)
        self.window.set_minimum_size(*_LEAST_SIZE)
        self.window.set_icon(window_icon())
        self.window.push_handlers(self)
        self.is_stale = True
        """Whether it must be shown its picture again, as after being uncovered."""
        self.is_closing = False
        self._reader = gl.GLuint()
        gl.glGenFramebuffers(1, byref(self._reader))
        main.switch_to()

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.window.get_framebuffer_size()
        return max(1, width), max(1, height)

    def pixels_to_an_inch(self, diagonal: float) -> float:
        """Return how many pixels make an inch, if the window's screen is `diagonal` inches."""
        screen = self._screen()
        pixels_to_a_point: float = self.size[0] / self.window.width
        return hypot(screen.width, screen.height) * pixels_to_a_point / diagonal

    def show(self, texture: Texture2D) -> None:
        """Stretch a texture over the players' window, then make the main window current."""
        gl.glFinish()  # or the other context may read a picture that is half drawn
        self.window.switch_to()
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._reader)
        name = texture.glo  # type: ignore[attr-defined]
        gl.glFramebufferTexture2D(
            gl.GL_READ_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, name, 0
        )
        gl.glBlitFramebuffer(
            0, 0, *texture.size, 0, 0, *self.size, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST
        )
        self.window.flip()
        self._main.switch_to()
        self.is_stale = False

    def toggle_full_screen(self) -> None:
        is_wanted = not self.window.fullscreen
        self.window.set_fullscreen(is_wanted, self._screen() if is_wanted else None)
        self._main.switch_to()
        self.on_expose()

    def close(self) -> None:
        self.window.close()
        self._main.switch_to()

    def on_expose(self) -> None:
        """Mark the picture as stale, and wake the main window to draw it again."""
        self.is_stale = True
        self._main.keep_awake()

    def on_resize(self, width: int, height: int) -> None:
        self.on_expose()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        """Go to or from full screen. Esc does not close the window, as it would by default."""
        if symbol in (key.F11, key.F) or (symbol == key.ESCAPE and self.window.fullscreen):
            pyglet.clock.schedule_once(lambda _: self.toggle_full_screen(), 0)
        return True

    def on_close(self) -> bool:
        """Set `is_closing` and keep the window open, for its owner to close."""
        self.is_closing = True
        self._main.keep_awake()
        return True

    def _screen(self) -> Screen:
        """Return the screen that the window's middle is on."""
        left, top = self.window.get_location()
        x, y = left + self.window.width // 2, top + self.window.height // 2
        screens: list[Screen] = self.window.display.get_screens()
        holding = (it for it in screens if 0 <= x - it.x < it.width and 0 <= y - it.y < it.height)
        return next(holding, screens[0])
