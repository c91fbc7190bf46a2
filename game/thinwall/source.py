"""Where a level comes from, and how to get it, or one like it, again."""

import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from thinwall.cavern.level import Level
from thinwall.cavern.steps import Step
from thinwall.common.errors import ThinwallError
from thinwall.formats.level_file import load
from thinwall.generation.inputs import DEFAULT_SIZE, Size, clean_seed, clean_size, fresh_seed
from thinwall.generation.pipeline import build_steps, choose_recipe, finished
from thinwall.generation.recipe import Recipe, style_recipe
from thinwall.system import resources


@dataclass(frozen=True)
class Source:
    seed: str
    recipe: Recipe
    size: Size
    recipe_file: Path | None = None
    stored: tuple[Path, Level] | None = None
    """A level file and what it held. The other fields then describe levels like it."""

    @classmethod
    def chosen(
        cls,
        seed: str | None,
        style: str | None,
        recipe: Path | None,
        size: str | None,
        level: Path | None = None,
    ) -> "Source":
        """From the command line's options."""
        if level is None:
            return cls(
                fresh_seed() if seed is None else clean_seed(seed),
                choose_recipe(style, recipe),
                DEFAULT_SIZE if size is None else clean_size(size),
                recipe and recipe.absolute(),
            )
        if (seed, style, recipe, size) != (None,) * 4:
            raise ThinwallError(
                "--level is a finished level: leave out --seed, --style, --recipe and --size."
            )
        stored = load(level)
        return replace(cls.like(stored), stored=(level.absolute(), stored))

    @classmethod
    def like(cls, level: Level) -> "Source":
        names = (level.style, level.theme, resources.DEFAULT_STYLE)
        style = next(name for name in names if name in resources.styles())
        return cls(clean_seed(level.seed), style_recipe(style), (level.width, level.height))

    def steps(self) -> Iterator[Step]:
        """Steps that end in the level. For a stored level there is only the last."""
        if self.stored:
            return iter([Step("Read the level file", progress=1, level=self.stored[1])])
        return build_steps(self.seed, size=self.size, recipe=self.recipe)

    def level(self) -> Level:
        return finished(self.steps())

    def history(self, level: Level) -> Iterator[Step]:
        """The steps that built `level`, found by building it again."""
        for step in replace(self, stored=None).steps():
            if step.level and step.level != level:
                raise ThinwallError(
                    "This level's seed and style do not rebuild it, so its building cannot be "
                    "shown. Use the --seed and --recipe that made it."
                )
            yield step

    # Levels like this one

    def fresh(self) -> "Source":
        return replace(self, seed=fresh_seed(), stored=None)

    @property
    def depth(self) -> int:
        return self._surface_and_depth()[1]

    def deeper(self) -> "Source":
        """Below "moss" lies "moss@2", and below that "moss@3"."""
        surface, depth = self._surface_and_depth()
        return replace(self, seed=f"{surface}@{depth + 1}", stored=None)

    def next_style(self) -> "Source":
        """The same seed in the next shipped style."""
        later = (name for name in resources.styles() if name > self.recipe.name)
        style = next(later, None) if self.recipe_file is None else None
        return Source(self.seed, style_recipe(style or resources.styles()[0]), self.size)

    def _surface_and_depth(self) -> tuple[str, int]:
        match = re.fullmatch(r"(.*)@([2-9]|[1-9][0-9]{1,5})", self.seed, re.DOTALL)
        return (match[1], int(match[2])) if match else (self.seed, 1)

    # Getting it again

    def command(self, verb: str = "play") -> str:
        """A command for this level, quoted for a POSIX shell, or on Windows for PowerShell."""
        if self.stored:
            options = ["--level", str(self.stored[0])]
        else:
            how = (
                ("--recipe", self.recipe_file)
                if self.recipe_file
                else ("--style", self.recipe.name)
            )
            size = "{}x{}".format(*self.size)
            options = [f"--seed={self.seed}", *map(str, how), "--size", size]
        words = [*_program(), verb, *options]
        if sys.platform == "win32":
            # PowerShell takes curly quotes for straight ones. Doubling escapes either kind.
            return "& " + " ".join(
                "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'" for word in words
            )
        # A clipboard holds only text, so a byte of a file's name that is not text is spelled out.
        return re.sub(
            "[\udc80-\udcff]",
            lambda byte: f"""'"$(printf '\\{ord(byte[0]) & 255:o}')"'""",
            shlex.join(words),
        )


def _program() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable]
    return ["thinwall"] if shutil.which("thinwall") else [sys.executable, "-m", "thinwall"]
