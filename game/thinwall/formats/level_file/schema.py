"""The fields of a level file. docs/level.schema.json is made from these."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from thinwall.geometry.grid import MAX_SIDE, MIN_SIDE, Cell
from thinwall.level.model.passage import PassageKind
from thinwall.level.model.room import Role
from thinwall.version import LEVEL_FILE_VERSION

FORMAT = "thinwall-level"
PLAIN = "."  # in `terrain`: plain floor or plain rock

MapSide = Annotated[int, Meta(ge=MIN_SIDE, le=MAX_SIDE)]
Owner = Annotated[int, Meta(ge=0, le=2**31)]
RoomId = Annotated[int, Meta(ge=1, le=2**31)]
Name = Annotated[str, Meta(pattern=r"\S")]
Character = Annotated[str, Meta(min_length=1, max_length=1)]


class RoomEntry(msgspec.Struct):
    id: RoomId
    shape: str
    role: Role
    host: RoomId | None = None
    name: str = ""
    description: str = ""
    vault: str | None = None


class PassageEntry(msgspec.Struct):
    a: Cell
    b: Cell
    kind: PassageKind
    lock: Name | None = None
    one_way: bool = False


class ThingEntry(msgspec.Struct):
    kind: str
    at: Cell
    opens: Name | None = None


class LevelFile(msgspec.Struct, kw_only=True):
    format: Literal["thinwall-level"]
    version: Annotated[int, Meta(ge=1, le=LEVEL_FILE_VERSION)]
    generator: int
    seed: str | int
    style: str
    theme: str = ""
    title: str = ""
    width: MapSide
    height: MapSide
    start: Cell
    exit: Cell
    recipe: dict[str, Any] | UnsetType = UNSET
    shortfalls: list[str] = []
    cells: list[Annotated[list[Owner], Meta(min_length=MIN_SIDE)]]
    legend: dict[Character, str] = {}
    terrain: list[Annotated[str, Meta(min_length=MIN_SIDE)]] = []
    rooms: list[RoomEntry]
    passages: list[PassageEntry]
    things: list[ThingEntry] | UnsetType = UNSET


# Release 1.0 ignored these, so a file of its generator may use the names for fields of a user's.
LATER_FIELDS = {
    "title", "recipe", "shortfalls", "legend", "terrain", "things",
    "name", "description", "vault", "lock", "one_way",
}  # fmt: skip

LISTS: dict[str, type[msgspec.Struct]] = {
    "rooms": RoomEntry,
    "passages": PassageEntry,
    "things": ThingEntry,
}
