"""Where a level comes from: a request, or a file."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from thinwall.common.errors import ThinwallError
from thinwall.formats.level_file import load
from thinwall.generation.asking import requested
from thinwall.generation.depths import request_below
from thinwall.generation.origin import request_of
from thinwall.generation.recipes.inputs import DEFAULT_SIZE, Seed
from thinwall.generation.recipes.recipe import Recipe, depth_styles, read_recipe, style_recipe
from thinwall.generation.recipes.request import Request
from thinwall.generation.running import level_from_steps, steps_for
from thinwall.level.editing.steps import Step
from thinwall.level.level import Level
from thinwall.system import resources
from thinwall.system.shell import command_line
from thinwall.version import GENERATOR_VERSION


@dataclass(frozen=True)
class Source:
    request: Request
    recipe_file: Path | None = None
    stored: tuple[Path, Level] | None = None
    """A level file and what it held. The request is then for levels like it."""
    rooms: int | None = None
    """The count of rooms that was asked for, in place of the recipe's own."""
    hallway_width: int | None = None
    """The width that was asked for, in place of the recipe's own."""
    stage: int = 0
    """The level's depth in an expedition, from 1; or 0 outside an expedition."""

    @classmethod
    def expedition(cls, seed: Seed | None = None, stage: int = 1) -> "Source":
        styles = list(depth_styles())
        style = styles[min(stage, len(styles)) - 1]
        return cls(requested(seed, style, DEFAULT_SIZE, None), stage=stage)

    @classmethod
    def of_file(cls, path: Path) -> "Source":
        level = load(path)
        return cls(request_of(level), stored=(path.absolute(), level))

    @property
    def style(self) -> str:
        return self.stored[1].style if self.stored else self.request.recipe.name

    @property
    def depth(self) -> int:
        return self.stage or self.request.depth

    def steps(self) -> Iterator[Step]:
        """Return the steps that build the level. A stored level has only one."""
        if self.stored:
            return iter([Step("Read the level file", progress=1, level=self.stored[1])])
        return steps_for(self.request)

    def level(self) -> Level:
        """Build the level anew and return it, or return the stored one."""
        return level_from_steps(self.steps())

    def fresh(self) -> "Source":
        """Return a like source with a new random seed. An expedition starts again at the top."""
        if self.stage:
            return Source.expedition(self.request.fresh().seed)
        return replace(self, request=self.request.fresh(), stored=None)

    def below(self, level: Level) -> "Source | None":
        """Return the source of the level below `level`, which came from this source, if any."""
        if not (request := request_below(level)):
            return None
        return replace(self, request=request, stored=None, stage=self.stage and self.stage + 1)

    def next_style(self) -> "Source":
        """Return a source with the same seed in the next shipped style."""
        later = (name for name in resources.styles() if name > self.request.recipe.name)
        style = next(later, None) if self.recipe_file is None else None
        recipe = self.with_options(style_recipe(style or resources.styles()[0]))
        request = replace(self.request, recipe=recipe)
        return Source(request, rooms=self.rooms, hallway_width=self.hallway_width)

    def with_options(self, recipe: Recipe) -> Recipe:
        """Return the recipe with this source's count of rooms and width of hallways applied."""
        return recipe.with_more(self.rooms, self.hallway_width)

    def command(self, verb: str = "play") -> str:
        """Return a shell command that makes or loads this level again."""
        if self.stored:
            return command_line(verb, "--level", str(self.stored[0]))
        request = self.request
        size = "{}x{}".format(*self.request.size)
        style = self._matching_style_name() or self.style
        how = ("--recipe", str(self.recipe_file)) if self.recipe_file else ("--style", style)
        rooms = ("--rooms", str(self.rooms)) if self.rooms else ()
        width = ("--hallway-width", str(self.hallway_width)) if self.hallway_width else ()
        return command_line(verb, f"--seed={request.seed}", *how, "--size", size, *rooms, *width)

    def command_gives(self, level: Level) -> bool:
        """Tell whether `command` gives `level`. A changed file or a newer generator may not."""
        with suppress(ThinwallError):
            if self.stored:
                return load(self.stored[0]) == level
            if self.recipe_file:
                named = self.with_options(read_recipe(self.recipe_file)) == self.request.recipe
            else:
                named = self._matching_style_name() is not None
            return named and level.generator == GENERATOR_VERSION
        return False

    def _matching_style_name(self) -> str | None:
        for name in (*resources.styles(), *depth_styles(), *resources.plans()):
            with suppress(ThinwallError):  # a plan takes no count of rooms
                if self.with_options(style_recipe(name)) == self.request.recipe:
                    return name
        return None
