"""A virtual display, and the game running on it under real key presses."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield ":" + server.stdout.readline().decode().strip()
        finally:
            server.terminate()


class Player:
    """Starts the program with a trace, and presses keys at it."""

    def __init__(self, program, display, *arguments):
        self.env = os.environ | {"DISPLAY": display}
        self.trace = Path("trace.jsonl")
        self.process = subprocess.Popen(
            [program, "--trace", self.trace, *arguments], env=self.env, stderr=subprocess.PIPE
        )
        self.wait_for("level")
        self.window = self.run("xdotool", "search", "--name", "^Thinwall$").split()[0]
        self.focus(self.window)

    def run(self, *command):
        done = subprocess.run(command, env=self.env, capture_output=True, check=True, timeout=60)
        return done.stdout.decode()

    def xdotool(self, *words):
        return self.run("xdotool", *words)

    def focus(self, window):
        self.xdotool("windowfocus", "--sync", window)

    def events(self, *names):
        lines = self.trace.read_text().split("\n")[:-1] if self.trace.exists() else []
        return [event for event in map(json.loads, lines) if event["event"] in names]

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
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

    def quit(self):
        self.xdotool("key", "Escape")
        _, errors = self.process.communicate(timeout=60)
        return self.process.returncode, errors
