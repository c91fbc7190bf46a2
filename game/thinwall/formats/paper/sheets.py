"""A level's printed sheets, with the line of text at their foot."""

from thinwall.art.ink.map import InkMap
from thinwall.art.ink.sheets import Sheets
from thinwall.art.scene import Scene
from thinwall.art.units import Units
from thinwall.formats.contents import origin
from thinwall.level.level import Level


def sheets_of(level: Level, gm: bool, units: Units, depth: int = 0) -> Sheets:
    """Return a level's ink sheets. `depth` is its place among several, from 1, or else 0."""
    words = [f"Depth {depth}."] if depth else []
    words.append(f"One square is {units.in_words}.")
    if gm:
        words.append(f"For the game master: {origin(level)}.")
    return Sheets(InkMap(Scene(level, "shown" if gm else "mapped")), " ".join(words), units)
