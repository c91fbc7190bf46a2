"""A saved cavern: a level file with one more field, for its doors and what has been seen."""

from dataclasses import replace
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from thinwall.common.errors import ThinwallError
from thinwall.formats import level_file
from thinwall.geometry.grid import MAX_SIDE, Cell
from thinwall.level.level import Level
from thinwall.level.model.extras import extras_from
from thinwall.system.files import AnyPath, user_path, write_whole

_FIELD = "thinwall_cavern"
_VERSION = 1
_Place = Annotated[int, Meta(ge=0, le=MAX_SIDE)]


class CavernState(msgspec.Struct):
    version: int = _VERSION
    cell_size: float = 24
    open: list[tuple[Cell, Cell]] = []
    """The two cells of each passage that has been opened."""
    seen: list[tuple[_Place, _Place, _Place]] = []
    """Runs of cells along a row: y, the first x, and the x just past the last."""
    fields: dict[str, Any] = {}
    """The fields that the user's game keeps here."""


def save_cavern(path: AnyPath, level: Level, state: CavernState) -> None:
    """Write a level and its cavern's state as one file. A failure leaves the old file."""
    extras_from(state.fields)  # which names any field that cannot be written
    others = [field for field in level.extras if field[0] != _FIELD]
    extras = *others, *extras_from({_FIELD: state})
    write_whole({user_path(path): [level_file.text_of(replace(level, extras=extras))]}, force=True)


def load_cavern(path: AnyPath) -> tuple[Level, CavernState]:
    """Read a saved cavern's level and state. A plain level file gives a fresh state."""
    level = level_file.load_draft(path)
    extras = dict(level.extras)
    try:
        state = msgspec.json.decode(extras.pop(_FIELD, b"{}"), type=CavernState)
    except msgspec.ValidationError as error:
        raise ThinwallError(f"{path} has a wrong value in {_FIELD}: {error}.") from None
    if state.version > _VERSION:
        raise ThinwallError(f"{path} was saved by a later Thinwall. Update this one.")
    return replace(level, extras=tuple(extras.items())), state
