"""Writing a level in the format that a file's name asks for."""

from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import plain
from thinwall.formats import gif, level_file, png, tabletop, text, tiled
from thinwall.formats.job import Files, Job
from thinwall.system.files import write_whole


class Format(NamedTuple):
    files: Callable[[Job], Files]
    options: tuple[str, ...] = ()


_TABLETOP = Format(tabletop.files, ("grid", "cell_size", "view"))

FORMATS = {
    ".json": Format(level_file.files),
    ".txt": Format(text.files),
    ".png": Format(png.files, ("gm", "grid", "cell_size", "view")),
    ".gif": Format(gif.files, ("cell_size", "view")),
    ".tmj": Format(tiled.files, ("thick",)),
    ".uvtt": _TABLETOP,
    ".dd2vtt": _TABLETOP,
}


def extension_of(path: Path) -> str:
    extension = plain(path.suffix)
    if extension not in FORMATS:
        raise ThinwallError(
            f"Cannot tell the format of {path}: end its name with one of {', '.join(FORMATS)}."
        )
    return extension


def files_of(job: Job, extension: str) -> Files:
    for option in fields(job):
        takers = [name for name, format in FORMATS.items() if option.name in format.options]
        if takers and extension not in takers and getattr(job, option.name) != option.default:
            flag = "--" + option.name.replace("_", "-")
            raise ThinwallError(f"{flag} is for {', '.join(takers)}, not for {extension}.")
    return FORMATS[extension].files(job)


def write(job: Job, *, force: bool) -> list[Path]:
    files = files_of(job, extension_of(job.path))
    write_whole(files, force=force)
    return list(files)
