"""A request: the seed, recipe and size that make one level."""

from dataclasses import dataclass, field, replace

from thinwall.common.seeds import surface_and_depth
from thinwall.generation.recipes.inputs import Size, fresh_seed
from thinwall.generation.recipes.recipe import Recipe


@dataclass(frozen=True)
class Request:
    seed: str
    recipe: Recipe
    size: Size
    left_out: tuple[str, ...] = field(default=(), compare=False)
    """What the original level was made with, but is not at hand, such as "the stage rats"."""

    @property
    def surface(self) -> str:
        """Return the seed of depth 1."""
        return surface_and_depth(self.seed)[0]

    @property
    def depth(self) -> int:
        return surface_and_depth(self.seed)[1]

    @property
    def has_relic(self) -> bool:
        """Tell whether this is the last depth. Only a recipe with `relic` or `last` has one."""
        return bool(self.recipe.relic or self.recipe.last) and self.depth >= self.recipe.last_depth

    @property
    def recipe_here(self) -> Recipe:
        """Return the recipe for this depth: in its mood, and with its `last` settings if last."""
        recipe = self.recipe.in_the_mood_of(self.seed)
        return recipe.on_last_depth() if self.has_relic else recipe

    def deeper(self) -> "Request":
        """Return the request one depth down: "moss@2" below "moss", and "moss@3" below that."""
        surface, depth = surface_and_depth(self.seed)
        return replace(self, seed=f"{surface}@{depth + 1}")

    def fresh(self) -> "Request":
        """Return the same request with a new random seed."""
        return replace(self, seed=fresh_seed())
