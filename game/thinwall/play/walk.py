"""One player's progress through one level."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import dist

from thinwall.cavern import moves
from thinwall.cavern.kinds import TREASURE
from thinwall.cavern.level import Level
from thinwall.cavern.passage import Passage, Those
from thinwall.cavern.room import Room
from thinwall.cavern.sight import visible
from thinwall.cavern.things import Thing
from thinwall.geometry.grid import SOUTH, Cell, Direction, towards

SIGHT = 10  # cells
TELL_RANGE = 3


@dataclass(frozen=True)
class Move:
    """What came of trying to move."""

    moved: bool
    opened: Passage | None = None
    """A door that was shut until now."""
    gate: Passage | None = None
    took: tuple[Thing, ...] = ()
    entered: Room | None = None
    """A room that the player had not been in."""
    met: Passage | None = None
    """The passage in the way, whether or not it let the player through."""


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
        self.taken: set[Thing] = set()
        self.visible: set[Cell] = set()
        self.seen: set[Cell] = set()
        self.held: set[str] = set()
        """The locks whose key or lever has been found."""

        opened = self.opened
        self.locked = locked = moves.locked(self.held)
        """What stops a step."""
        self.shut = Those(lambda way: way.traits.shuts and way not in opened)
        """What stops sight."""
        self._unknown = Those(
            lambda way: (
                way in locked or ((way.traits.secret or way.traits.leaps) and way not in opened)
            )
        )
        self._ordinary = {room.id for room in level.rooms if room.ordinary}
        self._secret = {room.id for room in level.rooms if room.secret}
        self._arrive(level.start)

    def can_move(self, direction: Direction) -> bool:
        return moves.can_step(
            self.level, self.position, towards(self.position, direction), self.locked
        )

    def move(self, direction: Direction) -> Move:
        """Step one cell if the level allows it. A door in the way opens, and stays open."""
        self.facing = direction
        target = towards(self.position, direction)
        door = self.level.passage_between(self.position, target)
        if not self.can_move(direction):
            return Move(moved=False, met=door)
        opened = door if door in self.shut else None
        if opened:
            self.opened.add(opened)
        return self._go(target, Move(moved=True, opened=opened, met=door))

    def take_gate(self) -> Move:
        gate = self.level.gate_at(self.position)
        if not gate or not moves.lets_through(gate, self.position, self.locked):
            return Move(moved=False, met=gate)
        self.opened.add(gate)
        return self._go(gate.beyond(self.position), Move(moved=True, gate=gate))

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
        return (moves.route(self.level, self.position, {cell}, self._unknown, self.seen) or [])[1:]

    def sees_tell(self, cells: Iterable[Cell]) -> bool:
        """Whether the crack of a secret door between these cells shows."""
        in_sight = self.visible.intersection(cells)
        return any(dist(cell, self.position) <= TELL_RANGE for cell in in_sight)

    @property
    def on_stairs(self) -> bool:
        return self.position == self.level.exit

    @property
    def rooms(self) -> Tally:
        return Tally(len(self.entered & self._ordinary), len(self._ordinary))

    @property
    def secrets(self) -> Tally:
        return Tally(len(self.entered & self._secret), len(self._secret))

    @property
    def treasures(self) -> Tally:
        hoard = {thing for thing in self.level.things if thing.traits is TREASURE}
        return Tally(len(hoard & self.taken), len(hoard))

    def _go(self, cell: Cell, move: Move) -> Move:
        self.steps += 1
        new = None if self.level.owner(cell) in self.entered else self.level.room_at(cell)
        return replace(move, entered=new, took=self._arrive(cell))

    def _arrive(self, cell: Cell) -> tuple[Thing, ...]:
        """Stand on `cell` and look around. Returns what there was to pick up."""
        self.position = cell
        self.entered.add(self.level.owner(cell))
        self.visible = visible(self.level, cell, SIGHT, self.shut)
        self.seen |= self.visible
        here = self.level.things_at(cell)
        took = tuple(thing for thing in here if thing.traits.taken and thing not in self.taken)
        self.taken.update(took)
        self.held.update(thing.opens for thing in took if thing.opens)
        return took
