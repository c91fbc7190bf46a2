"""Notes that one stage leaves for another. pipeline.py says which stage leaves and needs each."""

from typing import NamedTuple

from thinwall.geometry.region import Region
from thinwall.level.model.room_graph import Way
from thinwall.level.model.things import Thing


class Pockets(list[Region]):
    """Small lumps of rock with floor all round."""


class Pairs(list[tuple[int, int]]):
    """The ids of the rooms to join in a chain: each room, and the one that it was grown from."""


class VaultCells(dict[int, Region]):
    """All the cells of each vault, by its room's id."""


class Errand(NamedTuple):
    """The fetching of a key, for a lock on the way to the exit."""

    key: Thing
    room: int
    """The room that the key is in."""
    entrance: Way
    """Of the ways in that bear the lock, the one nearest to the start."""


class LongWaysBack(list[tuple[Errand, int | None, int]]):
    """Each errand that still ends in a long walk back, and the ids of the two rooms to join.

    The first is None for the key's own strongroom, which has yet to be made.
    """


class Locks:
    def __init__(self) -> None:
        self.errands: list[Errand] = []
        self.outsides: dict[int, int] = {}
        """For each passage into a locked zone, by id, the room that it is entered from."""


class UsersRooms:
    """The ids of the rooms that a user has planned, described or furnished."""

    def __init__(self) -> None:
        self.planned: set[int] = set()
        self.described: set[int] = set()
        self.furnished: set[int] = set()


class RoomNames(dict[int, tuple[str, str]]):
    """The name of each grown room that has none, and the detail that goes with it, by its id."""
