"""Writing a level in the format that a file's name asks for."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from thinwall.common.errors import Argument, ThinwallError
from thinwall.common.wording import normalised
from thinwall.formats import gif, godot, level_file, png, text, tiled
from thinwall.formats.job import Files, Job
from thinwall.formats.paper import markdown, pdf, svg
from thinwall.formats.tabletop import foundry, uvtt
from thinwall.system.files import write_whole

_MOST_DEPTHS = 50
_MOST_CELLS = 4 * 1024 * 1024


class Format(NamedTuple):
    files: Callable[[Job], Files]
    options: tuple[str, ...] = ()
    holds_many: bool = False
    """Whether several depths go into one file."""
    check_size: Callable[[tuple[int, int], int, Mapping[str, Any]], None] = lambda *_: None
    """Refuses an export that is too large, given its size, its depths and the job's options."""
    printed: bool = True
    """Whether the format is for people to read, and not for a program to go on with."""


_PICTURE = "grid", "cell_size", "view"

FORMATS = {
    ".foundry.json": Format(foundry.files, _PICTURE),
    ".json": Format(level_file.files, printed=False),
    ".txt": Format(text.files),
    ".png": Format(png.files, ("gm", *_PICTURE)),
    ".gif": Format(gif.files, ("cell_size", "view"), printed=False),
    ".pdf": Format(pdf.files, ("gm", "paper", "battle"), True, pdf.check_size),
    ".svg": Format(svg.files, ("gm",), check_size=svg.check_size),
    ".md": Format(markdown.files, ("gm",), holds_many=True),
    ".tmj": Format(tiled.files, ("thick",), printed=False),
    ".tmx": Format(partial(tiled.files, xml=True), ("thick",), printed=False),
    ".tscn": Format(godot.files, printed=False),
    ".uvtt": Format(uvtt.files, _PICTURE),
    ".dd2vtt": Format(uvtt.files, _PICTURE),
}


def extension_of(path: Path) -> str:
    """Return the known format extension that ends the path's name, or raise `ThinwallError`."""
    for extension in FORMATS:
        if normalised("".join(path.suffixes)).endswith(extension):
            return extension
    raise ThinwallError(
        f"Cannot tell the format of {path}: end its name with one of {', '.join(FORMATS)}."
    )


def most_depths(size: tuple[int, int]) -> int:
    """Return how many depths of this size one export may hold."""
    return min(_MOST_DEPTHS, _MOST_CELLS // (size[0] * size[1]))


def check(extension: str, options: Mapping[str, Any], size: tuple[int, int], depths: int) -> None:
    """Refuse options, depths or a size that a format cannot take, before any level is made."""
    for option in fields(Job):
        takers = [name for name, format in FORMATS.items() if option.name in format.options]
        value = options.get(option.name, option.default)
        already_so = extension in (".pdf", ".svg") and (option.name, value) in (
            ("view", "ink"),
            ("grid", True),
        )
        if takers and extension not in takers and value != option.default and not already_so:
            raise ThinwallError(
                Argument(option.name), f" is for {', '.join(takers)}, not for {extension}."
            )
    if not 1 <= depths <= most_depths(size):
        raise ThinwallError(
            "At this size, ", Argument("depths"), f" runs from 1 to {most_depths(size)}."
        )
    FORMATS[extension].check_size(size, depths, options)


def files_of(job: Job, extension: str) -> Files:
    """Return a job's files. Unless the format holds many, depths go to NAME-1, NAME-2, etc."""
    for size in {level.box.size for level in job.levels}:
        check(extension, vars(job), size, len(job.levels))
    format = FORMATS[extension]
    files = Files()
    job = job.printed() if format.printed else job.stored()
    if format.holds_many or not job.below:
        return format.files(job)
    stem, *endings = job.path.name.rsplit(".", extension.count("."))
    for number, level in enumerate(job.levels):
        path = job.path.with_name(".".join([f"{stem}-{number + 1}", *endings]))
        progress = partial(_report_share, job.progress, number, len(job.levels))
        files |= format.files(replace(job, level=level, path=path, below=(), progress=progress))
    return files


def _report_share(report: Callable[[float], None], number: int, count: int, done: float) -> None:
    report((number + done) / count)


def write(job: Job, *, force: bool) -> list[Path]:
    """Write the job's files in the format that its path names, and return their paths."""
    job.progress(0)
    files = files_of(job, extension_of(job.path))
    write_whole(files, force=force)
    return list(files)
