"""A virtual display, and the game running on it under real key presses."""

import json
import os
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def virtual_display(size="1400x900"):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield ":" + server.stdout.readline().decode().strip()
        finally:
            server.terminate()


@contextmanager
def managed_display(dpi=96, layout="us"):
    """Start a 1920x1080 display with a window manager, and yield its name."""
    with virtual_display("1920x1080") as display:
        env = os.environ | {"DISPLAY": display}
        subprocess.run(
            ["xrdb", "-nocpp", "-merge"], input=b"Xft.dpi: %d\n" % dpi, env=env, check=True
        )
        subprocess.run(["setxkbmap", layout], env=env, check=True)
        quietly = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(["openbox", "--startup", "echo"], env=env, **quietly) as manager:
            try:
                manager.stdout.readline()
                yield display
            finally:
                manager.kill()


class Player:
    """Starts the program with a trace, and presses keys at it."""

    patience = 60  # seconds

    def __init__(self, program, display, *arguments):
        self.env = os.environ | {"DISPLAY": display}
        self.trace = Path("trace.jsonl")
        self.trace.unlink(missing_ok=True)
        edits = arguments[:1] == ("edit",)
        words = [*arguments, "--trace", self.trace]
        self.process = subprocess.Popen([program, *words], env=self.env, stderr=subprocess.PIPE)
        self.wait_for("proved" if edits else "level")
        self.focus(self.window)

    @property
    def window(self):
        """It is a new one after each F11."""
        return self.xdotool("search", "--sync", "--onlyvisible", "--name", "^Thinwall$").split()[0]

    @property
    def geometry(self):
        """x, y, width and height."""
        with suppress(subprocess.CalledProcessError):
            lines = self.xdotool("getwindowgeometry", "--shell", self.window).split()
            return tuple(int(line.split("=")[1]) for line in lines[1:5])
        return self.geometry

    def run(self, *command):
        done = subprocess.run(command, env=self.env, capture_output=True, check=True, timeout=60)
        return done.stdout.decode()

    def xdotool(self, *words):
        return self.run("xdotool", *words)

    def focus(self, window):
        self.xdotool("windowfocus", "--sync", window)

    def drop(self, types, data):
        """Drag from another program onto the window, and wait until that program has let go."""
        command = "wish", Path(__file__).with_name("drag_source.tcl"), types, data
        left, top, width, height = self.geometry
        right, bottom = map(int, self.xdotool("getdisplaygeometry").split())
        env = self.env | {"LC_ALL": "C.UTF-8"}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as source:
            try:
                assert source.stdout.readline() == b"ready\n"
                self.xdotool("mousemove", str(right - 10), str(bottom - 10), "mousedown", "1")
                self.xdotool("mousemove", str(right - 40), str(bottom - 40))
                assert source.stdout.readline() == b"began\n"
                for step in range(3):  # each waits for the window to answer the one before
                    self.xdotool("mousemove", str(left + width // 2 + step), str(top + height // 2))
                    time.sleep(0.1)
                    self.settle()
                self.xdotool("mouseup", "1")
                assert source.communicate(timeout=self.patience)[0] == b"ended\n"
            finally:
                source.kill()

    def events(self, *names):
        lines = self.trace.read_text().split("\n")[:-1] if self.trace.exists() else []
        return [event for event in map(json.loads, lines) if event["event"] in names]

    def wait_until(self, condition):
        deadline = time.monotonic() + self.patience
        while not condition():
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < deadline, self.trace.read_text()[-500:]
            time.sleep(0.02)

    def wait_for(self, name, count=1):
        self.wait_until(lambda: len(self.events(name)) >= count)
        return self.events(name)[count - 1]

    def settle(self):
        """Wait until every key sent so far has been handled. Returns the cells moved to."""
        count = len(self.events("copied")) + 1
        self.xdotool("key", "c")
        self.wait_for("copied", count)
        return [(event["x"], event["y"]) for event in self.events("move")]

    def wait_for_frame(self):
        """Wait for a frame by leaving the level and returning, as only its first is traced."""
        for key in ("Tab", "BackSpace"):
            count = len(self.events("level")) + 1
            self.xdotool("key", key)
            self.wait_for("level", count)

    def quit(self):
        self.xdotool("key", "Escape")
        _, errors = self.process.communicate(timeout=self.patience)
        return self.process.returncode, errors
