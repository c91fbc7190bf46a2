"""A theme of the user's own: a repainted atlas. A recipe holds the picture itself, so that the
level keeps its look wherever it goes."""

from base64 import b64encode
from pathlib import Path

from thinwall.common.errors import ThinwallError, quoted
from thinwall.system.files import read_bytes, user_path

MOST_BYTES = 1024 * 1024
DATA = "data:image/png;base64,"


def tiles_from(given: object, folder: Path | None) -> str:
    """What a recipe holds, from that or from the name of a file in `folder`."""
    from thinwall.art.atlas import own_atlas  # late, as most recipes have none

    if given == "":
        return ""
    if isinstance(given, str) and given.startswith(DATA):
        name, tiles = "The recipe's own tiles", given
    elif isinstance(given, str | Path) and folder is not None:
        name = str(path := folder / user_path(given.strip() if isinstance(given, str) else given))
        tiles = DATA + b64encode(read_bytes(path, "theme", MOST_BYTES)).decode()
    else:
        raise ThinwallError(f"tiles must be the name of a PNG file, not {quoted(given)}.")
    try:
        own_atlas(tiles)
    except ThinwallError as error:
        raise ThinwallError(f"{name}: {error}") from None
    return tiles
