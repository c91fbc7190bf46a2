"""The level file: JSON, documented in docs/exports.md."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.values import expect
from thinwall.common.wording import as_text
from thinwall.formats.job import Files, Job
from thinwall.formats.json_fields import parse
from thinwall.formats.level_file.migration import WHAT_OPENS
from thinwall.formats.level_file.reading import BrokenLevel, as_written, parsed
from thinwall.formats.level_file.writing import lines
from thinwall.formats.one_page_dungeon import is_one_page_dungeon
from thinwall.level.editing.salvaging import salvaged
from thinwall.level.level import Level
from thinwall.level.proof.playable import unsound
from thinwall.system.files import AnyPath, decoded, read_bytes, user_path, within_limit

MAX_LEVEL_BYTES = 128 * 1024 * 1024


def files(job: Job) -> Files:
    """Return the level's JSON file, which is checked by reading it back as it is written."""

    def file() -> Iterator[bytes]:
        yield _checked(job.level, f"Cannot write {job.path}: the level", job.progress)

    return {job.path: file()}


def load(path: AnyPath) -> Level:
    """Read a level file, or a One Page Dungeon. One that cannot be played is refused."""
    return titled(parsed(read(path), path), user_path(path))


def titled(level: Level, path: Path) -> Level:
    """Return a level that was drawn by hand and has no title, with its file's name for one."""
    return level if level.title or level.is_generated else replace(level, title=as_text(path.stem))


def load_draft(path: AnyPath) -> Level:
    """Read a level file that need not be playable. Its map must still hold together."""
    level, problems = as_written(read(path), path)
    if problems := problems or unsound(level):
        raise BrokenLevel(path, problems)
    return level


def read(path: AnyPath) -> str:
    """Return the text of the level file at `path`, without parsing it."""
    data = read_bytes(path, "level file", MAX_LEVEL_BYTES)
    try:
        return decoded(data, path, "level file")
    except ThinwallError as error:
        raise ThinwallError(f"{error} {WHAT_OPENS}") from None


def loads_to_mend(text: str, name: object) -> tuple[Level, list[str]]:
    """Parse a level that may break the rules, and return it with the repairs made to edit it."""
    return salvaged(as_written(text, name)[0])


def is_foreign(text: str) -> bool:
    """Tell whether a text that loads was written by another program."""
    return '"rects"' in text and is_one_page_dungeon(parse(text))


def text_of(level: Level) -> bytes:
    """Return the contents of a level's file, whether or not the level can be played."""
    return b"".join(lines(level))


def dumps(level: Level) -> str:
    """Return the text of a level's file. A level that cannot be played is refused."""
    return _checked(expect(level, Level), "The level").decode()


def loads(text: str | bytes) -> Level:
    """Return the level in the text of a level file. One that cannot be played is refused."""
    if not isinstance(text, str | bytes | bytearray):
        raise ThinwallError(f"Expected the text of a level file, not {quoted(text)}.")
    data = as_text(text).encode() if isinstance(text, str) else bytes(text)
    about = "The text", "level file"
    return parsed(decoded(within_limit(data, *about, MAX_LEVEL_BYTES), *about), about[0])


def _checked(level: Level, name: str, progress: Callable[[float], None] = lambda _: None) -> bytes:
    """Return a level's file, once it has been read back. So none is saved that will not open."""
    try:
        data = text_of(level)
    except (TypeError, ValueError) as error:
        raise ThinwallError(f"{name} holds a value that a file cannot: {error}.") from None
    if len(data) > MAX_LEVEL_BYTES:
        raise ThinwallError(f"{name} is over the limit of {MAX_LEVEL_BYTES >> 20} MB.")
    progress(0.3)
    try:
        parsed(data.decode(), name)
    except BrokenLevel as error:
        raise ThinwallError(f"{name} breaks the rules. {error.problems[0]}") from None
    return data
