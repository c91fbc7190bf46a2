"""Everything a game master or a developer might want, in one new folder."""

import re
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count
from pathlib import Path

from thinwall.cavern.level import Level
from thinwall.files import write_whole, writing
from thinwall.formats.export import files_of
from thinwall.formats.job import Files, Job
from thinwall.stopping import undoing, uninterrupted


def file_name_for(level: Level) -> str:
    """Only letters, digits and hyphens: a seed is any text, and Foundry cuts a name at a dot."""
    words = re.findall(r"\w+", f"{level.style[:16]} {level.seed[:32]}")
    return "-".join(["thinwall", *words])


def write_bundle(level: Level, parent: Path) -> Path:
    """Write the level file, both pictures, the Tiled map and the tabletop file into a folder."""
    with ExitStack() as tidy:
        with uninterrupted():
            folder = _new_folder(parent, file_name_for(level))
            tidy.enter_context(undoing(partial(_remove_if_empty, folder)))
        _write_into(folder, level)
    return folder


def _write_into(folder: Path, level: Level) -> None:
    name = file_name_for(level)
    files: Files = {}
    for ending in (".json", "-players.png", "-gm.png", ".tmj", ".uvtt"):
        job = Job(level, folder / f"{name}{ending}", steps=(), gm=ending == "-gm.png")
        files |= files_of(job, job.path.suffix)
    write_whole(files, force=False)


def _new_folder(parent: Path, name: str) -> Path:
    with writing(parent):
        parent.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            folder = parent / (name if number == 1 else f"{name}-{number}")
            with suppress(FileExistsError):
                folder.mkdir()
                break
    return folder


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
