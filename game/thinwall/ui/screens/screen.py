"""What all screens have in common.

Data flows one way. The game hands a screen its `Kit`, its input and the `Look`. The screen never
reaches back: it returns a `Message`, and the game acts on that.
"""

from dataclasses import dataclass

from thinwall.common.errors import ThinwallError
from thinwall.geometry.grid import Direction
from thinwall.play.journey import Visit
from thinwall.play.source import Source
from thinwall.play.steering import Steering
from thinwall.play.trace import Trace
from thinwall.ui.keys import Action, Meaning
from thinwall.ui.layers.canvas import Canvas
from thinwall.ui.layers.hud import Hud
from thinwall.ui.look import Look
from thinwall.ui.sounds import Sounds
from thinwall.ui.window import Window


@dataclass(frozen=True)
class Kit:
    """What a screen can draw on, and be heard through."""

    window: Window
    canvas: Canvas
    hud: Hud
    sounds: Sounds
    trace: Trace


@dataclass(frozen=True)
class Push:
    screen: "Screen"


@dataclass(frozen=True)
class Pop:
    """Close the screen that says this."""

    then: "Message" = None


@dataclass(frozen=True)
class Press:
    """As if a key had been pressed."""

    meaning: Meaning | None


@dataclass(frozen=True)
class Open:
    source: Source


@dataclass(frozen=True)
class Refused:
    """The level that was asked for cannot be made."""

    error: ThinwallError


@dataclass(frozen=True)
class Arrive:
    visit: Visit


@dataclass(frozen=True)
class Toured:
    complete: bool


Message = Push | Pop | Press | Open | Refused | Arrive | Toured | Action | None
"""An `Action` is one that the screen leaves to the game."""


class Screen:
    opaque = True
    """Whether it hides the screen below it."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.steering = Steering(lambda direction: True)

    @property
    def busy(self) -> bool:
        """Whether something is moving, or being worked on."""
        return self.steering.held

    def press(self, meaning: Meaning | None) -> Message:
        """A key or a button. None is one that means nothing."""
        if isinstance(meaning, Action):
            return self.act(meaning)
        if meaning and (direction := self.steering.press(meaning)):
            self.go(direction)
        return None

    def act(self, action: Action) -> Message:
        return action

    def go(self, direction: Direction) -> None:
        """A direction was pressed, or is being held."""

    def click(self, x: float, y: float) -> Message:
        return None

    def drag(self, x: float, y: float, dx: float, dy: float) -> None:
        """The pointer has come to (x, y), from (dx, dy) before."""

    def resized(self) -> None:
        """The window has a new size."""

    def lost_focus(self) -> None:
        self.steering.stop()

    def update(self, seconds: float) -> Message:
        if direction := self.steering.tick(seconds):
            self.go(direction)
        return None

    def draw(self, look: Look) -> None:
        raise NotImplementedError
