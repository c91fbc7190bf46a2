"""The base class of screens, and the messages that they send.

Data flows one way. The game hands a screen its `Services`, its input and the `Look`. The screen
never reaches back: it returns a `Message`, and the game acts on that. Points are the window's
pixels, y down.
"""

from pathlib import Path

from msgspec import Struct
from pyglet.window import key

from thinwall.common.errors import ThinwallError
from thinwall.formats.job import AnyView, Purpose
from thinwall.geometry.grid import Box, Cell, Direction
from thinwall.level.level import Level
from thinwall.play.game import Game, Visit
from thinwall.play.source import Source
from thinwall.play.trace import Trace
from thinwall.play.walking.steering import Steering
from thinwall.ui.input.keys import Action, Meaning, is_shortcut
from thinwall.ui.look import Look
from thinwall.ui.sounds import Sounds
from thinwall.ui.storage.settings import Settings
from thinwall.ui.widgets.canvas import Canvas
from thinwall.ui.widgets.hud import Hud
from thinwall.ui.widgets.panels import Panels
from thinwall.ui.window import Window


class Services(Struct, frozen=True):
    window: Window
    canvas: Canvas
    panels: Panels
    hud: Hud
    sounds: Sounds
    trace: Trace

    @classmethod
    def of(cls, window: Window, trace: Trace) -> "Services":
        canvas = Canvas(window)
        panels = Panels(canvas)
        return cls(window, canvas, panels, Hud(window, panels), Sounds(), trace)


class PushScreen(Struct, frozen=True):
    screen: "Screen"


class PopScreen(Struct, frozen=True):
    """Close the top screen, and then act on another message."""

    then: "Message" = None


class Quit(Struct, frozen=True):
    """End the program, unless a screen has work that this would lose."""


class Press(Struct, frozen=True):
    """Act as if a key had been pressed."""

    meaning: Meaning | None


class Open(Struct, frozen=True):
    """Begin a new game."""

    source: Source


class Continue(Struct, frozen=True):
    """Go on with a saved game."""

    folder: Path


class TakeStairs(Struct, frozen=True):
    down: bool


class Refused(Struct, frozen=True):
    """Show the user why a request cannot be done."""

    error: ThinwallError


class Arrive(Struct, frozen=True):
    """A level has been made, for a game that is under way or else for a new one."""

    source: Source
    level: Level
    game: Game | None = None
    above: Visit | None = None


class Travel(Struct, frozen=True):
    to: Cell


class Helped(Struct, frozen=True):
    """Mark the game as helped, and then act on another message."""

    then: "Message"


class Toured(Struct, frozen=True):
    complete: bool


class OpenEditor(Struct, frozen=True):
    level: Level


class OpenTable(Struct, frozen=True):
    level: Level


class Export(Struct, frozen=True):
    level: Level
    depths: int = 1
    view: AnyView = "painted"
    """The view in the tabletops' pictures."""
    bare: bool = False
    purpose: Purpose = "all"


Message = (
    PushScreen
    | PopScreen
    | Quit
    | Press
    | Open
    | Continue
    | TakeStairs
    | Refused
    | Arrive
    | Travel
    | Helped
    | Toured
    | OpenEditor
    | OpenTable
    | Export
    | Settings
    | Action
    | None
)
"""An `Action` is one that the screen leaves to the game, and `Settings` are new ones."""


class Screen:
    opaque = True
    """Whether it hides the screen below it."""
    takes_files = False
    """Whether a file that is dropped on the window is for its `open_file`, and not for the game."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.steering = Steering(lambda direction: True)

    @property
    def busy(self) -> bool:
        """Return whether something is moving or being worked on, and needs the full frame rate."""
        return self.steering.held

    @property
    def prompt(self) -> str:
        """Return the line to show while there is no message."""
        return ""

    @property
    def message_area(self) -> Box:
        """Return the part of the window in which a message covers nothing that is needed."""
        return self.services.hud.field

    def key(self, symbol: int, modifiers: int) -> Message:
        """Pass a key's meaning to `press`. A desktop shortcut has the meaning None."""
        return self.press(
            None if is_shortcut(modifiers) else self.services.hud.keymap.meaning_of(symbol)
        )

    def typed(self, text: str) -> Message:
        """Handle typed letters, or a backspace, as the keyboard's layout gives them."""
        return None

    def move_caret(self, motion: int, selecting: bool) -> Message:
        """Handle one of pyglet's text motions, which repeat while their key is held."""
        return self.typed("\b") if motion == key.MOTION_BACKSPACE else None

    def press(self, meaning: Meaning | None) -> Message:
        """Handle a key or button by its meaning: an action, a direction, or None if it has none."""
        if isinstance(meaning, Action):
            return self.act(meaning)
        direction = meaning and self.steering.press(meaning)
        return self.go(direction) if direction else None

    def act(self, action: Action) -> Message:
        """Handle an action, or return it to leave it to the app."""
        return action

    def go(self, direction: Direction) -> Message:
        """Handle a direction that was pressed or is being held."""
        return None

    def point(self, point: Cell | None) -> None:
        """Handle the pointer moving to `point`, or with None leaving the window."""

    def button_down(self, point: Cell, button: int, modifiers: int) -> Message:
        """Pass a press of any mouse button to `click`."""
        return self.click(point)

    def click(self, point: Cell) -> Message:
        """Press the action whose key hint is under `point`, if any."""
        action = self.services.hud.action_at(point)
        return self.press(action) if action else None

    def drag(self, before: Cell, after: Cell) -> Message:
        return None

    def button_up(self, point: Cell) -> Message:
        return None

    def scroll(self, step: int) -> Message:
        """Pass a step of the wheel to `act`, as zooming in or out."""
        return self.act(Action.ZOOM_IN if step > 0 else Action.ZOOM_OUT)

    def open_file(self, path: Path) -> Message:
        """Open a file that was dropped on the window, or raise `ThinwallError`."""
        raise NotImplementedError

    def resized(self) -> None:
        """Adapt to a new size of the window or of the lettering."""

    def lost_focus(self) -> None:
        """Release all held directions."""
        self.steering.stop()

    def tick(self) -> None:
        """Do background work once a frame, even while another screen is on top."""

    def before_quitting(self) -> Message:
        """Return what to ask first, if closing the window would lose the user's work."""
        return None

    def close(self) -> None:
        """Clean up when the screen has been closed, or the program is ending."""

    def update(self, seconds: float) -> Message:
        """Let `seconds` pass, and call `go` if a held direction repeats now."""
        direction = self.steering.tick(seconds)
        return self.go(direction) if direction else None

    def draw(self, look: Look) -> None:
        raise NotImplementedError
