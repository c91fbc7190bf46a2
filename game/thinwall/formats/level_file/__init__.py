"""The level file: JSON, documented in docs/exports.md."""

from collections.abc import Iterator

from thinwall.cavern.level import Level
from thinwall.common.errors import ThinwallError
from thinwall.formats.job import Files, Job
from thinwall.formats.level_file.reading import BrokenLevel, parsed
from thinwall.formats.level_file.writing import lines
from thinwall.system.files import AnyPath, read_text

MAX_LEVEL_BYTES = 128 * 1024 * 1024


def files(job: Job) -> Files:
    return {job.path: _checked_text(job)}


def load(path: AnyPath) -> Level:
    """Read a level file. One that cannot be played is refused."""
    return parsed(read_text(path, "level file", MAX_LEVEL_BYTES), path)


def _checked_text(job: Job) -> Iterator[bytes]:
    """The file is read back before it is written, so that none is saved that would not open."""
    name = f"Cannot write {job.path}: the level"
    try:
        data = b"".join(lines(job.level))
    except (TypeError, ValueError) as error:
        raise ThinwallError(f"{name} holds a value that a file cannot: {error}.") from None
    if len(data) > MAX_LEVEL_BYTES:
        raise ThinwallError(f"{name} is over the limit of {MAX_LEVEL_BYTES >> 20} MB.")
    try:
        parsed(data.decode(), name)
    except BrokenLevel as error:
        raise ThinwallError(f"{name} breaks the rules. {error.problems[0]}") from None
    yield data
