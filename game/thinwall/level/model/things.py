"""Things: keys, treasure, furniture and whatever else is at a cell."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from thinwall.geometry.grid import Cell, as_cell
from thinwall.level.model.extras import Extras, HasFields
from thinwall.level.model.kinds import THINGS, TREASURE, Kind
from thinwall.level.model.room import Room


@dataclass(frozen=True, slots=True)
class Thing(HasFields):
    kind: str
    at: Cell
    opens: str | None = None
    """For a key or a lever, the name of its lock."""
    extras: Extras = field(default=(), repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "at", as_cell(self.at))

    @property
    def traits(self) -> Kind:
        return THINGS.get(self.kind) or THINGS["marker"]

    @property
    def label(self) -> str:
        """What it is called. For a marker, that is its `label` field, or else its kind."""
        if not self.traits.private:
            return self.traits.title
        own = self.fields.get("label") if self.extras else None
        return own if isinstance(own, str) and own.strip() else self.kind


def treasure_in(rooms: Iterable[Room]) -> list[Thing]:
    """A treasure in the middle of each secret room."""
    return [Thing(TREASURE.name, room.centre) for room in rooms if room.secret]
