"""How a level was built, found by building it again."""

from collections.abc import Iterator

from thinwall.cavern.level import Level
from thinwall.cavern.steps import Step
from thinwall.common.errors import ThinwallError
from thinwall.generation.inputs import clean_seed
from thinwall.generation.pipeline import build, finished
from thinwall.generation.recipe import Recipe, recipe_from, style_recipe
from thinwall.generation.request import Request
from thinwall.generation.stairs import below, stairs_of
from thinwall.system import resources


def history(level: Level) -> Iterator[Step]:
    cannot = "This level's building cannot be shown"
    try:
        steps = build(_own_request(level))
    except ThinwallError as error:
        raise ThinwallError(f"{cannot}, as its recipe cannot be used. {error}") from None
    for step in steps:
        if step.level and step.level != level:
            raise ThinwallError(
                f"{cannot}: its seed and recipe do not rebuild it. "
                "It was edited, or made by another version of the generator."
            )
        yield step


def levels_below(level: Level, count: int) -> tuple[Level, ...]:
    """The next depths, by the level's own recipe if it has one."""
    return tuple(finished(build(request)) for request in requests_below(level, count))


def requests_below(level: Level, count: int) -> Iterator[Request]:
    if not count:
        return
    request, exit = _own_request(level), level.exit
    for _ in range(count):
        yield (request := below(request, exit))
        exit = stairs_of(request)[1]


def _own_request(level: Level) -> Request:
    return request_for(level, recipe_from(level.recipe, folder=None) if level.recipe else None)


def request_for(level: Level, recipe: Recipe | None = None) -> Request:
    """The level's seed and size, with `recipe` or else the shipped style that is most like it."""
    names = (level.style, level.theme, resources.DEFAULT_STYLE)
    style = next(name for name in names if name in resources.styles())
    return Request(
        clean_seed(level.seed), recipe or style_recipe(style), (level.width, level.height)
    )
