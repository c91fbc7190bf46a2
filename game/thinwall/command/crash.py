"""Crash handling: an unexpected error is logged, and one line says where the log is."""

import platform
import sys
import traceback
from datetime import datetime

from platformdirs import user_log_path

from thinwall.play.source import Source
from thinwall.version import GENERATOR_VERSION, VERSION

_working_on: list[Source] = []


def note(source: Source) -> None:
    """Remember which level is being made or played, to name it in a crash log."""
    _working_on[:] = [source]


def report(error: BaseException) -> str:
    """Write a crash log, and return the line that tells the user where it is."""
    lines = [
        f"Thinwall {VERSION}, generator {GENERATOR_VERSION}",
        f"Python {platform.python_version()} on {platform.platform()}",
        f"Arguments: {sys.argv[1:]}",
        *(
            f"Seed: {source.request.seed!r}\nReopen with: {source.command()}"
            for source in _working_on
        ),
        "".join(traceback.format_exception(error)),
    ]
    path = (
        user_log_path("thinwall", appauthor=False) / f"crash-{datetime.now():%Y%m%d-%H%M%S-%f}.log"
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines), "utf-8", "backslashreplace")
    except OSError as failure:
        return f"Unexpected error: {error!r}. Its log could not be written: {failure}."
    return f"Unexpected error: {error!r}. Please report it with the log: {path}"
