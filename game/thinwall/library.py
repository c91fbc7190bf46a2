"""The names that `import thinwall` gives, and the two ways of writing a level."""

from collections.abc import Iterable
from pathlib import Path

from thinwall.art.paint import View
from thinwall.cavern.grid import Cell as Cell
from thinwall.cavern.grid import Edge as Edge
from thinwall.cavern.level import Level as Level
from thinwall.cavern.room import Passage as Passage
from thinwall.cavern.room import Room as Room
from thinwall.cavern.steps import Step as Step
from thinwall.cavern.verify import verify as verify
from thinwall.errors import ThinwallError as ThinwallError
from thinwall.files import AnyPath, user_path, write_whole
from thinwall.formats import level_file
from thinwall.formats.job import Job
from thinwall.formats.level_file import load as load
from thinwall.generation.pipeline import build_steps as build_steps
from thinwall.generation.pipeline import generate as generate
from thinwall.generation.shapes import Site as Site
from thinwall.source import Source


def save(level: Level, path: AnyPath, *, force: bool = False) -> None:
    """Write a level file, whatever `path` ends in. Only `force` replaces one that exists."""
    write_whole(level_file.files(Job(level, user_path(path), ())), force=force)


def export(
    level: Level,
    path: AnyPath,
    *,
    force: bool = False,
    gm: bool = False,
    grid: bool = False,
    cell_size: int | None = None,
    view: View = "painted",
    thick: bool = False,
    steps: Iterable[Step] | None = None,
) -> list[Path]:
    """Write `level` as `thinwall export` does, and return the paths written.

    A .gif needs the `steps` that built the level, unless it is in a shipped style.
    """
    from thinwall.formats.export import write  # late, so that the game starts sooner

    history = Source.like(level).history(level) if steps is None else steps
    job = Job(level, user_path(path), history, gm, grid, cell_size, view, thick)
    return write(job, force=force)
