"""The operating system's window."""

import sys

import arcade
import pyglet
from PIL import Image

from thinwall.resources import ASSETS

FONT = "Liberation Sans"


class Window(arcade.Window):
    def on_close(self) -> None:
        """End the event loop, but leave the window open for a last screenshot."""
        arcade.exit()

    def on_deactivate(self) -> None:
        # On X11, pyglet ignores a press of a key that it believes is down. It never hears of a
        # release made in another window, so that key's next press would be lost.
        getattr(self, "pressed_keys", set()).clear()

    def set_clipboard_text(self, text: str) -> None:
        # On X11, pyglet hands over as many bytes as the text has letters, which cuts short any
        # text that is not ASCII. Spaces are added for it to cut off instead.
        lost = len(text.encode("utf-8", "replace")) - len(text) if sys.platform == "linux" else 0
        super().set_clipboard_text(text.encode("utf-8", "replace").decode() + " " * lost)

    def screenshot(self) -> Image.Image:
        self.switch_to()
        if self.current_view:
            self.current_view.on_draw()
        return arcade.get_image(components=3)


def open_window() -> Window:
    screen = pyglet.display.get_display().get_default_screen()
    scale = max(1, min(screen.width // 1600, screen.height // 900))
    width, height = min(1280 * scale, screen.width), min(720 * scale, screen.height)
    # Pixel art gains nothing from antialiasing, which triples the cost of a frame without a GPU.
    window = Window(width, height, "Thinwall", resizable=True, antialiasing=False, vsync=True)
    window.set_minimum_size(640, 480)
    with Image.open(ASSETS / "icon.png") as icon:  # pyglet is slow to pass on a large one
        pixels = icon.resize((64, 64), Image.Resampling.NEAREST).tobytes()
    window.set_icon(pyglet.image.ImageData(64, 64, "RGBA", pixels, pitch=-4 * 64))
    arcade.load_font(":system:fonts/ttf/Liberation/Liberation_Sans_Regular.ttf")
    return window
