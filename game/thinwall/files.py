"""Reading and writing users' files: within a limit, whole or not at all."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from thinwall.errors import MachineError, ThinwallError

AnyPath = str | os.PathLike[str]


def user_path(path: AnyPath) -> Path:
    """With a leading ~ expanded. `Path.expanduser` would raise on a name such as "~draft.json"."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_text(path: AnyPath, kind: str, limit: int) -> str:
    """The text of a UTF-8 file of at most `limit` bytes. `kind` names it in messages."""
    try:
        with user_path(path).open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            most = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
            raise ThinwallError(
                f"{path} is over the limit of {most} for a {kind}. "
                "Check that it is the file you meant."
            )
        return data.decode("utf-8-sig")
    except OSError as error:
        raise ThinwallError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ThinwallError(f"{path} is not UTF-8 text. A {kind} is saved as UTF-8.") from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into one clear line."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        raise ThinwallError(f"Cannot write {path}: there is no folder {path.parent}.") from None
    except BrokenPipeError:
        raise  # the reader has seen enough, as `head` does, and click exits quietly
    except OSError as error:
        raise MachineError(f"Cannot write {path}: {error.strerror}.") from None


def write_whole(files: Mapping[Path, Iterable[bytes]], *, force: bool) -> None:
    """Write all the files or none. Each is finished under another name, then moved into place."""
    for path in files:
        with writing(path):
            if path.exists() and not path.is_file():
                raise ThinwallError(f"Cannot write {path}: it is a folder or a device.")
            if os.path.lexists(path) and not force:
                raise ThinwallError(f"{path} exists. Choose another name, or use --force.")
    drafts = {path: path.with_name(f".thinwall-{os.urandom(8).hex()}.part") for path in files}
    try:
        for path, chunks in files.items():
            with writing(path), drafts[path].open("xb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            with writing(path):
                draft.replace(path)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
