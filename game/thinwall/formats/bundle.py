"""Everything a game master or a developer might want, in one new folder."""

import re
from contextlib import ExitStack, suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path

from thinwall.cavern.level import Level
from thinwall.formats.export import files_of
from thinwall.formats.job import Files, Job
from thinwall.system.files import write_whole, writing
from thinwall.system.stopping import undoing, uninterrupted

_DEVICES = r"con|prn|aux|nul|(com|lpt)\d"  # names that Windows keeps for itself


def safe_name(text: str) -> str:
    """Only letters, digits and hyphens: a seed is any text, and Foundry cuts a name at a dot."""
    name = "-".join(re.findall(r"\w+", text[:60]))
    return f"{name}-1" if re.fullmatch(_DEVICES, name, re.IGNORECASE) else name


def file_name_for(level: Level) -> str:
    return safe_name(f"thinwall {level.style[:16]} {level.seed[:32]}")


def write_bundle(level: Level, parent: Path) -> Path:
    """Write the level file, both pictures, the Tiled map and the tabletop file into a folder."""
    with ExitStack() as tidy:
        with uninterrupted():
            folder = _new_folder(parent, file_name_for(level))
            tidy.enter_context(undoing(partial(_remove_if_empty, folder)))
        _write_into(folder, level)
    return folder


def _write_into(folder: Path, level: Level) -> None:
    # With the seed, a player could make the game master's map. So their files are named by the
    # time, which also keeps Foundry from storing one level's picture over another's.
    name, for_players = file_name_for(level), f"map-{datetime.now():%Y%m%d-%H%M%S}"
    files: Files = {}
    for file in (
        *(f"{name}{ending}" for ending in (".json", "-gm.png", ".tmj")),
        *(f"{for_players}{ending}" for ending in ("-players.png", ".uvtt")),
    ):
        job = Job(level, folder / file, steps=(), gm=file.endswith("-gm.png"))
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
