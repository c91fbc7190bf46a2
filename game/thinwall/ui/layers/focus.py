"""What the camera is centred on: the player, or a chamber, so that its puzzle is seen whole."""

from thinwall.art.theme.sheet import TILE
from thinwall.geometry.grid import Point
from thinwall.level.model.chamber import Chamber
from thinwall.play.walking.walk import Walk

_GLIDE = 0.4  # seconds
_MARGIN = 2 * TILE  # from the player to the edge of the view, however large the chamber


class Focus:
    def __init__(self, walk: Walk) -> None:
        self._walk = walk
        self._chamber: Chamber | None = None
        self._pull = 0.0
        """How far the camera has gone from the player to that chamber, from 0 to 1."""
        self.settle()

    def update(self, seconds: float) -> None:
        """Glide the camera onto the player's chamber, or back to the player outside it."""
        here = self._chamber_here
        if not self._pull:
            self._chamber = here
        if here and here is self._chamber:
            self._pull = min(1.0, self._pull + seconds / _GLIDE)
        else:
            self._pull = max(0.0, self._pull - seconds / _GLIDE)

    def settle(self) -> None:
        """Finish the camera's glide at once: onto the player's chamber, or else onto the player."""
        self._chamber = self._chamber_here
        self._pull = 1.0 if self._chamber else 0.0

    def middle(self, player: Point, view: Point) -> Point:
        """Return where to centre a view of the size `view`. All are in the level's pixels."""
        if not self._chamber:
            return player
        left, top, right, bottom = self._chamber.box.times(TILE)
        return (
            self._coordinate_towards_chamber(player[0], (left + right) / 2, view[0]),
            self._coordinate_towards_chamber(player[1], (top + bottom) / 2, view[1]),
        )

    def _coordinate_towards_chamber(self, player: float, chamber: float, view: float) -> float:
        most = max(0, view / 2 - _MARGIN)
        eased = self._pull**2 * (3 - 2 * self._pull)
        return player + eased * min(max(chamber - player, -most), most)

    @property
    def _chamber_here(self) -> Chamber | None:
        return self._walk.level.chamber_at(self._walk.position)
