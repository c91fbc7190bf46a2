"""What each key and gamepad button means."""

from enum import Enum, auto

from pyglet.window import key

from thinwall.geometry.grid import EAST, NORTH, SOUTH, WEST, Direction


class Action(Enum):
    FRESH = auto()
    BACK = auto()
    TAKE = auto()
    TOUR = auto()
    MAP = auto()
    VIEW = auto()
    BUILD = auto()
    PLAY = auto()
    STYLE = auto()
    EXPORT = auto()
    COPY = auto()
    MUTE = auto()
    ZOOM_IN = auto()
    ZOOM_OUT = auto()
    FULL_SCREEN = auto()
    HELP = auto()
    CLOSE = auto()


Meaning = Action | Direction

_KEYS: dict[Meaning, tuple[int, ...]] = {
    NORTH: (key.UP, key.W, key.NUM_UP, key.NUM_8),
    EAST: (key.RIGHT, key.D, key.NUM_RIGHT, key.NUM_6),
    SOUTH: (key.DOWN, key.S, key.NUM_DOWN, key.NUM_2),
    WEST: (key.LEFT, key.A, key.NUM_LEFT, key.NUM_4),
    Action.FRESH: (key.R,),
    Action.BACK: (key.BACKSPACE,),
    Action.TAKE: (key.ENTER, key.NUM_ENTER),
    Action.TOUR: (key.T,),
    Action.MAP: (key.M,),
    Action.VIEW: (key.V,),
    Action.BUILD: (key.B,),
    Action.PLAY: (key.SPACE,),
    Action.STYLE: (key.TAB,),
    Action.EXPORT: (key.E,),
    Action.COPY: (key.C,),
    Action.MUTE: (key.N,),
    Action.ZOOM_IN: (key.PLUS, key.EQUAL, key.NUM_ADD),
    Action.ZOOM_OUT: (key.MINUS, key.UNDERSCORE, key.NUM_SUBTRACT),
    Action.FULL_SCREEN: (key.F11,),
    Action.HELP: (key.F1, key.QUESTION),
    Action.CLOSE: (key.ESCAPE,),
}
_MEANINGS = {symbol: meaning for meaning, symbols in _KEYS.items() for symbol in symbols}

SIGNS = {"?": key.QUESTION, "+": key.PLUS, "-": key.MINUS}

# A PC keyboard's scan codes, by the letter that a US keyboard has in that place.
PC_PLACES = {
    code: letter
    for first, row in ((16, "qwertyuiop"), (30, "asdfghjkl"), (44, "zxcvbnm"))
    for code, letter in enumerate(row, first)
}

BUTTONS = {
    "a": Action.TAKE,
    "b": Action.BACK,
    "x": Action.MAP,
    "y": Action.FRESH,
    "start": Action.HELP,
    "back": Action.TOUR,
    "leftshoulder": Action.ZOOM_OUT,
    "rightshoulder": Action.ZOOM_IN,
}

HELP = (
    ("Arrows, WASD", "walk; hold to keep walking"),
    ("Click", "walk to a place you have seen, or open a door"),
    ("Enter", "take the gate or the stairs you stand on"),
    ("R", "a fresh level"),
    ("Backspace", "back to the level before"),
    ("Tab", "next style"),
    ("T", "tour every room; any key stops it"),
    ("M", "the whole map"),
    ("V", "painted, rooms in colour, borders only"),
    ("B", "watch this level being built"),
    ("E", "export this level to your documents"),
    ("C", "copy the command that reopens it"),
    ("+  -", "zoom"),
    ("N", "sound off and on"),
    ("F11", "full screen"),
    ("Esc", "close or quit"),
)


def meaning_of(symbol: int) -> Meaning | None:
    return _MEANINGS.get(symbol)


def as_meant(symbol: int | None, place: str | None) -> int:
    """The symbol to act on, for a key in the place of that letter on a US keyboard.

    A key that means something as it is labelled means that. Otherwise the four keys in the place
    of WASD walk, as on AZERTY, and a letter that is not Latin stands for the one in its place.
    """
    if place and symbol not in _MEANINGS and (place in "wasd" or not symbol or symbol > 127):
        return ord(place)
    return symbol or 0


def is_shortcut(modifiers: int) -> bool:
    """Whether a press belongs to the desktop, as Alt+Tab does."""
    return bool(modifiers & (key.MOD_CTRL | key.MOD_ALT | key.MOD_COMMAND | key.MOD_WINDOWS))
