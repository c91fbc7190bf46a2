"""The whole generator: a list of stages, run over one `Build`."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, SupportsFloat

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.frozen import FrozenMap
from thinwall.common.values import switch
from thinwall.generation import own_stages
from thinwall.generation.build import Build
from thinwall.generation.own_stages import OwnStage
from thinwall.generation.recipes.inputs import (
    DEFAULT_SIZE,
    AnySize,
    Seed,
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
from thinwall.generation.shapes import SHAPES, Shape
from thinwall.generation.stages.dressing.furniture import furnish
from thinwall.generation.stages.dressing.grass import grow_grass
from thinwall.generation.stages.dressing.names import name_rooms
from thinwall.generation.stages.dressing.sea import raise_sea
from thinwall.generation.stages.ground.chain import chain_rooms
from thinwall.generation.stages.ground.ends import grow_ends
from thinwall.generation.stages.ground.filling import fill_out
from thinwall.generation.stages.ground.merging import merge_suites
from thinwall.generation.stages.ground.pack import pack_rooms
from thinwall.generation.stages.ground.rim import mark_rim
from thinwall.generation.stages.ground.scatter import scatter_suites
from thinwall.generation.stages.ground.vaults import set_vaults
from thinwall.generation.stages.ground.waters import pour_waters
from thinwall.generation.stages.puzzles.gaps import close_gaps
from thinwall.generation.stages.puzzles.locks import place_locks
from thinwall.generation.stages.puzzles.nests import carve_nests, raise_pillars
from thinwall.generation.stages.puzzles.shortcuts import make_shortcuts
from thinwall.generation.stages.puzzles.treasure import enshrine_relic, hide_treasure
from thinwall.generation.stages.ways.holes import find_holes, use_holes
from thinwall.generation.stages.ways.loops import close_loops
from thinwall.generation.stages.ways.parting import part_passages
from thinwall.generation.stages.ways.passages import open_passages
from thinwall.generation.stages.ways.suites import join_pairs, join_suites
from thinwall.generation.targets import Targets
from thinwall.geometry.grid import AnyCell, as_cell
from thinwall.level.editing.draft import Draft
from thinwall.level.editing.edits import SetEnds
from thinwall.level.editing.steps import Step
from thinwall.level.level import Level
from thinwall.system.files import AnyPath
from thinwall.system.resources import DEFAULT_STYLE
from thinwall.version import GENERATOR_VERSION

Stage = Callable[[Build, Random], Iterator[Step]]
AnyRecipe = Recipe | Mapping[str, Any] | AnyPath

LAYOUTS: dict[str, Stage] = {"scatter": scatter_suites, "pack": pack_rooms, "chain": chain_rooms}


def stages_for(request: Request) -> dict[str, Stage]:
    """The stages that a recipe calls for, in order.

    Each draws from its own random source, seeded by its key here, so that a change of setting
    disturbs only the stages that use it.
    """
    recipe = request.recipe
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
        "relic": (enshrine_relic, request.has_relic),
        # What is there
        "sea": (raise_sea, recipe.sea),
        "gaps": (close_gaps, True),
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
    start: AnyCell | None = None,
    exit: AnyCell | None = None,
    stages: Iterable[OwnStage] = (),
    strict: bool = False,
) -> Iterator[Step]:
    """The steps that build a level. The last one holds it. Takes what `generate` takes."""
    request = requested(seed, style, size, recipe, rooms, vaults)
    if ends := {
        key: as_cell(it) for key, it in (("start", start), ("exit", exit)) if it is not None
    }:
        request = replace(request, recipe=request.recipe.but(ends))
    own = list(stages) if isinstance(stages, Iterable) else [stages]
    if not all(map(callable, own)):
        raise ThinwallError(f"stages is a list of functions, not {quoted(stages)}.")
    return steps_for(request, {} if shapes is None else shapes, own, switch("strict", strict))


def generate(
    seed: Seed | None = None,
    style: str | None = None,
    size: AnySize = DEFAULT_SIZE,
    *,
    recipe: AnyRecipe | None = None,
    shapes: Mapping[str, Shape] | None = None,
    rooms: SupportsFloat | None = None,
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
        size: (width, height), each from 8 to 1024.
        recipe: in place of a style, a recipe file's path or a mapping of settings.
        shapes: room shapes of your own, by name.
        rooms: how many ordinary rooms, in place of what the recipe says.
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
        vaults=vaults,
        start=start,
        exit=exit,
        stages=stages,
        strict=strict,
    )
    return finished(steps)


def finished(steps: Iterable[Step]) -> Level:
    """Drain the steps, and return the level that they build."""
    level = deque(steps, maxlen=1)[0].level
    assert level is not None
    return level


def made(request: Request) -> Level:
    return finished(steps_for(request))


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


def steps_for(
    request: Request,
    shapes: Mapping[str, Shape] = FrozenMap({}),
    own: Sequence[OwnStage] = (),
    strict: bool = False,
) -> Iterator[Step]:
    """The steps that build a level. A request that cannot be met is refused at once."""
    build = Build(request.size, Targets.fit(request, shapes))
    if request.left_out:
        build.shortfalls.append(f"This level is made without {' and '.join(request.left_out)}.")
    functions = (
        *(
            f"the shape {name}"
            for name, it in build.targets.shapes.items()
            if it != SHAPES.get(name)
        ),
        *(f"the stage {own_stages.name_of(stage, number)}" for number, stage in enumerate(own)),
    )
    if functions != request.recipe.functions:
        request = replace(request, recipe=request.recipe.but({"functions": functions}))
    return _run(request, build, own, strict)


def _run(request: Request, build: Build, own: Sequence[OwnStage], strict: bool) -> Iterator[Step]:
    yield build.step("Began with {}x{} cells of rock".format(*request.size))
    stages = stages_for(request)
    for number, (name, stage) in enumerate(stages.items()):
        build.stages_done = number / len(stages)
        steps = stage(build, Random(f"{name}:{request.seed}"))
        # A stage of the user's may yet change a passage, so none is settled until they have run.
        yield from (replace(step, passages=()) for step in steps) if own else steps
    build.make(SetEnds(None, (build.targets.start, build.targets.exit)))
    grown = {room.shape for room in build.rooms.values()}
    for shape in sorted(build.targets.weights.keys() - SHAPES.keys() - grown):
        build.shortfalls.append(f"No room has the shape {shape!r}.")

    origin = _origin(request, build)
    caption = f"Numbered the rooms of {build.title}"
    for number, own_stage in enumerate(own):
        yield replace(build.step(caption), passages=())
        name = own_stages.name_of(own_stage, number)
        draft = Draft(build, origin, Random(f"own {number}:{request.seed}"), build.make)
        own_stages.run(own_stage, draft, name)
        caption = f"Ran the stage {name}"
    if strict and origin["shortfalls"]:
        raise ThinwallError(" ".join(origin["shortfalls"]))
    level = build.level(**origin)
    yield Step(caption, 1, build.step("").edits, level.passages if own else (), level)


def _origin(request: Request, build: Build) -> dict[str, Any]:
    """A level's fields beside its map."""
    return {
        "seed": request.seed,
        "style": request.recipe.name,
        "theme": request.recipe.theme,
        "generator": GENERATOR_VERSION,
        "title": build.title,
        "shortfalls": tuple(build.shortfalls),
        "recipe": request.recipe.settings(),
    }
