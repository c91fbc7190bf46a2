"""The names that `import thinwall` gives, and the two ways of writing a level."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import SupportsFloat

from thinwall.art.paint import VIEWS, View
from thinwall.cavern.level import Level as Level
from thinwall.cavern.passage import Passage as Passage
from thinwall.cavern.room import Room as Room
from thinwall.cavern.steps import Step as Step
from thinwall.cavern.things import Thing as Thing
from thinwall.cavern.verify import verify as verify
from thinwall.common.errors import ThinwallError as ThinwallError
from thinwall.common.errors import quoted, unknown
from thinwall.common.values import expect, switch, whole
from thinwall.common.wording import plain
from thinwall.formats import level_file
from thinwall.formats.job import Job
from thinwall.formats.level_file import load as load
from thinwall.generation.history import history
from thinwall.generation.pipeline import build_steps as build_steps
from thinwall.generation.pipeline import generate as generate
from thinwall.generation.shapes import Site as Site
from thinwall.generation.vault import Vault as Vault
from thinwall.geometry.grid import Cell as Cell
from thinwall.geometry.grid import Edge as Edge
from thinwall.system.files import AnyPath, user_path, write_whole


def save(level: Level, path: AnyPath, *, force: bool = False) -> None:
    """Write a level file, whatever `path` ends in. Only `force` replaces one that exists."""
    write_whole(
        level_file.files(Job(expect(level, Level), user_path(path), ())),
        force=switch("force", force),
    )


def export(
    level: Level,
    path: AnyPath,
    *,
    force: bool = False,
    gm: bool = False,
    grid: bool = False,
    cell_size: SupportsFloat | None = None,
    view: View = "painted",
    thick: bool = False,
    steps: Iterable[Step] | None = None,
) -> list[Path]:
    """Write `level` as `thinwall export` does, and return the paths written.

    A .gif needs the `steps` that built the level, if it has shapes of your own.
    """
    from thinwall.formats.export import write  # late, so that the game starts sooner

    expect(level, Level)
    job = Job(
        level,
        user_path(path),
        _steps_of(level, steps),
        switch("gm", gm),
        switch("grid", grid),
        _pixels(cell_size),
        _view(view),
        switch("thick", thick),
    )
    return write(job, force=switch("force", force))


def _pixels(cell_size: SupportsFloat | None) -> int | None:
    if (pixels := whole(cell_size)) is None and cell_size is not None:
        raise ThinwallError(f"cell_size is a whole number of pixels, not {quoted(cell_size)}.")
    return pixels


def _view(name: str) -> View:
    for view in VIEWS:
        if isinstance(name, str) and plain(name) == view:
            return view
    raise unknown("view", name, VIEWS)


def _steps_of(level: Level, steps: Iterable[Step] | None) -> Iterator[Step]:
    steps = history(level) if steps is None else steps
    listed = [expect(step, Step) for step in expect(steps, Iterable)]  # type: ignore[type-abstract]
    if not listed or listed[-1].level != level:
        raise ThinwallError("These steps do not build this level. Pass all of `build_steps(...)`.")
    yield from listed
