"""A recipe, fitted to one size of map."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isqrt
from random import Random

from thinwall.common.errors import ThinwallError, quoted, unknown
from thinwall.common.wording import as_text, plain
from thinwall.generation.inputs import Size
from thinwall.generation.recipe import Recipe
from thinwall.generation.shapes import SHAPES, Shape


@dataclass(frozen=True)
class Brief:
    recipe: Recipe
    shapes: Mapping[str, Shape]
    weights: Mapping[str, float]
    least: int
    """The fewest cells that a room is asked to have."""
    most: int
    spacing: int
    floor_wanted: int

    @classmethod
    def fit(cls, recipe: Recipe, size: Size, own_shapes: Mapping[str, Shape]) -> "Brief":
        """Rooms and the gaps between them shrink on a map that is small or thin."""
        area, short = size[0] * size[1], min(size)
        least, most = recipe.room_size
        fitted = max(6, min(most, area // 6, short * short // 2)) if most > 6 else most
        shapes, weights = _shapes(recipe, own_shapes)
        return cls(
            recipe,
            shapes,
            weights,
            least=max(4, least * fitted // most),
            most=fitted,
            spacing=min(recipe.spacing, short // 6),
            floor_wanted=int(area * recipe.density),
        )

    @property
    def too_small(self) -> int:
        """A room under this size gives its cells back.

        A narrow range is widened downwards, as no shape comes in every size.
        """
        return max(4, min(self.least, self.most * 3 // 5))

    @property
    def span(self) -> int:
        """About how wide a room is."""
        return isqrt((self.least + self.most) // 2)

    def pick_size(self, rng: Random) -> int:
        """A size to aim for, small ones more often. Smoothing takes a few cells off any."""
        least = self.least + (self.most - self.least) // 7
        return min(rng.randint(least, self.most), rng.randint(least, self.most))

    def pick_shape(self, rng: Random) -> str:
        return rng.choices(list(self.weights), list(self.weights.values()))[0]


def _shapes(recipe: Recipe, own: Mapping[str, Shape]) -> tuple[dict[str, Shape], dict[str, float]]:
    """A user's shape that the recipe does not weigh is as common as its commonest."""
    if not isinstance(own, Mapping) or not all(isinstance(name, str) for name in own):
        raise ThinwallError(f"shapes maps names to functions, and cannot be {quoted(own)}.")
    own = {plain(as_text(name)): shape for name, shape in own.items()}
    shapes = {**SHAPES, **own}
    weights = dict.fromkeys(own, max(recipe.shapes.values())) | dict(recipe.shapes)
    for name in weights:
        if name not in shapes:
            raise unknown("shape", name, shapes)
        if not callable(shapes[name]):
            raise ThinwallError(f"The shape {name!r} must be a function that takes a Site.")
    return shapes, {name: weight for name, weight in sorted(weights.items()) if weight}
