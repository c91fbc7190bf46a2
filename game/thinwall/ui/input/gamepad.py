"""Gamepads, turned into the same presses and releases as the keys."""

import sys
from collections.abc import Callable
from pathlib import Path

import arcade
from pyglet.input import Controller
from pyglet.math import Vec2

from thinwall.geometry.grid import EAST, NORTH, SOUTH, WEST, Direction
from thinwall.ui.input.keys import BUTTONS, TRIGGERS, Meaning

_PUSHED, _LET_GO = 0.6, 0.4  # the gap keeps a trembling stick from tapping


class Gamepads:
    def __init__(
        self, press: Callable[[Meaning], None], release: Callable[[Direction], None]
    ) -> None:
        self._press, self._release = press, release
        self._held: dict[str, set[Direction]] = {"dpad": set(), "leftstick": set()}
        self._pulled: set[str] = set()
        # In a container these are missing, and pyglet fails noisily.
        devices = ("/dev/input", "/proc/bus/input/devices") if sys.platform == "linux" else ()
        if all(Path(path).exists() for path in devices):
            self._manager = arcade.ControllerManager()
            self._manager.push_handlers(self)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    def on_connect(self, controller: Controller) -> None:
        """Open a gamepad and listen to it, or ignore it if it cannot be opened."""
        try:
            controller.open()
        except Exception:  # each platform has its own type for a pad that is busy or forbidden
            return
        controller.remove_handlers(self)  # on Windows, a pad that comes back is the same object
        controller.push_handlers(self)

    def on_disconnect(self, controller: Controller) -> None:
        """Release every direction that a stick or the d-pad is holding."""
        for control in self._held:
            self.on_stick_motion(controller, control, Vec2())

    def on_button_press(self, controller: Controller, button: str) -> None:
        if button in BUTTONS:
            self._press(BUTTONS[button])

    def on_trigger_motion(self, controller: Controller, trigger: str, value: float) -> None:
        """Press a trigger's action once per pull."""
        if value < _LET_GO:
            self._pulled.discard(trigger)
        elif value > _PUSHED and trigger in TRIGGERS.keys() - self._pulled:
            self._pulled.add(trigger)
            self._press(TRIGGERS[trigger])

    def on_dpad_motion(self, controller: Controller, vector: Vec2) -> None:
        self.on_stick_motion(controller, "dpad", vector)

    def on_stick_motion(self, controller: Controller, stick: str, vector: Vec2) -> None:
        """Press and release directions as the left stick or d-pad moves. Ignore other sticks."""
        if (held := self._held.get(stick)) is None:
            return
        pushes = {NORTH: vector.y, EAST: vector.x, SOUTH: -vector.y, WEST: -vector.x}
        for direction, push in pushes.items():
            if direction in held and push < _LET_GO:
                held.remove(direction)
                self._release(direction)
            elif direction not in held and push > _PUSHED:
                held.add(direction)
                self._press(direction)
