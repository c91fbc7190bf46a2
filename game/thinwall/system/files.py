"""Reading and writing users' files: within a limit, whole or not at all."""

import json
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, count, filterfalse, islice
from pathlib import Path

from thinwall.common.errors import Argument, MachineError, ThinwallError, Unreadable, quoted
from thinwall.system.stopping import undoing, uninterrupted

AnyPath = str | os.PathLike[str]

_CHUNK = 1 << 16
_HELD_OPEN = 5, 32, 33  # Windows' numbers for the errors that another program's hold gives
_PAUSES = 0.01, 0.05, 0.1, 0.25, 0.5, 1, 1  # seconds


def user_path(path: AnyPath) -> Path:
    """Return a user's path with a leading ~/ expanded. "~draft.json" stays a plain name."""
    try:
        given = Path(os.fsdecode(path))
        if b"\0" in os.fsencode(given):
            raise ValueError
    except (TypeError, ValueError):
        raise ThinwallError(f"{quoted(path)} is not the path of a file.") from None
    return given.expanduser() if given.parts[:1] == ("~",) else given


def read_bytes(path: AnyPath, kind: str, limit: int) -> bytes:
    """Read a file, refusing one of more than `limit` bytes. `kind` names it in messages."""
    try:
        with user_path(path).open("rb") as file:
            data = b"".join(islice(iter(partial(file.read, _CHUNK), b""), limit // _CHUNK + 1))
    except OSError as error:
        kind_of_error = ThinwallError if isinstance(error, FileNotFoundError) else Unreadable
        raise kind_of_error(f"Cannot read {path}: {error.strerror}.") from None
    return within_limit(data, path, kind, limit)


def within_limit(data: bytes, name: object, kind: str, limit: int) -> bytes:
    """Return `data`, or raise `ThinwallError` if it is over `limit` bytes."""
    if len(data) > limit:
        most = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise ThinwallError(
            f"{name} is over the limit of {most} for a {kind}. Check that it is the file you meant."
        )
    return data


def read_text(path: AnyPath, kind: str, limit: int) -> str:
    return decoded(read_bytes(path, kind, limit), path, kind)


def decoded(data: bytes, name: object, kind: str) -> str:
    """Return the bytes as text, in UTF-8, -16 or -32 as detected, or raise `ThinwallError`."""
    try:
        return data.decode(json.detect_encoding(data))  # it goes by the BOM
    except UnicodeDecodeError:
        raise ThinwallError(f"{name} is not UTF-8 text. Save a {kind} as UTF-8.") from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` within the block into a one-line `ThinwallError`."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        raise ThinwallError(f"Cannot write {path}: there is no folder {path.parent}.") from None
    except BrokenPipeError:
        raise  # the reader has seen enough, as `head` does, and click exits quietly
    except OSError as error:
        raise MachineError(f"Cannot write {path}: {error.strerror}.") from None


def _exists_error(path: Path) -> ThinwallError:
    return ThinwallError(
        f"{path} exists. Choose another name, or use ", Argument("force", True), "."
    )


def write_whole(files: Mapping[Path, Iterable[bytes]], *, force: bool) -> None:
    """Write all the files or none. Each is finished under another name, then moved into place.

    With `force`, a link is written through, and a file keeps its mode and its owner.
    """
    for path in files:
        with writing(path):
            if path.exists() and not path.is_file():
                raise ThinwallError(f"Cannot write {path}: it is a folder or a device.")
            if os.path.lexists(path) and not force:
                raise _exists_error(path)
    targets = {path: Path(os.path.realpath(path)) for path in files}
    drafts = {
        path: targets[path].parent / f".thinwall-{os.urandom(8).hex()}.part" for path in files
    }
    claimed: list[Path] = []

    def remove_leftovers() -> None:
        for leftover in (*drafts.values(), *claimed):
            with suppress(OSError):
                leftover.unlink()

    with undoing(remove_leftovers):
        for path, chunks in files.items():
            with writing(path):
                _write_temporary_file(drafts[path], chunks, like=targets[path])
        with uninterrupted():
            # Creating a file fails if it exists, on every file system. So of two writers, one wins.
            if not force:
                for path in files:
                    with writing(path):
                        try:
                            path.touch(exist_ok=False)
                        except FileExistsError:
                            raise _exists_error(path) from None
                    claimed.append(path)
            for path, draft in drafts.items():
                with writing(path):
                    _move_into_place(draft, targets[path])
            claimed.clear()


def replace_durably(path: Path, data: bytes | bytearray) -> None:
    """Replace one of the game's own files, so that a power cut leaves it whole, old or new.

    Any thread may call this.
    """
    draft = path.with_name(f".{path.name}-{os.getpid()}.part")
    try:
        draft.unlink(missing_ok=True)
        _write_temporary_file(draft, [bytes(data)], like=path)
        _move_into_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    if sys.platform != "win32":  # where a folder cannot be opened
        folder = os.open(path.parent, os.O_RDONLY)
        with suppress(OSError):  # some file systems cannot do it for a folder
            os.fsync(folder)
        os.close(folder)


def set_aside(path: Path, folder: Path) -> Path:
    """Move a damaged file or folder into `folder` if possible, and return where it is now."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        return path.rename(next(unused_paths(folder / path.name)))
    return path


def unused_paths(path: Path) -> Iterator[Path]:
    """Yield `path`, then the same with -2, -3 and so on in its name, skipping any that exist."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return filterfalse(os.path.lexists, chain([path], numbered))


def _move_into_place(draft: Path, path: Path) -> None:
    """Rename a file, and retry: on Windows a virus scanner or OneDrive may hold it briefly."""
    for pause in _PAUSES:
        try:
            draft.replace(path)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _HELD_OPEN:
                raise
            time.sleep(pause)
    draft.replace(path)


def _write_temporary_file(draft: Path, chunks: Iterable[bytes], like: Path) -> None:
    """Write and sync a new file, with the owner and mode of `like` where that can be done."""
    old = like.stat() if like.exists() else None
    draft.touch(0o600 if old else 0o666, exist_ok=False)
    with draft.open("wb") as file:
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())
    if old and sys.platform != "win32":
        # Only root may give a file away, and some file systems have no modes.
        for owner in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(PermissionError):
                os.chown(draft, *owner)
        with suppress(PermissionError):
            shutil.copymode(like, draft)
