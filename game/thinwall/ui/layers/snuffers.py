"""The snuffers' sprites, which glide after them, and the light of snuffers and flasks."""

from collections.abc import Iterator

from PIL import ImageColor

from thinwall.arcade.glow import Lamp
from thinwall.art.theme.sheet import TILE, Piece, Placement
from thinwall.level.model.kinds import SNUFFER
from thinwall.level.rules.sight import visible
from thinwall.play.walking.walk import Walk
from thinwall.ui.layers.avatar import Avatar

_GLOW = 2  # cells
_WINGBEATS = 6  # a second


class Snuffers:
    def __init__(self, walk: Walk) -> None:
        self._walk = walk
        self._gliders = [
            (it, Avatar(it.at)) for it in (walk.stakes.snuffers if walk.stakes else ())
        ]
        self._time = 0.0

    def moved(self) -> None:
        """Start each snuffer's sprite gliding to the cell that the snuffer is now in."""
        for snuffer, glider in self._gliders:
            glider.glide_to(snuffer.at)

    def update(self, seconds: float) -> None:
        self._time += seconds
        for _, glider in self._gliders:
            glider.update(seconds)

    def placements(self, still: bool) -> Iterator[Placement]:
        """Yield a sprite for each snuffer in sight, and each that was last seen asleep."""
        walk = self._walk
        for snuffer, glider in self._gliders:
            if walk.stakes and snuffer in walk.stakes.known_snuffers(walk.seen, walk.visible):
                x, y = snuffer.at if still else glider.position
                beat = 0 if still else int(self._time * _WINGBEATS) % 2
                name = f"snuffer_{beat}" if snuffer.turns_awake else SNUFFER.tile
                yield Placement(Piece(f"tiles/{name}"), round(x * TILE), round(y * TILE))


def lamps(walk: Walk) -> Iterator[Lamp]:
    """Yield the glow of each flask and snuffer in sight."""
    for mark in walk.stakes.marks(walk.visible, walk.visible) if walk.stakes else ():
        red, green, blue = ImageColor.getrgb(mark.colour)[:3]
        cells = visible(walk.level, mark.cells[0], _GLOW, walk.shut)
        yield Lamp(mark.middle, _GLOW, (red, green, blue), cells)
