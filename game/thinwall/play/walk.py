"""One player's progress through one level."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import dist

from thinwall.cavern.level import Level
from thinwall.cavern.room import Passage
from thinwall.cavern.sight import visible
from thinwall.geometry.grid import SOUTH, Cell, Direction, towards
from thinwall.geometry.search import shortest

SIGHT = 10  # cells
TELL_RANGE = 3


@dataclass(frozen=True)
class Move:
    """What came of trying to move."""

    moved: bool
    opened: Passage | None = None
    gated: bool = False
    treasure: bool = False


@dataclass(frozen=True)
class Tally:
    found: int
    total: int

    def __str__(self) -> str:
        return f"{self.found}/{self.total}"


class Walk:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.position = level.start
        self.facing: Direction = SOUTH
        self.steps = 0
        self.opened: set[Passage] = set()
        """The doors that stand open, and the gates that have been taken."""
        self.entered: set[int] = set()
        self.taken: set[int] = set()
        """The secret rooms whose treasure has been picked up."""
        self.visible: set[Cell] = set()
        self.seen: set[Cell] = set()
        self._ordinary = {room.id for room in level.rooms if room.ordinary}
        self._arrive(level.start)

    def can_move(self, direction: Direction) -> bool:
        return self.level.can_step(self.position, towards(self.position, direction))

    def move(self, direction: Direction) -> Move:
        """Step one cell if the level allows it. A door in the way opens, and stays open."""
        self.facing = direction
        if not self.can_move(direction):
            return Move(moved=False)
        target = towards(self.position, direction)
        door = self.level.passage_between(self.position, target)
        opened = door if door and door.shuts and door not in self.opened else None
        if opened:
            self.opened.add(opened)
        self.steps += 1
        return Move(moved=True, opened=opened, treasure=self._arrive(target))

    def take_gate(self) -> Move:
        if not (gate := self.level.gate_at(self.position)):
            return Move(moved=False)
        self.steps += 1
        self.opened.add(gate)
        return Move(moved=True, gated=True, treasure=self._arrive(gate.beyond(self.position)))

    def follow(self, cell: Cell) -> Move:
        """Go on to the next cell of a route, by a step or by the gate underfoot."""
        direction = cell[0] - self.position[0], cell[1] - self.position[1]
        gate = self.level.gate_at(self.position)
        if gate and gate.beyond(self.position) == cell:
            return self.take_gate()
        return self.move(direction)

    def route_to(self, cell: Cell) -> list[Cell]:
        """The cells still to walk to reach `cell`, over ground seen and gates taken."""
        if cell not in self.seen:
            return []
        grid = self.level.grid
        ways = {way for cell in self.seen for way in self.level.passages_at(cell)}
        known = replace(self.level, passages=tuple(filter(self._leads_somewhere_known, ways)))

        def ahead(ring: set[int]) -> set[int]:
            return {index for index in known.ahead(ring) if grid.cell(index) in self.seen}

        path = shortest(grid.index(self.position), {grid.index(cell)}.intersection, ahead)
        return [grid.cell(index) for index in (path or [])[1:]]

    def sees_tell(self, cells: Iterable[Cell]) -> bool:
        """Whether the crack of a secret door between these cells shows."""
        return any(
            cell in self.visible and dist(cell, self.position) <= TELL_RANGE for cell in cells
        )

    def _leads_somewhere_known(self, passage: Passage) -> bool:
        return passage.kind in ("arch", "door") or passage in self.opened

    @property
    def on_stairs(self) -> bool:
        return self.position == self.level.exit

    @property
    def rooms(self) -> Tally:
        return Tally(len(self.entered & self._ordinary), len(self._ordinary))

    @property
    def secrets(self) -> Tally:
        return Tally(len(self.entered & self.level.treasures.keys()), len(self.level.treasures))

    @property
    def treasures(self) -> Tally:
        return Tally(len(self.taken), len(self.level.treasures))

    def _arrive(self, cell: Cell) -> bool:
        """Stand on `cell` and look around. Returns whether there was a treasure to pick up."""
        self.position = cell
        room = self.level.owner(cell)
        self.entered.add(room)
        self.visible = visible(self.level, cell, SIGHT, self.opened)
        self.seen |= self.visible
        if self.level.treasures.get(room) != cell or room in self.taken:
            return False
        self.taken.add(room)
        return True
