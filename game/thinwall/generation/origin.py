"""The request that a finished level was made from, and the steps that built it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from thinwall.common.errors import ThinwallError
from thinwall.generation.recipes.inputs import clean_seed
from thinwall.generation.recipes.plan_words import meaning_of
from thinwall.generation.recipes.recipe import Recipe, recipe_from, style_recipe
from thinwall.generation.recipes.request import Request
from thinwall.generation.running import steps_for
from thinwall.generation.shapes import SHAPES
from thinwall.level.editing.steps import Step
from thinwall.level.level import Level
from thinwall.system import resources


def request_of(level: Level) -> Request:
    """Return the request that would make a level again. Its `left_out` names what is not at hand.

    A level with no recipe gets the shipped style that is most like it.
    """
    names = level.style, level.theme, resources.DEFAULT_STYLE
    style = style_recipe(next(name for name in names if name in resources.styles()))
    recipe, refused = _recipe_and_bad_keys(level.recipe, style) if level.recipe else (style, [])
    left_out = [*recipe.functions, *(f"the setting {key}" for key in refused)]
    if own_shapes := [name for name in recipe.shapes if name not in SHAPES]:
        left_out += [f"the shape {name}" for name in own_shapes]
        shipped = {name: it for name, it in recipe.shapes.items() if it and name in SHAPES}
        recipe = recipe.but({"shapes": shipped or style.shapes})
    if any(map(_has_own_shape, recipe.plan.values())):
        plan = recipe.plan.items()
        recipe = recipe.but({"plan": {name: _without_own_shape(room) for name, room in plan}})
    if recipe.functions:
        recipe = recipe.but({"functions": ()})
    size = level.width, level.height
    return Request(clean_seed(level.seed), recipe, size, tuple(dict.fromkeys(left_out)))


def _has_own_shape(room: Mapping[str, Any]) -> bool:
    """Tell whether a planned room asks for a shape that is not a shipped one."""
    return meaning_of("shape", str(room.get("shape", ""))) not in ("", *SHAPES)


def _without_own_shape(room: Mapping[str, Any]) -> Mapping[str, Any]:
    return {**room, "shape": ""} if _has_own_shape(room) else room


def _recipe_and_bad_keys(settings: Mapping[str, Any], style: Recipe) -> tuple[Recipe, list[str]]:
    """Return the recipe from those settings that are accepted, and the keys of the others."""
    with suppress(ThinwallError):
        return recipe_from(settings, folder=None), []
    kept = {"base": style.name}
    refused = []
    for key, value in settings.items():
        try:
            recipe_from(kept | {key: value}, folder=None)
            kept[key] = value
        except ThinwallError:
            refused.append(key)
    return recipe_from(kept, folder=None), refused


def steps_that_built(level: Level) -> Iterator[Step]:
    """Yield the steps that built a level, by building it again. Raise if the result differs."""
    cannot = "This level's building cannot be shown"
    request = request_of(level)
    if request.left_out:
        raise ThinwallError(f"{cannot}: it needs {' and '.join(request.left_out)}.")
    for step in steps_for(request):
        if step.level and step.level != level:
            raise ThinwallError(
                f"{cannot}: its seed and recipe do not rebuild it. "
                "It was edited, or made by another version of the generator."
            )
        yield step
