"""Where a level comes from: a request, or a file."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from thinwall.cavern.level import Level
from thinwall.cavern.steps import Step
from thinwall.generation.pipeline import build, finished
from thinwall.generation.recipe import style_recipe
from thinwall.generation.request import Request
from thinwall.system import resources
from thinwall.system.shell import command_line


@dataclass(frozen=True)
class Source:
    request: Request
    recipe_file: Path | None = None
    stored: tuple[Path, Level] | None = None
    """A level file and what it held. The request is then for levels like it."""
    rooms: int | None = None
    """The count that was asked for, in place of the recipe's own."""

    @property
    def style(self) -> str:
        return self.stored[1].style if self.stored else self.request.recipe.name

    def steps(self) -> Iterator[Step]:
        """Steps that end in the level. For a stored level there is only the last."""
        if self.stored:
            return iter([Step("Read the level file", progress=1, level=self.stored[1])])
        return build(self.request)

    def level(self) -> Level:
        return finished(self.steps())

    def fresh(self) -> "Source":
        return replace(self, request=self.request.fresh(), stored=None)

    def deeper(self) -> "Source":
        return replace(self, request=self.request.deeper(), stored=None)

    def next_style(self) -> "Source":
        """The same seed in the next shipped style."""
        later = (name for name in resources.styles() if name > self.request.recipe.name)
        style = next(later, None) if self.recipe_file is None else None
        recipe = style_recipe(style or resources.styles()[0]).with_more(self.rooms, ())
        return Source(replace(self.request, recipe=recipe), rooms=self.rooms)

    def command(self, verb: str = "play") -> str:
        """A command that gets this level again."""
        if self.stored:
            return command_line(verb, "--level", str(self.stored[0]))
        request, size = self.request, "{}x{}".format(*self.request.size)
        how = ("--recipe", str(self.recipe_file)) if self.recipe_file else ("--style", self.style)
        rooms = ("--rooms", str(self.rooms)) if self.rooms else ()
        return command_line(verb, f"--seed={request.seed}", *how, "--size", size, *rooms)
