"""Rooms."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, SupportsFloat

from thinwall.common.values import as_int
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.model.extras import Extras, HasFields
from thinwall.level.model.wording import Wording

Role = Literal["room", "hallway", "secret", "lair"]


ROCK = 0  # the owner of a cell that no room owns


@dataclass(frozen=True)
class Room(HasFields):
    id: int
    shape: str
    role: Role
    ground: Region = field(default=Region(), repr=False, hash=False)
    host: int | None = None
    """For a nest, the id of the room around it."""
    nests: tuple[int, ...] = ()
    """The ids of the secret rooms inside this room."""
    name: str = ""
    description: str = field(default="", repr=False)
    vault: str | None = None
    """For a room made from a drawing, the name of the drawing."""
    extras: Extras = field(default=(), repr=False, compare=False)
    wording: Wording = field(default=Wording(), repr=False, compare=False)

    @property
    def generated_parts(self) -> set[str]:
        """Return which of "name" and "description" the generator wrote, and no user has changed."""
        parts = (("name", self.name), ("description", self.description))
        return {part for part, text in parts if text and text == getattr(self.wording, part)}

    @property
    def ordinary(self) -> bool:
        """Tell whether this is a room or a lair, rather than a hallway or a secret room."""
        return self.role in ("room", "lair")

    @property
    def hallway(self) -> bool:
        return self.role == "hallway"

    @property
    def secret(self) -> bool:
        return self.role == "secret"

    @property
    def lair(self) -> bool:
        return self.role == "lair"

    @property
    def size(self) -> int:
        return len(self.ground)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Return the room's cells, in reading order."""
        return tuple(self.ground)

    @cached_property
    def centre(self) -> Cell:
        """Return the cell nearest to the room's middle, clear of the walls if any is."""
        return self.ground.centre

    def but(self, **changes: Any) -> "Room":
        """Return a copy with some fields changed."""
        return replace(self, **changes)

    def worded(self, wording: Wording, **changes: Any) -> "Room":
        """Return a copy with the name and description of `wording`, where it has them."""
        name, description = wording.name or self.name, wording.description or self.description
        return replace(self, name=name, description=description, wording=wording, **changes)

    def with_users_words(self, **words: str) -> "Room":
        """Return a copy with a user's `name` or `description`, even one that reads as ours did."""
        wording = self.wording._replace(name="", named_for=()) if "name" in words else self.wording
        wording = wording._replace(clauses=()) if "description" in words else wording
        return self.but(**words, wording=wording)

    def with_ground(self, ground: Region) -> "Room":
        """Return a copy with other cells. The generator does this often, and `but` is slower."""
        own = self.id, self.shape, self.role, ground, self.host, self.nests
        return Room(*own, self.name, self.description, self.vault, self.extras, self.wording)


AnyRoom = Room | SupportsFloat
"""A room, or its id."""


def id_of(room: object) -> int | None:
    """Return the id of a room that is given as a `Room` or a whole number, and otherwise None."""
    return room.id if isinstance(room, Room) else as_int(room)
