"""Asking for a level: the library's calls, and the request that their arguments make."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, SupportsFloat

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.values import require_bool
from thinwall.generation.own_stages import OwnStage
from thinwall.generation.plans.sizes import map_size
from thinwall.generation.recipes.inputs import (
    DEFAULT_SIZE,
    AnySize,
    Seed,
    Size,
    clean_seed,
    clean_size,
    fresh_seed,
)
from thinwall.generation.recipes.recipe import (
    AnyVault,
    Recipe,
    read_recipe,
    recipe_from,
    style_recipe,
)
from thinwall.generation.recipes.request import Request
from thinwall.generation.running import level_from_steps, steps_for
from thinwall.generation.shapes import Shape
from thinwall.geometry.grid import AnyCell, as_cell
from thinwall.level.editing.steps import Step
from thinwall.level.level import Level
from thinwall.system.files import AnyPath
from thinwall.system.resources import DEFAULT_STYLE

AnyWidth = SupportsFloat | Iterable[SupportsFloat]
AnyRecipe = Recipe | Mapping[str, Any] | AnyPath


def build_steps(
    seed: Seed | None = None,
    style: str | None = None,
    size: AnySize | None = None,
    *,
    recipe: AnyRecipe | None = None,
    shapes: Mapping[str, Shape] | None = None,
    rooms: SupportsFloat | None = None,
    hallway_width: AnyWidth | None = None,
    vaults: Iterable[AnyVault] = (),
    start: AnyCell | None = None,
    exit: AnyCell | None = None,
    stages: Iterable[OwnStage] = (),
    strict: bool = False,
) -> Iterator[Step]:
    """Return the steps that build a level; the last holds it. See `generate` for the arguments."""
    own_shapes = list(map(str, shapes)) if isinstance(shapes, Mapping) else []
    request = requested(seed, style, size, recipe, rooms, hallway_width, vaults, own_shapes)
    given = {"start": start, "exit": exit}
    ends = {key: as_cell(cell) for key, cell in given.items() if cell is not None}
    if ends:
        request = replace(request, recipe=request.recipe.but(ends))
    own = list(stages) if isinstance(stages, Iterable) else [stages]
    if not all(map(callable, own)):
        raise ThinwallError(f"stages is a list of functions, not {quoted(stages)}.")
    return steps_for(request, {} if shapes is None else shapes, own, require_bool("strict", strict))


def generate(
    seed: Seed | None = None,
    style: str | None = None,
    size: AnySize | None = None,
    *,
    recipe: AnyRecipe | None = None,
    shapes: Mapping[str, Shape] | None = None,
    rooms: SupportsFloat | None = None,
    hallway_width: AnyWidth | None = None,
    vaults: Iterable[AnyVault] = (),
    start: AnyCell | None = None,
    exit: AnyCell | None = None,
    stages: Iterable[OwnStage] = (),
    strict: bool = False,
) -> Level:
    """Make a level.

    Args:
        seed: any text or whole number; a fresh one if left out.
        style: the name of a shipped style; "caverns" if left out.
        size: (width, height), each from 8 to 1024; if left out, 64x56 or what a plan needs.
        recipe: in place of a style, a recipe file's path or a mapping of settings.
        shapes: room shapes of your own, by name.
        rooms: how many ordinary rooms, in place of what the recipe says.
        hallway_width: 1 to 3 cells, or (least, most), in place of what the recipe says.
        vaults: each a `Vault`, a shipped one's name or a file's path. Each appears once.
        start, exit: the cells of the stairs, in place of those that the seed gives.
        stages: functions of your own, each given the `Draft` once the generator has finished.
        strict: whether a shortfall is an error.
    """
    steps = build_steps(
        seed,
        style,
        size,
        recipe=recipe,
        shapes=shapes,
        rooms=rooms,
        hallway_width=hallway_width,
        vaults=vaults,
        start=start,
        exit=exit,
        stages=stages,
        strict=strict,
    )
    return level_from_steps(steps)


def requested(
    seed: Seed | None,
    style: str | None,
    size: AnySize | None,
    recipe: AnyRecipe | None,
    rooms: SupportsFloat | None = None,
    hallway_width: AnyWidth | None = None,
    vaults: Iterable[AnyVault] = (),
    own_shapes: Collection[str] = (),
) -> Request:
    """Return the `Request` for the arguments of `generate`, checked and with defaults filled in."""
    asked = None if size is None else clean_size(size)
    recipe = _choose_recipe(style, recipe, own_shapes).with_more(rooms, hallway_width, vaults)
    seed = fresh_seed() if seed is None else clean_seed(seed)
    return Request(seed, recipe, asked or usual_size(recipe))


def usual_size(recipe: Recipe) -> Size:
    """Return the map size to use when none is given: the default, or what a plan needs."""
    if recipe.plan:
        return map_size(recipe)
    if recipe.on_last_depth().plan:
        width, height = DEFAULT_SIZE
        needed = map_size(recipe)
        return max(width, needed[0]), max(height, needed[1])
    return DEFAULT_SIZE


def _choose_recipe(
    style: str | None, recipe: AnyRecipe | None, own_shapes: Collection[str]
) -> Recipe:
    """Return the recipe given, or else the style's, or the default. Refuse both at once."""
    if recipe is None:
        return style_recipe(DEFAULT_STYLE if style is None else style)
    if style is not None:
        raise ThinwallError('Give a style or a recipe, not both. A recipe can set base = "halls".')
    if isinstance(recipe, Recipe):
        return recipe
    return recipe_from(recipe) if isinstance(recipe, Mapping) else read_recipe(recipe, own_shapes)
