"""An export job: the levels and options that a format is given, and the files that it returns."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from thinwall.art.units import FEET, Units
from thinwall.art.views import VIEWS, View
from thinwall.common.errors import Argument, ThinwallError, quoted
from thinwall.level.editing.steps import Step
from thinwall.level.level import Level

# The bytes of each file to write. They are made lazily, once it is known that they can be written.
Files = dict[Path, Iterable[bytes]]

MAX_CELL_SIZE = 256

AnyView = View | Literal["ink"]
ALL_VIEWS: tuple[AnyView, ...] = (*VIEWS, "ink")
Purpose = Literal["all", "paper", "tabletop", "engine"]
"""What a folder of exports is for."""


@dataclass(frozen=True)
class Job:
    level: Level
    path: Path
    history: Callable[[Level], Iterable[Step]] = lambda level: ()
    """Gives the steps that built a level. Only a .gif asks."""
    gm: bool = False
    grid: bool = False
    cell_size: int | None = None
    view: AnyView = "painted"
    thick: bool = False
    paper: str = "a4"
    battle: bool = False
    units: Units = FEET
    bare: bool = False
    """Whether the story is left out."""
    below: tuple[Level, ...] = ()
    ends_here: bool = False
    """Whether just one depth was asked for, so that the level is the last."""
    progress: Callable[[float], None] = lambda done: None
    """Called with the share of the work that is done, from 0 to 1."""

    @property
    def levels(self) -> tuple[Level, ...]:
        return self.level, *self.below

    def stored(self) -> "Job":
        """Return the job with its levels as a file should hold them: with no story if `bare`."""
        return self._with_levels([it.with_story(None) for it in self.levels]) if self.bare else self

    def printed(self) -> "Job":
        """Return the job with its levels adjusted for formats that people read.

        The last of the depths that were asked for has no stairs to nowhere. A story that runs
        through several begins on the first of them, and ends on the last.
        """
        levels = list(self.stored().levels)
        if not (self.below or self.ends_here):
            return self._with_levels(levels)
        stories = [it.kept_story.story if it.kept_story else None for it in levels]
        seeds = [None, *(story and story.seed for story in stories), None]
        for place, story in enumerate(stories):
            if story:
                first, last = (seeds[place + side] != story.seed for side in (0, 2))
                levels[place] = levels[place].with_story(story.on_depth(first, last))
        return self._with_levels([*levels[:-1], replace(levels[-1], deepest=True)])

    def _with_levels(self, levels: Sequence[Level]) -> "Job":
        return replace(self, level=levels[0], below=tuple(levels[1:]))

    def fit_cell_size(
        self, choices: Sequence[int], comfortable: int, limit: int, cells: int = 0
    ) -> int:
        """Return the cell size asked for, or the first choice that fits `comfortable` pixels."""
        cells = cells or max(self.level.width, self.level.height)
        if self.cell_size is None:
            return next((size for size in choices if size * cells <= comfortable), choices[-1])
        most = min(MAX_CELL_SIZE, limit // cells)
        if not 1 <= self.cell_size <= most:
            raise ThinwallError(
                "Use a ",
                Argument("cell_size"),
                f" from 1 to {most} for this level, not {quoted(self.cell_size)}: "
                f"a cell has at most {MAX_CELL_SIZE} pixels, and this picture {limit} a side.",
            )
        return self.cell_size
