"""The note that the stages of a plan leave. Each room is known by its index in the plan."""

from typing import NamedTuple

from thinwall.generation.recipes.plan import PlannedWay
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region


class PlannedSpot(NamedTuple):
    """Where a planned room is to grow."""

    middle: Cell
    radius: float
    cells: int


class PlanSketch:
    def __init__(self) -> None:
        self.spots: list[PlannedSpot] = []
        self.room_ids: dict[int, int] = {}
        """The id of each room that has been made."""
        self.lines: dict[PlannedWay, Region] = {}
        """A line from middle to middle, for each way that is still to be dug."""
        self.touching: set[PlannedWay] = set()
        """The ways whose rooms should touch."""
