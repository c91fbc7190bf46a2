"""Running the stages for a request, and making the level of what they build."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from thinwall.common.errors import ThinwallError
from thinwall.common.frozen import FrozenMap
from thinwall.generation import own_stages
from thinwall.generation.build import LAST_FEW, Build, Misfit
from thinwall.generation.own_stages import OwnStage
from thinwall.generation.pipeline import Stages, digging_stages, finishing_stages
from thinwall.generation.plans.sizes import does_not_fit, refuse_if_cramped
from thinwall.generation.recipes.inputs import Size
from thinwall.generation.recipes.request import Request
from thinwall.generation.shapes import SHAPES, Shape
from thinwall.generation.targets import Targets
from thinwall.level.editing.draft import Draft
from thinwall.level.editing.edits import SetEnds
from thinwall.level.editing.steps import Step
from thinwall.level.level import Level
from thinwall.story.telling import with_story_to_come
from thinwall.version import GENERATOR_VERSION

_DIGGING = 0.65  # the share of the stages' work


def make_level(request: Request) -> Level:
    return level_from_steps(steps_for(request))


def level_from_steps(steps: Iterable[Step]) -> Level:
    """Drain the steps, and return the level that they build."""
    level = deque(steps, maxlen=1)[0].level
    assert level is not None
    return level


def steps_for(
    request: Request,
    shapes: Mapping[str, Shape] = FrozenMap({}),
    own: Sequence[OwnStage] = (),
    strict: bool = False,
) -> Iterator[Step]:
    """Return the steps that build a level. A request that cannot be met is refused at once."""
    targets = Targets.fit(request, shapes)
    if targets.plan and request.depth == 1:
        refuse_if_cramped(targets.plan, request.recipe, request.size)
    functions = (
        *(f"the shape {name}" for name, it in targets.shapes.items() if it != SHAPES.get(name)),
        *(f"the stage {own_stages.name_of(stage, number)}" for number, stage in enumerate(own)),
    )
    if functions != request.recipe.functions:
        request = replace(request, recipe=request.recipe.but({"functions": functions}))
    return _run_all_stages(request, targets, own, strict)


def _run_all_stages(
    request: Request, targets: Targets, own: Sequence[OwnStage], strict: bool
) -> Iterator[Step]:
    """Yield every step of generation, the last with the level. `strict` refuses shortfalls."""
    yield Step("Began with {}x{} cells of rock".format(*request.size), 0)
    build = yield from _dig_with_retries(request, targets)
    if request.left_out:
        build.shortfalls.insert(0, f"This level is made without {' and '.join(request.left_out)}.")
    stages = finishing_stages(build.recipe, request.has_relic)
    steps = _run_stages(build, stages, request.seed, (_DIGGING, 1))
    # A stage of the user's may yet change a passage, so none is settled until they have run.
    yield from (replace(step, passages=()) for step in steps) if own else steps
    build.make(SetEnds(None, (build.targets.start, build.targets.exit)))
    grown = {room.shape for room in build.rooms.values()}
    for shape in sorted(build.targets.weights.keys() - SHAPES.keys() - grown):
        build.shortfalls.append(f"No room has the shape {shape!r}.")

    origin = _level_fields_beside_map(request, build)
    caption = f"Numbered the rooms of {build.title}"
    for number, own_stage in enumerate(own):
        yield replace(build.step(caption), passages=())
        name = own_stages.name_of(own_stage, number)
        draft = Draft(build, origin, Random(f"own {number}:{request.seed}"), build.make)
        own_stages.run(own_stage, draft, name)
        caption = f"Ran the stage {name}"
    if strict and origin["shortfalls"]:
        raise ThinwallError(" ".join(origin["shortfalls"]))
    level = with_story_to_come(build.level(**origin))
    yield Step(caption, 1, build.step("").edits, level.passages if own else (), level)


def _dig_with_retries(request: Request, targets: Targets) -> Generator[Step, None, Build]:
    """Make the rooms and the ways, and return the build. A failed attempt is undone and retried.

    If a plan never fits, that is an error on the first depth. Below it, the stairs must lead
    somewhere (rule 17), so the level is made without the plan, and that is said.
    """
    attempts = _most_digging_attempts(targets, request.size)
    progress = 0.0
    for attempt in range(attempts):
        build = Build(request.size, targets, attempt, attempts - attempt - 1)
        build.progress = progress
        seed = f"{attempt}:{request.seed}" if attempt else request.seed
        try:
            yield from _run_stages(build, digging_stages(targets.recipe), seed, (0, _DIGGING))
            return build
        except Misfit:
            build.clear()
            yield build.step("It did not fit, so began again")
            progress = build.progress
    assert targets.plan
    if request.depth == 1:
        raise does_not_fit(targets.plan, request.recipe, request.size)
    stairs = {"start": targets.start, "exit": targets.exit}
    unplanned = replace(request, recipe=targets.recipe.but({"plan": {}, "rooms": 0} | stairs))
    build = yield from _dig_with_retries(unplanned, Targets.fit(unplanned, targets.shapes))
    build.shortfalls.append("The plan does not fit on this depth, which is made without it.")
    return build


def _most_digging_attempts(targets: Targets, size: Size) -> int:
    if targets.plan:
        return LAST_FEW + max(4, min(12, 600 // len(targets.plan.rooms)))
    if targets.recipe.hallway_width[1] > 1 or targets.recipe.chambers[1]:
        return LAST_FEW + min(12, 500_000 // (size[0] * size[1]))
    return 3 if targets.recipe.layout == "chain" else 1


def _run_stages(
    build: Build, stages: Stages, seed: str, share: tuple[float, float]
) -> Iterator[Step]:
    """Run stages in order. `share` is how much of all the work is done before them, and after."""
    for number, (name, stage) in enumerate(stages.items()):
        build.stages_done = share[0] + (share[1] - share[0]) * number / len(stages)
        yield from stage.run(build, Random(f"{name}:{seed}"))


def _level_fields_beside_map(request: Request, build: Build) -> dict[str, Any]:
    return {
        "seed": request.seed,
        "style": request.recipe.name,
        "theme": build.recipe.theme,
        "generator": GENERATOR_VERSION,
        "title": build.title,
        "shortfalls": tuple(build.shortfalls),
        "recipe": request.recipe.settings(),
    }
