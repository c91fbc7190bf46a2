"""Notes that one stage leaves for another. pipeline.py says which stage leaves and needs each."""

from thinwall.geometry.region import Region


class Pockets(list[Region]):
    """Small lumps of rock with floor all round."""


class Pairs(list[tuple[int, int]]):
    """The ids of the rooms to join in a chain: each room, and the one that it was grown from."""


class VaultCells(dict[int, Region]):
    """All the cells of each vault, by its room's id."""


class Locks:
    def __init__(self) -> None:
        self.errands: list[tuple[int, int]] = []
        """For each lock on the way to the exit: the room of its key, and the room before it."""
        self.outsides: dict[int, int] = {}
        """For each passage into a locked zone, by id, the room that it is entered from."""


class UsersRooms:
    """The ids of the rooms that a user has planned, described or furnished."""

    def __init__(self) -> None:
        self.planned: set[int] = set()
        self.described: set[int] = set()
        self.furnished: set[int] = set()
