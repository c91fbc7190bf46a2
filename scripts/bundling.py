"""What build.spec leaves out of the executable, and the notices for what stays in."""

import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

# PyInstaller's description of a file: (name in the bundle, where it comes from, its type).
Entry = tuple[str, str, str]

ROOT = Path(__file__).parents[1]

UNUSED_MODULES = [
    *("ssl", "_ssl", "_hashlib", "tkinter", "sqlite3", "readline", "curses", "bz2", "lzma"),
    *("_decimal", "_uuid", "pydoc", "pydoc_data", "unittest", "doctest", "pdb", "xmlrpc"),
    *("setuptools", "pkg_resources", "distutils", "numpy", "pycparser", "yaml", "rich"),
    *("compression.zstd", "_zstd", "charset_normalizer"),
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingtk", "PIL.ImageTk", "PIL.ImageQt"),
    *(
        "arcade.examples",
        "arcade.gui",
        "pyglet.media.codecs.ffmpeg",
        "pyglet.media.codecs.gstreamer",
    ),
]
_ARCADE_FILES_USED = {"shaders", "gamecontrollerdb.txt"}


def trimmed(entries: list[Entry]) -> list[Entry]:
    """Return the entries without arcade's art, fonts and FFmpeg (62 MB, under the GPL)."""
    kept = []
    for name, source, kind in entries:
        parts = Path(name).parts
        if parts[:2] == ("arcade", "lib") or Path(source).parts[-3:-1] == ("arcade", "lib"):
            continue  # PyInstaller also links to each of these from the top folder
        if parts[:2] == ("arcade", "VERSION"):
            # arcade's hook makes this file a folder, and arcade then complains at start-up.
            kept.append(("arcade/VERSION", source, kind))
        elif parts[:2] != ("arcade", "resources") or _ARCADE_FILES_USED.intersection(parts):
            kept.append((name, source, kind))
    return kept


def stripped(binaries: list[Entry], folder: Path) -> list[Entry]:
    """Copy binaries into `folder` without debugging symbols, and return the new entries."""
    result = []
    for name, source, kind in binaries:
        # Pillow's are patched after linking, and break when stripped.
        if kind != "SYMLINK" and Path(name).parts[0] not in ("PIL", "pillow.libs"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            subprocess.run(["strip", "-o", folder / name, source], check=True)
            source = str(folder / name)
        result.append((name, source, kind))
    return result


def notices(entries: list[Entry]) -> str:
    """Return the licences of everything in the bundle. The build fails if one is missing."""
    rule = "=" * 78
    return "\n".join(f"{rule}\n{title}\n{rule}\n\n{text}\n" for title, text in _licences(entries))


def _licences(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    yield "Thinwall", _read(ROOT / "LICENSE")
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    python = next(path for place in places for path in place.glob("LICENSE*.txt"))
    yield f"Python {sys.version.split()[0]}", _read(python)

    owners = metadata.packages_distributions()
    tops = {Path(name).parts[0].split(".")[0] for name, _, _ in entries}
    names = {name for top in tops for name in owners.get(top, ())} | {"pyinstaller"}
    for name in sorted(names - {"thinwall"}, key=str.lower):
        files = [
            Path(str(file.locate()))
            for file in metadata.files(name) or ()
            if file.parts[0].endswith(".dist-info")
            and file.parts[1].upper().startswith(("LICEN", "COPYING", "NOTICE"))
        ]
        text = "\n\n".join(map(_read, files)) or str(metadata.metadata(name).json.get("license"))
        if "copyright" not in text.lower():
            raise SystemExit(f"{name} would be bundled, but it comes with no licence.")
        yield f"{name} {metadata.version(name)}", text

    # What these packages carry without its notice.
    for path in sorted((ROOT / "licenses").glob("*.txt")):
        yield path.stem, _read(path)


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")
