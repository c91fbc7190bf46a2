"""The whole generator: a list of stages, run over one draft."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random
from typing import Any, SupportsFloat

from thinwall.cavern.edits import SetEnds
from thinwall.cavern.level import Level
from thinwall.cavern.steps import Step
from thinwall.common.errors import ThinwallError
from thinwall.common.frozen import FrozenMap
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
from thinwall.generation.recipe import AnyVault, Recipe, read_recipe, recipe_from, style_recipe
from thinwall.generation.request import Request
from thinwall.generation.shapes import SHAPES, Shape
from thinwall.generation.stages.chain import chain_rooms
from thinwall.generation.stages.ends import grow_ends
from thinwall.generation.stages.filling import fill_out
from thinwall.generation.stages.furniture import furnish
from thinwall.generation.stages.grass import grow_grass
from thinwall.generation.stages.holes import find_holes, use_holes
from thinwall.generation.stages.locks import place_locks
from thinwall.generation.stages.loops import close_loops
from thinwall.generation.stages.merging import merge_suites
from thinwall.generation.stages.names import name_rooms
from thinwall.generation.stages.nests import carve_nests, raise_pillars
from thinwall.generation.stages.pack import pack_rooms
from thinwall.generation.stages.passages import open_passages, part_passages
from thinwall.generation.stages.rim import mark_rim
from thinwall.generation.stages.scatter import scatter_suites
from thinwall.generation.stages.sea import raise_sea
from thinwall.generation.stages.shortcuts import make_shortcuts
from thinwall.generation.stages.suites import join_pairs, join_suites
from thinwall.generation.stages.treasure import enshrine_relic, hide_treasure
from thinwall.generation.stages.vaults import set_vaults
from thinwall.generation.stages.waters import pour_waters
from thinwall.system.files import AnyPath
from thinwall.system.resources import DEFAULT_STYLE
from thinwall.version import GENERATOR_VERSION

Stage = Callable[[Draft, Random], Iterator[Step]]
AnyRecipe = Recipe | Mapping[str, Any] | AnyPath

LAYOUTS: dict[str, Stage] = {"scatter": scatter_suites, "pack": pack_rooms, "chain": chain_rooms}


def stages_for(recipe: Recipe) -> dict[str, Stage]:
    """The stages that a recipe calls for, in order.

    Each draws from its own random source, seeded by its key here, so that a change of setting
    disturbs only the stages that use it.
    """
    has_rock = recipe.layout != "pack"
    stages: dict[str, tuple[Stage, object]] = {
        # The ground
        "rim": (mark_rim, has_rock),
        "vaults": (set_vaults, recipe.vaults or recipe.vault_share),
        "ends": (grow_ends, True),
        "rooms": (LAYOUTS[recipe.layout], True),
        "merging": (merge_suites, recipe.join == "rooms"),
        "waters": (pour_waters, recipe.lakes or recipe.rivers or recipe.chasms or recipe.lava),
        "filling": (fill_out, True),
        # The ways
        "passages": (open_passages, True),
        "pockets": (find_holes, has_rock),
        "holes": (use_holes, True),
        "pairs": (join_pairs, recipe.layout == "chain"),
        "suites": (join_suites, True),
        "loops": (close_loops, has_rock and recipe.loops),
        # Something to work out
        "locks": (place_locks, recipe.keys[1] or recipe.treasuries),
        "shortcuts": (make_shortcuts, recipe.drops or recipe.bars or recipe.shortcuts),
        "parting": (part_passages, True),
        "nests": (carve_nests, recipe.nests),
        "pillars": (raise_pillars, recipe.pillars),
        "treasure": (hide_treasure, True),
        "relic": (enshrine_relic, recipe.relic),
        # What is there
        "sea": (raise_sea, recipe.sea),
        "grass": (grow_grass, recipe.grass),
        "furniture": (furnish, recipe.furniture),
        "names": (name_rooms, True),
    }
    return {name: stage for name, (stage, wanted) in stages.items() if wanted}


def build_steps(
    seed: Seed | None = None,
    style: str | None = None,
    size: AnySize = DEFAULT_SIZE,
    *,
    recipe: AnyRecipe | None = None,
    shapes: Mapping[str, Shape] | None = None,
    rooms: SupportsFloat | None = None,
    vaults: Iterable[AnyVault] = (),
) -> Iterator[Step]:
    """The steps that build a level. The last one holds it. Takes what `generate` takes."""
    return build(
        requested(seed, style, size, recipe, rooms, vaults), {} if shapes is None else shapes
    )


def generate(
    seed: Seed | None = None,
    style: str | None = None,
    size: AnySize = DEFAULT_SIZE,
    *,
    recipe: AnyRecipe | None = None,
    shapes: Mapping[str, Shape] | None = None,
    rooms: SupportsFloat | None = None,
    vaults: Iterable[AnyVault] = (),
) -> Level:
    """Make a level.

    Args:
        seed: any text or whole number; a fresh one if left out.
        style: the name of a shipped style; "caverns" if left out.
        size: (width, height), each from 8 to 1024.
        recipe: in place of a style, a recipe file's path or a mapping of settings.
        shapes: room shapes of your own, by name.
        rooms: how many ordinary rooms, in place of what the recipe says.
        vaults: each a `Vault`, a shipped one's name or a file's path. Each appears once.
    """
    return finished(
        build_steps(seed, style, size, recipe=recipe, shapes=shapes, rooms=rooms, vaults=vaults)
    )


def finished(steps: Iterable[Step]) -> Level:
    """Drain the steps, and return the level that they build."""
    level = deque(steps, maxlen=1)[0].level
    assert level is not None
    return level


def requested(
    seed: Seed | None,
    style: str | None,
    size: AnySize,
    recipe: AnyRecipe | None,
    rooms: SupportsFloat | None = None,
    vaults: Iterable[AnyVault] = (),
) -> Request:
    size, recipe = clean_size(size), _choose_recipe(style, recipe).with_more(rooms, vaults)
    return Request(fresh_seed() if seed is None else clean_seed(seed), recipe, size)


def _choose_recipe(style: str | None, recipe: AnyRecipe | None) -> Recipe:
    if recipe is None:
        return style_recipe(DEFAULT_STYLE if style is None else style)
    if style is not None:
        raise ThinwallError('Give a style or a recipe, not both. A recipe can set base = "halls".')
    if isinstance(recipe, Recipe):
        return recipe
    return recipe_from(recipe) if isinstance(recipe, Mapping) else read_recipe(recipe)


def build(request: Request, shapes: Mapping[str, Shape] = FrozenMap({})) -> Iterator[Step]:
    """The steps that build a level. A request that cannot be met is refused at once."""
    return _run(request, Draft(request.size, Brief.fit(request, shapes)))


def _run(request: Request, draft: Draft) -> Iterator[Step]:
    yield draft.step("Began with {}x{} cells of rock".format(*request.size))
    stages = stages_for(recipe := request.recipe)
    for number, (name, stage) in enumerate(stages.items()):
        draft.stages_done = number / len(stages)
        yield from stage(draft, Random(f"{name}:{request.seed}"))
    draft.make(SetEnds(None, (draft.brief.start, draft.brief.exit)))
    made = {room.shape for room in draft.rooms.values()}
    for shape in sorted(draft.brief.weights.keys() - SHAPES.keys() - made):
        draft.shortfalls.append(f"No room has the shape {shape!r}.")
    level = draft.level(
        seed=request.seed,
        style=recipe.name,
        theme=recipe.theme,
        generator=GENERATOR_VERSION,
        title=draft.title,
        shortfalls=tuple(draft.shortfalls),
        recipe=recipe.settings(),
    )
    yield Step(f"Numbered the rooms of {draft.title}", 1, draft.step("").edits, level=level)
