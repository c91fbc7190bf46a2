import time
from itertools import count
from pathlib import Path

import pytest

from tests.support import legs_to, resize
from thinwall.command.options import source_from_options
from thinwall.play.source import Source
from thinwall.play.trace import Trace


class Driver:
    """Sends a game the events that pyglet would."""

    def __init__(self, window):
        from thinwall.ui.app import App

        self.window, self.app = window, App(window, Trace(Path("trace.jsonl")))

    def open(self, seed="3", style=None, size=None, level=None):
        return self.begin(
            source_from_options(level=level)
            if level
            else source_from_options(seed, style or "caverns", size=size)
        )

    def begin(self, source):
        self.app.open(source)
        self.finish_loading()
        self.quiet()
        self.frames()
        return self

    def until_saved(self):
        self.send("on_update", 0)
        while self.app.storage.busy:
            self.send("on_update", 0)

    def relaunched(self):
        """Quit, and start again with no options."""
        self.app.finish_saving()
        again = Driver(self.window)
        again.app.resume() or again.app.open(Source.expedition())
        again.finish_loading()
        again.frames()
        return again

    def finish_loading(self):
        while self.screen == "LoadingScreen":
            self.frames()

    @property
    def walk(self):
        return self.app.play.walk

    @property
    def screen(self):
        return type(self.app.top).__name__

    def send(self, event, *arguments):
        # pyglet holds back events that come from outside its loop, so this goes round its queue.
        from pyglet.event import EventDispatcher

        EventDispatcher.dispatch_event(self.window, event, *arguments)

    def tap(self, *names, modifiers=0):
        from pyglet.window import key

        for name in names:
            self.send("on_key_press", getattr(key, name), modifiers)
            self.send("on_key_release", getattr(key, name), modifiers)
            self.finish_loading()

    def frames(self, count=1, seconds=1 / 30):
        for _ in range(count):
            self.send("on_update", seconds)
            self.send("on_draw")
            self.window.ctx.gc()

    def until_exported(self):
        while self.app.exporter.queue:
            self.wait()
        self.frames()

    def wait(self):
        """Let a moment pass with nothing drawn, which leaves the core to a worker process."""
        self.send("on_update", 1 / 30)
        time.sleep(0.005)

    def resize(self, width, height):
        resize(self.window, width, height)

    def go_to(self, cell):
        """Walk there, fetching whatever keys that takes."""
        from thinwall.play.walking.guides import Guide

        for leg in legs_to(self.walk, cell):
            self.app.play.guide = Guide(self.walk, leg)
            while self.app.play.guide:
                self.send("on_update", 1)
        while self.screen == "EndingScreen":
            self.send("on_update", 1)
        self.quiet()
        self.app.play.world.settle()

    def quiet(self):
        self.app.services.hud.forget()
        self.app.play.notices.hints.current = None

    def choose(self, *labels):
        """Go down to the row with each label in turn, and press Enter."""
        for label in labels:
            self.find(label).tap("ENTER")

    def find(self, label):
        for _ in self.app.top.rows():
            if self.app.top.rows()[self.app.top.chosen].label.startswith(label):
                return self
            self.tap("DOWN")
        raise LookupError(label)

    def type(self, text):
        for letter in text:
            self.send("on_key_press", ord(letter.lower()), 0)
            self.send("on_text", letter)
            self.send("on_key_release", ord(letter.lower()), 0)

    def click(self, x, y):
        """Click at a pixel, with y growing down, and wait for any loading."""
        for event in ("on_mouse_press", "on_mouse_release"):
            self.send(event, x, self.window.height - y, 1, 0)
        self.finish_loading()

    def picture(self):
        """Return a screenshot, once a map that is painted over several frames is whole."""
        picture = self.window.screenshot()
        while getattr(self.app.top, "ground", None) and self.app.top.ground.behind:
            picture = self.window.screenshot()
        return picture

    @property
    def ground(self):
        world = self.app.play.world
        return world.renderer.ground_for(world.camera)

    def ground_buffer(self):
        """Draw a frame, and return the buffer of floors and walls before they are lit."""
        self.send("on_draw")
        return self.ground._buffer

    def cell_picture(self, cell, inset=0):
        picture, canvas = self.picture(), self.app.services.canvas
        x, y = cell[0] * 24 - canvas.camera.left, cell[1] * 24 - canvas.camera.top
        box = x + inset, y + inset, x + 24 - inset, y + 24 - inset
        return picture.crop([side * canvas.zoom for side in box])


@pytest.fixture
def driver(window, monkeypatch):
    """Work is shared out among frames by a clock, which here ticks only when it is read."""
    monkeypatch.setattr(time, "perf_counter", count(step=0.002).__next__)
    driver = Driver(window)
    yield driver
    driver.app.finish_saving()
