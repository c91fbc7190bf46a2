"""The lights that a game adds to a cavern."""

from collections.abc import Sequence

from arcade import BasicSprite

from thinwall.arcade.arguments import AnyPoint, as_colour, as_length, as_point
from thinwall.art.theme.atlas import Colour
from thinwall.geometry.grid import Point

MOST_REACH = 32  # cells, of a torch or a light


class Light:
    """A light in a cavern. Its `where`, `radius` and `colour` can be changed."""

    def __init__(self, where: AnyPoint, radius: float, colour: Sequence[int]) -> None:
        self.where, self.radius, self.colour = where, radius, colour
        self._is_removed = self._was_listed = False

    def remove(self) -> None:
        """Put the light out. It also goes out when its sprite is removed from all its lists."""
        self._is_removed = True

    @property
    def is_out(self) -> bool:
        """Return whether the light is out, putting it out if its sprite has left all lists."""
        if isinstance(self.where, BasicSprite):
            is_listed = bool(self.where.sprite_lists)
            self._is_removed |= self._was_listed and not is_listed
            self._was_listed = is_listed
        return self._is_removed

    def checked(self, cell_size: float) -> tuple[Point, float, Colour]:
        """Return the light's point, radius and colour, or raise if any is invalid."""
        radius = as_length("A light's radius", self.radius, most=MOST_REACH * cell_size)
        return as_point(self.where), radius, as_colour(self.colour)
