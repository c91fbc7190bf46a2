"""Kinds of terrain, passage and thing. Each is a row of assets/kinds.toml."""

import tomllib
from zlib import crc32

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
    """A thing that is picked up, or worked, by stepping on it; or a lock that it undoes."""
    carried: bool = False
    """A thing that leaves with whoever takes it, and so is left off the players' maps."""
    seal: str = ""
    """For a thing that opens a lock, the fitting that shows on the lock."""
    solid: bool = False
    """A thing that cannot be stood on."""
    open: bool = False
    """Terrain that is seen across, but not walked."""
    hides: bool = False
    """A thing or terrain that cannot be seen past."""

    # How it looks and sounds
    glyph: str = ""
    """Its character in a drawing in text."""
    tile: str = ""
    """A tile of the atlas, or NAME.png in assets/tiles.

    {turn} is h or v for the edge, {way} is n, e, s or w for a drop, and {lock} is a lock's look.
    """
    used_tile: str = ""
    """The tile once it is open or taken."""
    under: str = ""
    """For terrain, another kind that it is painted on beneath."""
    spans: bool = False
    """Terrain that is built over whatever open terrain is beside it."""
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
TERRAIN, FITTINGS = _table("terrain"), _table("fittings")
START, EXIT, TREASURE = ENDS["start"], ENDS["exit"], THINGS["treasure"]
DROP, PORTCULLIS = FITTINGS["drop"], FITTINGS["portcullis"]

LOCK_COLOURS: FrozenMap[str, str] = FrozenMap(_TABLES["locks"])
LEVER_COLOURS: FrozenMap[str, str] = FrozenMap(_TABLES["levers"])


def colour_of(lock: str) -> str:
    return LEVER_COLOURS.get(lock.partition(" ")[0]) or LOCK_COLOURS[look_of(lock)]


def look_of(lock: str) -> str:
    """The one of `LOCK_COLOURS` that a lock looks like."""
    looks = list(LOCK_COLOURS)
    return lock if lock in looks else looks[crc32(lock.encode()) % len(looks)]
