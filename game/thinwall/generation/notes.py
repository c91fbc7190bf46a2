"""Notes that a stage leaves for later stages. They are not part of the map."""

from typing import NamedTuple

from thinwall.generation.recipes.plan import PlannedWay
from thinwall.geometry.grid import Cell, Edge
from thinwall.geometry.mutable_region import MutableRegion
from thinwall.geometry.region import Region
from thinwall.level.model.passage import Passage


class PlannedSpot(NamedTuple):
    """Where a planned room is to grow."""

    middle: Cell
    radius: float
    cells: int


class Notes:
    def __init__(self, stairs: Region) -> None:
        self.stairs = stairs
        self.closed = MutableRegion(stairs)
        """Floor where no new way may open, such as secret rooms, gates and the ends of hallways."""
        self.used = MutableRegion(stairs)
        """Cells that are spoken for: by stairs, a passage's end, terrain or a thing."""
        self.doorways = MutableRegion()
        """Cells that have been the end of a passage. New ways keep clear of them."""
        self.rim = MutableRegion()
        """Rock that rooms keep out of: along the map's edge, and all that is reserved."""
        self.reserved = MutableRegion()
        """Vaults and the rock round them. No room or terrain may spread here."""
        self.walled = MutableRegion()
        """The same, but for the rock just outside each way in. No route may cross it."""
        self.pockets: list[Region] = []
        """Small lumps of rock with floor all round."""
        self.pairs: list[tuple[int, int]] = []
        """Rooms that the layout wants joined."""
        self.errands: list[tuple[int, int]] = []
        """For each lock on the way to the exit: the room of its key, and the room before it."""
        self.outsides: dict[int, int] = {}
        """For each passage into a locked zone, by id, the room that it is entered from."""
        self.vaults: dict[int, Region] = {}
        """All the cells of each vault, by its room's id."""
        self.vault_doorways = MutableRegion()
        """The cells where vaults are drawn with a +."""
        self.key_places = MutableRegion()
        """The cells where vaults are drawn with a key or a lever."""

        # For chambers, which go by the ids of their rooms.
        self.strongrooms: dict[int, str] = {}
        """Those that may be given a key to guard, and the puzzles that are to be shared out."""
        self.chambers: dict[int, str] = {}
        """The name of each one's puzzle."""
        self.chamber_locks: dict[int, str] = {}
        """For those in a plan, the lock that each opens."""

        # For a hallway_width over 1. digging/lanes.py has the words.
        self.widths: dict[int, int] = {}
        """For each wide doorway, by the id of its first passage, how wide it is."""
        self.wide_jambs: set[Cell] = set()
        """The grid corners along wide doorways."""
        self.hubs: dict[int, Cell] = {}
        self.lanes = MutableRegion()
        self.cores: dict[tuple[int, int], tuple[Region, Region]] = {}
        """By a room's id and a width: the ground that the room had when asked, and its core."""

        # For a plan. Its rooms go by their places in it.
        self.places: list[PlannedSpot] = []
        self.planned_rooms: dict[int, int] = {}
        """The id of each room that has been made."""
        self.lines: dict[PlannedWay, Region] = {}
        """From middle to middle, for each way that is still to be dug."""
        self.touching: set[PlannedWay] = set()
        """The ways whose rooms should touch."""
        self.described: set[int] = set()
        """The ids of the rooms whose description is the user's."""
        self.furnished: set[int] = set()
        """The ids of the rooms whose furniture is the user's."""

    def add_passage(self, passage: Passage) -> None:
        ends = Region(passage.ends)
        self.doorways |= ends
        self.used |= ends
        if passage.traits.leaps:
            self.closed |= ends

    def add_wide_doorway(self, id: int, edges: list[Edge]) -> None:
        self.widths[id] = len(edges)
        cells = Region(cell for edge in edges for cell in edge)
        self.doorways |= cells
        self.used |= cells
        self.wide_jambs.update(end for edge in edges for end in edge.ends)
