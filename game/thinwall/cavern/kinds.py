"""Kinds of passage and of thing. Each is a row of assets/kinds.toml."""

import tomllib

import msgspec

from thinwall.common.frozen import FrozenMap
from thinwall.system.resources import ASSETS


class Kind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    title: str
    """What a legend calls it."""

    # What it does
    shuts: bool = False
    """A passage that stops sight until it has been walked through."""
    secret: bool = False
    """A passage that looks like wall while it is shut."""
    leaps: bool = False
    """A passage whose two cells need not touch."""
    taken: bool = False
    """A thing that is picked up by stepping on it."""

    # How it looks and sounds
    glyph: str = ""
    """Its character in a drawing in text."""
    tile: str = ""
    """A tile of the atlas, or NAME.png in assets/tiles. On an edge, NAME_h and NAME_v."""
    used_tile: str = ""
    """The tile once it is open or taken."""
    sign: str = ""
    """Its shape on a plan: one of those in art/signs.py."""
    colour: str = "#ffffff"
    label: str = ""
    """What the game master's map writes on it."""
    label_colour: str = "#ffffff"
    light: str = ""
    """The stripe of the theme's swatch that it glows in."""
    sound: str = ""
    """NAME.wav in assets/sounds, for when it is opened, taken or used."""


_TABLES = tomllib.loads((ASSETS / "kinds.toml").read_text("utf-8"))


def _table(name: str) -> FrozenMap[str, Kind]:
    rows = _TABLES[name].items()
    return FrozenMap({key: msgspec.convert(row | {"name": key}, Kind) for key, row in rows})


ENDS, PASSAGES, THINGS = _table("ends"), _table("passages"), _table("things")
START, EXIT, TREASURE = ENDS["start"], ENDS["exit"], THINGS["treasure"]
