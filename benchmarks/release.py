"""Release 1.0, taken from git's history, to be measured beside this checkout."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT, RELEASE = Path(__file__).parents[1], "189d1ee"


@contextmanager
def checked_out() -> Iterator[Path]:
    with TemporaryDirectory() as name:
        archive = Path(name, "release.tar")
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, name)
        yield Path(name)


def importing(checkout: Path) -> dict[str, str]:
    """The environment for a process that is to import that checkout's package."""
    return os.environ | {"PYTHONPATH": str(checkout / "game")}
