"""A theme of the user's own: a repainted atlas.

A recipe holds the picture itself, so that the level keeps its look wherever it goes.
"""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

from thinwall.common.errors import ThinwallError, quoted
from thinwall.system.files import read_bytes, user_path

DATA = "data:image/png;base64,"
_MOST_BYTES = 8 * 1024 * 1024  # With no compression and 16 bits a colour, a sheet is 2.7 MB.
_KEPT_AS_IT_IS = 256 * 1024  # bytes. A larger file is compressed.


def tiles_from(given: object, folder: Path | None) -> str:
    """Return a recipe's `tiles` as a data URL, given one or the name of a file in `folder`."""
    from thinwall.art.theme.atlas import own_atlas  # late, as most recipes have none

    if given == "":
        return ""
    if isinstance(given, str) and given.startswith(DATA):
        try:
            own_atlas(given)
        except ThinwallError as error:
            raise ThinwallError(f"The recipe's own tiles: {error}") from None
        return given
    if not isinstance(given, str | Path) or folder is None:
        raise ThinwallError(f"tiles must be the name of a PNG file, not {quoted(given)}.")
    path = folder / user_path(given.strip() if isinstance(given, str) else given)
    return DATA + b64encode(_read_checked_png(path)).decode()


def _read_checked_png(path: Path) -> bytes:
    """Return a theme's PNG, re-encoded if it is large. Refuse a bad sheet, or an opaque one."""
    from thinwall.art.theme.atlas import read_sheet  # late, as most recipes have none

    data = read_bytes(path, "theme", _MOST_BYTES)
    try:
        sheet = read_sheet(data)
    except ThinwallError as error:
        raise ThinwallError(f"{path}: {error}") from None
    if sheet.getchannel("A").getextrema() == (255, 255):
        raise ThinwallError(
            f"{path} has no transparency, so its walls and doors would hide the floor. "
            "Save it as a PNG with an alpha channel."
        )
    if len(data) <= _KEPT_AS_IT_IS:
        return data
    compressed = BytesIO()
    sheet.save(compressed, "PNG")
    return compressed.getvalue()
