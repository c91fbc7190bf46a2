"""Everything a game master or a developer might want, in one new folder."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from thinwall.cavern.level import Level
from thinwall.files import write_whole, writing
from thinwall.formats.export import files_of
from thinwall.formats.job import Files, Job


def file_name_for(level: Level) -> str:
    """Only letters, digits and hyphens: a seed is any text, and Foundry cuts a name at a dot."""
    words = re.findall(r"\w+", f"{level.style[:16]} {level.seed[:32]}")
    return "-".join(["thinwall", *words])


def write_bundle(level: Level, parent: Path) -> Path:
    """Write the level file, both pictures, the Tiled map and the tabletop file into a folder."""
    name = file_name_for(level)
    folder = _new_folder(parent, name)
    files: Files = {}
    for ending in (".json", "-players.png", "-gm.png", ".tmj", ".uvtt"):
        job = Job(level, folder / f"{name}{ending}", steps=(), gm=ending == "-gm.png")
        files |= files_of(job, job.path.suffix)
    try:
        write_whole(files, force=False)
    finally:
        with suppress(OSError):
            folder.rmdir()  # succeeds only if nothing was written
    return folder


def _new_folder(parent: Path, name: str) -> Path:
    with writing(parent):
        parent.mkdir(parents=True, exist_ok=True)
        numbered = (parent / (name if n == 1 else f"{name}-{n}") for n in count(1))
        folder = next(path for path in numbered if not path.exists())
        folder.mkdir()
    return folder
