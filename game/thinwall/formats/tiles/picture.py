"""The picture of a tileset, which is written beside a map."""

import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from thinwall.common.wording import as_text
from thinwall.formats.job import Files
from thinwall.formats.tiles.tileset import Tileset


def picture_beside(path: Path) -> Path:
    """Return the path for a map's tileset picture, without characters that importers refuse."""
    # Tiled reads "a:b.png" as an address, and Godot cannot import a name with \ or " in it.
    return path.with_name(re.sub(r'[:\\"]', "-", as_text(path.stem)) + "-tiles.png")


def picture_file(path: Path, tileset: Tileset) -> Files:
    """Return the tileset's PNG to write at `path`, or no file if it is there already."""
    sheet = BytesIO()
    tileset.picture().save(sheet, "PNG")
    with suppress(OSError):
        if path.stat().st_size == sheet.tell() and path.read_bytes() == sheet.getvalue():
            return {}
    return {path: [sheet.getvalue()]}
