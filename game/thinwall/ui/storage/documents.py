"""The Thinwall folder in the player's documents: recipes, levels and exports."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_documents_path

from thinwall.system.files import unused_paths, write_whole, writing


def documents() -> Path:
    """Return the path of Thinwall's folder in the user's documents, which may not exist."""
    return user_documents_path() / "Thinwall"


def keep(name: str, data: bytes) -> Path:
    """Write `data` in the documents folder under `name` or a numbered one, and return the path.

    If a file of such a name already holds the data, return that file instead.
    """
    path = documents() / name
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        for like in path.parent.iterdir():
            if like.stem.startswith(path.stem) and like.is_file() and like.read_bytes() == data:
                return like
    path = next(unused_paths(path))
    write_whole({path: [data]}, force=False)
    return path


def files_like(*patterns: str) -> list[Path]:
    """Return the files in the documents folder that match any glob pattern, latest first."""
    with suppress(OSError):
        paths = (path for pattern in patterns for path in documents().glob(pattern))
        return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)
    return []


def level_files() -> list[Path]:
    """Return the level files in the documents folder and its subfolders, latest first."""
    return [path for path in files_like("*.json", "*/*.json") if ".foundry" not in path.suffixes]
