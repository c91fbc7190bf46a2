"""The level file: JSON, documented in docs/exports.md."""

from collections.abc import Callable, Iterator

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.values import expect
from thinwall.common.wording import as_text
from thinwall.formats.job import Files, Job
from thinwall.formats.level_file.reading import BrokenLevel, parsed
from thinwall.formats.level_file.writing import lines
from thinwall.level.level import Level
from thinwall.system.files import AnyPath, decoded, read_text, within_limit

MAX_LEVEL_BYTES = 128 * 1024 * 1024


def files(job: Job) -> Files:
    def file() -> Iterator[bytes]:
        yield _checked(job.level, f"Cannot write {job.path}: the level", job.progress)

    return {job.path: file()}


def load(path: AnyPath) -> Level:
    """Read a level file. One that cannot be played is refused."""
    return parsed(read_text(path, "level file", MAX_LEVEL_BYTES), path)


def dumps(level: Level) -> str:
    """The text of a level file."""
    return _checked(expect(level, Level), "The level").decode()


def loads(text: str | bytes) -> Level:
    """A level from the text of a level file."""
    if not isinstance(text, str | bytes | bytearray):
        raise ThinwallError(f"Expected the text of a level file, not {quoted(text)}.")
    data = as_text(text).encode() if isinstance(text, str) else bytes(text)
    about = "The text", "level file"
    return parsed(decoded(within_limit(data, *about, MAX_LEVEL_BYTES), *about), about[0])


def _checked(level: Level, name: str, progress: Callable[[float], None] = lambda _: None) -> bytes:
    """The file is read back before it is written, so that none is saved that would not open."""
    try:
        data = b"".join(lines(level))
    except (TypeError, ValueError) as error:
        raise ThinwallError(f"{name} holds a value that a file cannot: {error}.") from None
    if len(data) > MAX_LEVEL_BYTES:
        raise ThinwallError(f"{name} is over the limit of {MAX_LEVEL_BYTES >> 20} MB.")
    progress(0.3)
    try:
        parsed(data.decode(), name, by_hand=False)
    except BrokenLevel as error:
        raise ThinwallError(f"{name} breaks the rules. {error.problems[0]}") from None
    return data
