"""Kinds of terrain, passage and thing. Each is a row of assets/kinds.toml."""

import msgspec

from thinwall.common.frozen import FrozenMap
from thinwall.system.resources import table


class Kind(msgspec.Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    name: str
    title: str
    """What a legend calls it."""
    release: int = 2
    """The release that added it. Later kinds come later in the Tiled tileset, so no id moves."""

    # What it does
    shuts: bool = False
    """A passage that stops sight until it has been walked through."""
    secret: bool = False
    """A passage that looks like wall while it is shut."""
    broken: bool = False
    """A passage that is a wall that has gone, with no frame or threshold."""
    leaps: bool = False
    """A passage whose two cells need not touch."""
    taken: bool = False
    """A thing that is picked up, or worked, by stepping on it; or a lock that it undoes."""
    carried: bool = False
    """A thing that leaves with whoever takes it, and so is left off the players' maps."""
    private: bool = False
    """A thing that is left off the players' maps though it stays, as it may be a trap."""
    seal: str = ""
    """For a thing that opens a lock, the fitting that shows on the lock."""
    pushed: bool = False
    """A piece in a chamber, which moves a cell when it is walked into."""
    rolls: bool = False
    """A piece that goes on moving until something stops it."""
    slant: int = 0
    """For a mirror, 1 if it falls to the right and -1 if it rises."""
    weighed: bool = False
    """A thing that works while a piece stands on it."""
    shines: bool = False
    """A thing that sends a beam out of each open side."""
    catches: bool = False
    """A thing that works while a beam falls on it."""
    sinks: bool = False
    """Open terrain that a piece fills."""
    wins: bool = False
    """A thing that ends the game when it is taken. It stands in place of the stairs down."""
    solid: bool = False
    """A thing that cannot be stood on."""
    open: bool = False
    """Terrain that is seen across, but not walked."""
    hides: bool = False
    """A thing or terrain that cannot be seen past."""
    worth: int = 0
    """In gold. play/score.py multiplies it by the depth and by chance."""
    gives: str = ""
    """The find that a thing becomes when it is taken."""
    freed_by: str = ""
    """For a solid thing that holds a gem, the tool that gets at it."""
    most: int = 0
    """For a find, how many of it are of use. With 0, any number."""
    offer: str = ""
    """For a find, what it is good for, in a few words."""
    sight: int = 0
    """For a find, how many cells further its holder sees."""
    tells: int = 0
    """For a find, how many cells further off a crack glints."""
    charts: int = 0
    """For a find, how many of the rooms that matter it shows on each level."""

    # How it looks and sounds
    glyph: str = ""
    """Its character in a drawing in text."""
    tile: str = ""
    """A tile of the atlas, or NAME.png in assets/tiles.

    {turn} is h or v for the edge, {way} is n, e, s or w for a drop, {lock} is a lock's look, and
    {twin} is the sign that two gates share.
    """
    used_tile: str = ""
    """The tile once it is open or taken."""
    widens: bool = False
    """Whether it is drawn as one across a wide doorway, and not again on each edge."""
    under: str = ""
    """For terrain, another kind that it is painted on beneath."""
    spans: bool = False
    """Terrain that is built over whatever open terrain is beside it."""
    sign: str = ""
    """Its shape in the flat views: one of those in art/schematic/signs.py."""
    colour: str = "#ffffff"
    label: str = ""
    """What the game master's map writes on it."""
    label_colour: str = "#ffffff"
    light: str = ""
    """The stripe of the theme's swatch that it glows in."""
    flows: bool = False
    """Terrain that moves in the window."""
    hint: str = ""
    """What the player is told on first meeting one."""
    sound: str = ""
    """NAME.wav in assets/sounds, for when it is opened, taken or used."""


_TABLES = table("kinds")


def _kinds_in(name: str) -> FrozenMap[str, Kind]:
    rows = _TABLES[name].items()
    return FrozenMap({key: msgspec.convert(row | {"name": key}, Kind) for key, row in rows})


ENDS, PASSAGES, THINGS = _kinds_in("ends"), _kinds_in("passages"), _kinds_in("things")
TERRAIN, FITTINGS = _kinds_in("terrain"), _kinds_in("fittings")
START, EXIT, TREASURE = ENDS["start"], ENDS["exit"], THINGS["treasure"]
MARKER, BLOCK, PLATE = THINGS["marker"], THINGS["block"], THINGS["plate"]
SIGNS = _kinds_in("signs")
GEM = THINGS["loose gem"]
FINDS = _kinds_in("finds")
RELIC = THINGS["relic"]
DROP, PORTCULLIS, RUNE = FITTINGS["drop"], FITTINGS["portcullis"], FITTINGS["rune"]
FLASK, SNUFFER, ASHES, WEAK_WALL = map(
    _kinds_in("play").__getitem__, ("flask", "snuffer", "ashes", "weak wall")
)
