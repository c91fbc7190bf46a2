"""The whole generator: a list of stages, run over one draft."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random
from typing import Any

from thinwall.cavern.level import Level
from thinwall.cavern.steps import Step
from thinwall.common.errors import ThinwallError
from thinwall.generation.brief import Brief
from thinwall.generation.draft import Draft
from thinwall.generation.inputs import (
    DEFAULT_SIZE,
    AnySize,
    Seed,
    clean_seed,
    clean_size,
    fresh_seed,
)
from thinwall.generation.recipe import Recipe, read_recipe, recipe_from, style_recipe
from thinwall.generation.shapes import Shape
from thinwall.generation.stages.chain import chain_rooms
from thinwall.generation.stages.ends import place_ends
from thinwall.generation.stages.holes import use_holes
from thinwall.generation.stages.loops import close_loops
from thinwall.generation.stages.merging import merge_suites
from thinwall.generation.stages.nests import carve_nests, raise_pillars
from thinwall.generation.stages.pack import pack_rooms
from thinwall.generation.stages.passages import open_passages
from thinwall.generation.stages.rim import mark_rim
from thinwall.generation.stages.scatter import scatter_suites
from thinwall.generation.stages.suites import join_suites
from thinwall.system.files import AnyPath
from thinwall.system.resources import DEFAULT_STYLE
from thinwall.version import GENERATOR_VERSION

Stage = Callable[[Draft, Random], Iterator[Step]]
AnyRecipe = Recipe | Mapping[str, Any] | AnyPath

LAYOUTS: dict[str, Stage] = {"scatter": scatter_suites, "pack": pack_rooms, "chain": chain_rooms}


def lay_out_rooms(draft: Draft, rng: Random) -> Iterator[Step]:
    return LAYOUTS[draft.recipe.layout](draft, rng)


# Each stage draws from its own random source, seeded by its key here, so that a change of
# setting disturbs only the stages that use it.
STAGES: dict[str, Stage] = {
    "rim": mark_rim,
    "rooms": lay_out_rooms,
    "bridges": merge_suites,
    "holes": use_holes,
    "passages": open_passages,
    "suites": join_suites,
    "loops": close_loops,
    "nests": carve_nests,
    "pillars": raise_pillars,
    "ends": place_ends,
}


def build_steps(
    seed: Seed | None = None,
    style: str | None = None,
    size: AnySize = DEFAULT_SIZE,
    *,
    recipe: AnyRecipe | None = None,
    shapes: Mapping[str, Shape] | None = None,
) -> Iterator[Step]:
    """The steps that build a level. The last one holds it. Takes what `generate` takes."""
    size = clean_size(size)
    brief = Brief.fit(choose_recipe(style, recipe), size, {} if shapes is None else shapes)
    return _run(fresh_seed() if seed is None else clean_seed(seed), Draft(size, brief))


def generate(
    seed: Seed | None = None,
    style: str | None = None,
    size: AnySize = DEFAULT_SIZE,
    *,
    recipe: AnyRecipe | None = None,
    shapes: Mapping[str, Shape] | None = None,
) -> Level:
    """Make a level.

    Args:
        seed: any text or whole number; a fresh one if left out.
        style: the name of a shipped style; "caverns" if left out.
        size: (width, height), each from 8 to 1024.
        recipe: in place of a style, a recipe file's path or a mapping of settings.
        shapes: room shapes of your own, by name.
    """
    return finished(build_steps(seed, style, size, recipe=recipe, shapes=shapes))


def finished(steps: Iterable[Step]) -> Level:
    """Drain the steps, and return the level that they build."""
    level = deque(steps, maxlen=1)[0].level
    assert level is not None
    return level


def choose_recipe(style: str | None, recipe: AnyRecipe | None) -> Recipe:
    if recipe is None:
        return style_recipe(DEFAULT_STYLE if style is None else style)
    if style is not None:
        raise ThinwallError('Give a style or a recipe, not both. A recipe can set base = "halls".')
    if isinstance(recipe, Recipe):
        return recipe
    return recipe_from(recipe) if isinstance(recipe, Mapping) else read_recipe(recipe)


def _run(seed: str, draft: Draft) -> Iterator[Step]:
    for number, (name, stage) in enumerate(STAGES.items()):
        draft.stages_done = number / len(STAGES)
        yield from stage(draft, Random(f"{name}:{seed}"))
    assert draft.ends is not None
    level = Level(
        **vars(draft.layout()),
        start=draft.ends[0],
        exit=draft.ends[1],
        seed=seed,
        style=draft.recipe.name,
        theme=draft.recipe.theme,
        generator=GENERATOR_VERSION,
    )
    yield Step("Placed the start and the exit", progress=1, level=level)
