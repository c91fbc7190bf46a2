"""The names that `import thinwall` gives, and the ways of writing and picturing a level.

What draws is imported when it is first used, so that a program which only makes levels starts soon.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, SupportsFloat, TypeVar

from thinwall.art.units import SPELLINGS
from thinwall.common.errors import ThinwallError as ThinwallError
from thinwall.common.errors import quoted, unknown
from thinwall.common.values import as_int, expect, require_bool
from thinwall.common.wording import normalised
from thinwall.formats import level_file
from thinwall.formats.job import ALL_VIEWS, AnyView, Job
from thinwall.formats.level_file import load as load
from thinwall.formats.level_file import loads as loads
from thinwall.generation.asking import build_steps as build_steps
from thinwall.generation.asking import generate as generate
from thinwall.generation.depths import depths_from
from thinwall.generation.origin import request_of, steps_that_built
from thinwall.generation.recipes.vault import Vault as Vault
from thinwall.generation.rerolling import reroll as reroll
from thinwall.generation.shapes import Site as Site
from thinwall.generation.stories import tell as tell
from thinwall.generation.stories import told_for
from thinwall.geometry.grid import Cell as Cell
from thinwall.geometry.grid import Edge as Edge
from thinwall.level.editing import draft
from thinwall.level.editing.draft import Draft as Draft
from thinwall.level.editing.steps import Step as Step
from thinwall.level.level import Level as Level
from thinwall.level.model.doorway import Doorway as Doorway
from thinwall.level.model.passage import Passage as Passage
from thinwall.level.model.room import Room as Room
from thinwall.level.model.story import Line as Line
from thinwall.level.model.story import Story as Story
from thinwall.level.model.things import Thing as Thing
from thinwall.level.proof import verify as proof
from thinwall.level.proof.problem import Problem as Problem
from thinwall.level.rules.flows import Flow as Flow
from thinwall.level.rules.links import Link as Link
from thinwall.level.rules.outlines import Outline as Outline
from thinwall.level.rules.tile_grid import Tiles as Tiles
from thinwall.system.files import AnyPath, user_path, write_whole
from thinwall.system.resources import styles as styles

if TYPE_CHECKING:
    from PIL.Image import Image

Word = TypeVar("Word", bound=str)

_THUMBNAIL, _LEAST_FOR_LABELS = 900, 10  # pixels: a side, and a cell


def verify(level: Level) -> list[str]:
    """Return a sentence for each way in which `level` breaks the rules. Empty if none."""
    return list(map(str, proof.verify(expect(level, Level))))


def edit(level_or_path: Level | AnyPath, undo: bool = True) -> Draft:
    """Return a draft of a level, or of a level file even if that cannot be played.

    A draft with no `undo` does not grow, however long it is edited.
    """
    if isinstance(level_or_path, str | PathLike):
        return draft.edit(level_file.load_draft(level_or_path), require_bool("undo", undo))
    return draft.edit(expect(level_or_path, Level), require_bool("undo", undo))


def dumps(level: Level | Draft) -> str:
    """Return the text of a level file. A draft is written even if it cannot be played."""
    if isinstance(level, Draft):
        return level_file.text_of(level.level).decode()
    return level_file.dumps(level)


def save(level: Level | Draft, path: AnyPath, *, force: bool = False) -> None:
    """Write a level file, whatever `path` ends in. Only `force` replaces one that exists.

    A draft is written even if it cannot be played. `edit` opens it again.
    """
    file, force = user_path(path), require_bool("force", force)
    if isinstance(level, Draft):
        write_whole({file: [level_file.text_of(level.level)]}, force=force)
    else:
        write_whole(level_file.files(Job(expect(level, Level), file)), force=force)


def export(
    level: Level,
    path: AnyPath,
    *,
    force: bool = False,
    gm: bool = False,
    grid: bool = False,
    cell_size: SupportsFloat | None = None,
    view: AnyView = "painted",
    thick: bool = False,
    paper: str = "a4",
    battle: bool = False,
    units: str = "feet",
    bare: bool = False,
    party: str | None = None,
    foes: str | None = None,
    depths: SupportsFloat | Iterable[Level] | None = None,
    steps: Iterable[Step] | None = None,
) -> list[Path]:
    """Write `level` as `thinwall export` does, and return the paths written.

    `depths` is how many levels to write, from this one down; or the levels themselves.
    A .gif needs the `steps` that built the level, if it has shapes or stages of your own.
    """
    from thinwall.art.ink.spread import PAPERS
    from thinwall.formats.export import check, extension_of, write

    job = replace(
        _job_of(level, path, gm, grid, cell_size, view, units, bare),
        history=lambda it: _checked_build_steps(it, steps if it == job.level else None),
        thick=require_bool("thick", thick),
        paper=_require_choice("paper", paper, PAPERS),
        battle=require_bool("battle", battle),
    )
    force = require_bool("force", force)
    if job.bare and (party or foes):
        raise ThinwallError("A bare export has no story, so leave out party and foes.")
    below: list[Level] = []
    if isinstance(depths, Iterable) and as_int(depths) is None and not isinstance(depths, str):
        below = [expect(deeper, Level) for deeper in depths]
        below = below[1:] if below[:1] == [level] else below
    elif depths is not None:
        count = _require_whole("depths", depths)
        check(extension_of(job.path), vars(job), (level.width, level.height), count)
        if count > 1 and (left_out := request_of(level).left_out):
            raise ThinwallError(
                f"Further depths would be made without {' and '.join(left_out)}. "
                "Generate them yourself, and pass the list as depths."
            )
        level, *below = depths_from(level, count)
    level, *below = (told_for(it, party, foes) for it in (level, *below))
    ends_here = depths is not None and not below
    return write(replace(job, level=level, below=tuple(below), ends_here=ends_here), force=force)


def picture(
    level: Level,
    *,
    gm: bool = False,
    grid: bool = False,
    cell_size: SupportsFloat | None = None,
    view: AnyView = "painted",
    units: str = "feet",
    bare: bool = False,
) -> "Image":
    """Return the picture that a .png of `level` would hold, as a Pillow image."""
    from thinwall.formats.png import image_of

    return image_of(_job_of(level, "picture.png", gm, grid, cell_size, view, units, bare).stored())


def thumbnail(level: Level) -> bytes:
    """Return a small PNG of the game master's map."""
    from thinwall.art.paint import paint
    from thinwall.art.scene import Scene

    size = max(1, min(24, _THUMBNAIL // max(level.width, level.height)))
    file = BytesIO()
    if size < _LEAST_FOR_LABELS:
        paint(Scene(level), level.box, size).save(file, "PNG")
    else:
        picture(level, gm=True, cell_size=size).save(file, "PNG")
    return file.getvalue()


Level._repr_png_ = thumbnail


def _job_of(
    level: Level,
    path: AnyPath,
    gm: bool,
    grid: bool,
    cell_size: SupportsFloat | None,
    view: str,
    units: str,
    bare: bool,
) -> Job:
    return Job(
        expect(level, Level),
        user_path(path),
        gm=require_bool("gm", gm),
        grid=require_bool("grid", grid),
        cell_size=None if cell_size is None else _require_whole("cell_size", cell_size),
        view=_require_choice("view", view, ALL_VIEWS),
        units=SPELLINGS[_require_choice("units", units, SPELLINGS)],
        bare=require_bool("bare", bare),
    )


def _require_whole(name: str, value: object) -> int:
    if (number := as_int(value)) is None:
        raise ThinwallError(f"{name} is a whole number, not {quoted(value)}.")
    return number


def _require_choice(kind: str, name: str, choices: Iterable[Word]) -> Word:
    for choice in choices:
        if isinstance(name, str) and normalised(name) == choice:
            return choice
    raise unknown(kind, name, choices)


def _checked_build_steps(level: Level, steps: Iterable[Step] | None) -> Iterator[Step]:
    steps = steps_that_built(level) if steps is None else steps
    listed = [expect(step, Step) for step in expect(steps, Iterable)]  # type: ignore[type-abstract]
    if not listed or listed[-1].level != level:
        raise ThinwallError("These steps do not build this level. Pass all of `build_steps(...)`.")
    yield from listed
