"""What each key and gamepad button means."""

import codecs
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from pyglet.window import key

from thinwall.common.errors import ThinwallError, quoted, unknown
from thinwall.common.frozen import FrozenMap
from thinwall.geometry.grid import EAST, NORTH, SOUTH, WEST, Direction


class Action(Enum):
    FRESH = auto()
    BACK = auto()
    TAKE = auto()
    EXPLORE = auto()
    UNDO = auto()
    HINT = auto()
    TOUR = auto()
    MAP = auto()
    REVEAL = auto()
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
    MENU = auto()
    CLOSE = auto()


Meaning = Action | Direction

_FULL_SCREEN = key.F if sys.platform == "darwin" else key.F11  # on macOS, F11 shows the desktop

# The keys that the player can change: a name for the settings file, the key, and what it does.
CHANGEABLE: dict[Meaning, tuple[str, int, str]] = {
    NORTH: ("north", key.W, "walk north"),
    WEST: ("west", key.A, "walk west"),
    SOUTH: ("south", key.S, "walk south"),
    EAST: ("east", key.D, "walk east"),
    Action.EXPLORE: ("explore", key.X, "explore, until something new turns up"),
    Action.UNDO: ("undo", key.Z, "undo a push; Enter puts the whole chamber back"),
    Action.HINT: ("hint", key.H, "show the next push; again, play it *"),
    Action.MAP: ("map", key.M, "the map of what you have seen"),
    Action.MENU: ("menu", key.F2, "the menu: games, workshop, settings"),
    Action.FRESH: ("fresh", key.R, "a fresh level"),
    Action.BACK: ("back", key.BACKSPACE, "back to the level before"),
    Action.STYLE: ("style", key.TAB, "next style"),
    Action.REVEAL: ("reveal", key.G, "reveal the whole map *"),
    Action.TOUR: ("tour", key.T, "tour every room *"),
    Action.BUILD: ("build", key.B, "watch this level being built *"),
    Action.VIEW: ("view", key.V, "painted, rooms in colour, borders only"),
    Action.EXPORT: ("export", key.E, "export this level to your documents"),
    Action.COPY: ("copy", key.C, "copy the command that reopens it"),
    Action.MUTE: ("mute", key.N, "sound off and on"),
    Action.FULL_SCREEN: ("full_screen", _FULL_SCREEN, "full screen"),
    Action.HELP: ("help", key.F1, "the list of keys"),
}
_FIXED: dict[Meaning, tuple[int, ...]] = {
    NORTH: (key.UP, key.NUM_UP, key.NUM_8),
    EAST: (key.RIGHT, key.NUM_RIGHT, key.NUM_6),
    SOUTH: (key.DOWN, key.NUM_DOWN, key.NUM_2),
    WEST: (key.LEFT, key.NUM_LEFT, key.NUM_4),
    Action.TAKE: (key.ENTER, key.NUM_ENTER),
    Action.PLAY: (key.SPACE,),
    Action.ZOOM_IN: (key.PLUS, key.EQUAL, key.NUM_ADD),
    Action.ZOOM_OUT: (key.MINUS, key.UNDERSCORE, key.NUM_SUBTRACT),
    Action.HELP: (key.QUESTION,),
    Action.CLOSE: (key.ESCAPE,),
}
_FIXED_MEANINGS = {symbol: meaning for meaning, symbols in _FIXED.items() for symbol in symbols}
_MEANINGS = {name: meaning for meaning, (name, _, _) in CHANGEABLE.items()}
_SPOKEN = {key.ENTER: "Enter", key.ESCAPE: "Esc", key.PLUS: "+", key.MINUS: "-", key.COMMA: ","}
_SYMBOLS = {
    name.lstrip("_").lower(): symbol
    for name, symbol in vars(key).items()
    if isinstance(symbol, int) and key.symbol_string(symbol) == name
}
_NAMES = {symbol: name for name, symbol in _SYMBOLS.items()}


_WASD: dict[str, Direction] = {"w": NORTH, "a": WEST, "s": SOUTH, "d": EAST}


@dataclass(frozen=True)
class Keymap:
    """The meaning of each key. The four keys in the place of WASD walk, whatever their labels.

    An action whose letter lies there, as R does on Colemak, takes one of the letters they free.
    """

    changes: Mapping[str, str] = FrozenMap({})
    """Names of keys, by the names in `CHANGEABLE`."""
    walking: tuple[int, ...] = tuple(map(ord, _WASD))
    """The symbols that this keyboard has in those four places."""

    def meaning_of(self, symbol: int) -> Meaning | None:
        return self._meanings.get(symbol)

    def name_of(self, meaning: Meaning) -> str:
        """Return the name of the key that has this meaning, as it is shown to the player."""
        symbol = self._bindings.get(meaning) or _FIXED[meaning][0]
        return _SPOKEN.get(symbol) or _NAMES[symbol].replace("_", " ").capitalize()

    def with_key(self, meaning: Meaning, symbol: int) -> "Keymap":
        """Return the keymap with a new key for `meaning`. If that key was in use, swap the two."""
        if symbol in _FIXED_MEANINGS or symbol not in _NAMES:
            raise ThinwallError("That key cannot be given another meaning.")
        symbols = _swapped(self._bindings, meaning, symbol).items()
        changes = {
            CHANGEABLE[it][0]: _NAMES[own] for it, own in symbols if own != self._defaults[it]
        }
        return replace(self, changes=FrozenMap(changes))

    @classmethod
    def of(cls, changes: Mapping[str, str]) -> "Keymap":
        """Return the keymap with these changes. Raise on an unknown action or an unusable key."""
        for name, key_name in changes.items():
            if name not in _MEANINGS:
                raise unknown("action", name, _MEANINGS)
            if key_name not in _SYMBOLS or _SYMBOLS[key_name] in _FIXED_MEANINGS:
                raise ThinwallError(f"The key {quoted(key_name)} cannot be given a meaning.")
        return cls(FrozenMap(changes))

    @cached_property
    def _defaults(self) -> dict[Meaning, int]:
        symbols = {meaning: usual for meaning, (_, usual, _) in CHANGEABLE.items()}
        for direction, symbol in zip(_WASD.values(), self.walking, strict=True):
            symbols = _swapped(symbols, direction, symbol)
        return symbols

    @cached_property
    def _bindings(self) -> dict[Meaning, int]:
        symbols = self._defaults
        for name, key_name in self.changes.items():
            symbols = _swapped(symbols, _MEANINGS[name], _SYMBOLS[key_name])
        return symbols

    @cached_property
    def _meanings(self) -> dict[int, Meaning]:
        """Return each key's meaning. The letters WASD walk too, if they mean nothing else."""
        letters: dict[int, Meaning] = {
            ord(letter): way
            for letter, way in _WASD.items()
            if CHANGEABLE[way][0] not in self.changes
        }
        return letters | _FIXED_MEANINGS | {it: meaning for meaning, it in self._bindings.items()}


def _swapped(symbols: dict[Meaning, int], meaning: Meaning, symbol: int) -> dict[Meaning, int]:
    """Return `symbols` with `symbol` given to `meaning`, whose old key goes to whatever had it."""
    others = {it: symbols[meaning] if own == symbol else own for it, own in symbols.items()}
    return others | {meaning: symbol}


class KeyLayout:
    """The keys that the keyboard's layout has in the place of WASD, kept up to date."""

    def __init__(self) -> None:
        self._labels = {place: ord(place) for place in _WASD}

    @property
    def walking(self) -> tuple[int, ...]:
        return tuple(self._labels.values())

    def read(self, symbol: int | None, place: str | None) -> int:
        """Return the symbol to act on for a key, and note it if the key is in a place of WASD.

        `place` is the key's letter on a US keyboard, which stands in for a non-Latin letter.
        """
        if place and symbol not in _FIXED_MEANINGS and (not symbol or symbol > 127):
            symbol = ord(place)
        if place in self._labels and symbol in _NAMES and symbol not in _FIXED_MEANINGS:
            self._labels[place] = symbol
        return symbol or 0


class TypedLetters:
    """Puts together what is typed on Windows, where pyglet sends each half of an emoji alone."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-16-le")("ignore")

    def completed_by(self, text: str) -> str:
        """Return the whole letters that `text` completes, holding back half an emoji."""
        return self._decoder.decode(text.encode("utf-16-le", "surrogatepass"))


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
    "start": Action.MENU,
    "back": Action.TOUR,
    "leftshoulder": Action.ZOOM_OUT,
    "rightshoulder": Action.ZOOM_IN,
    "leftstick": Action.EXPLORE,
    "rightstick": Action.EXPLORE,
}
TRIGGERS = {"lefttrigger": Action.UNDO, "righttrigger": Action.HINT}


COMMAND = "Cmd" if sys.platform == "darwin" else "Ctrl"
"""What labels call the key that is held for a command."""


def is_shortcut(modifiers: int) -> bool:
    """Return whether Ctrl, Alt, Cmd or the Windows key is held, as in a desktop's shortcuts."""
    return bool(modifiers & (key.MOD_CTRL | key.MOD_ALT | key.MOD_COMMAND | key.MOD_WINDOWS))


def is_command(modifiers: int) -> bool:
    """Return whether Ctrl or Cmd is held without Alt. Windows reports AltGr as Ctrl with Alt."""
    return bool(modifiers & (key.MOD_CTRL | key.MOD_COMMAND)) and not modifiers & key.MOD_ALT


def is_paste(symbol: int, modifiers: int) -> bool:
    """Return whether a key pastes: Ctrl+V, Cmd+V, or Insert with or without modifiers."""
    return symbol == key.INSERT or (symbol == key.V and is_command(modifiers))
