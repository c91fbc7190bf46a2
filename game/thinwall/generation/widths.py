"""What keeps a level open to a wide body (rule 15). digging/lanes.py defines the terms."""

from thinwall.geometry.grid import Cell
from thinwall.geometry.mutable_region import MutableRegion
from thinwall.geometry.region import Region


class Widths:
    def __init__(self, least: int, most: int) -> None:
        self.least = least
        """The side of the square body that must get everywhere."""
        self.most = most
        """The width of the widest hallway."""
        self.of_doorway: dict[int, int] = {}
        """The width of each wide doorway, by the id of its first passage."""
        self.jambs: set[Cell] = set()
        """The grid corners along wide doorways."""
        self.hubs: dict[int, Cell] = {}
        self.lanes = MutableRegion()
        self.cores: dict[tuple[int, int], tuple[Region, Region]] = {}
        """By a room's id and a width: the ground that the room had when asked, and its core."""
