"""One player's progress through one level."""

from collections.abc import Callable, Set
from dataclasses import dataclass, replace
from math import dist

from thinwall.art.marks import Mark
from thinwall.art.scene import Scene
from thinwall.geometry.grid import SOUTH, Box, Cell, Direction, towards
from thinwall.level.level import Level
from thinwall.level.model.kinds import TREASURE, Kind
from thinwall.level.model.passage import Passage, PassagesWhere
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.level.rules import moves
from thinwall.play.walking.inventory import Inventory
from thinwall.play.walking.view import FAR, in_view, room_round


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
    found: Kind | None = None
    """What a secret room's chest held."""
    spotted: tuple[Mark, ...] = ()
    """What has come into sight for the first time, and is worth stopping for."""
    fresh: Set[Cell] = frozenset()
    """The cells that were not known before."""


@dataclass(frozen=True)
class Tally:
    found: int
    total: int

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.found + other.found, self.total + other.total)

    def __str__(self) -> str:
        return f"{self.found}/{self.total}"


class Walk:
    def __init__(self, level: Level, inventory: Inventory | None = None) -> None:
        self.level, self.inventory = level, inventory or Inventory()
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
        self.noticed: set[tuple[Cell, ...]] = set()
        """The cells of each mark that has been spotted."""
        self.scene = Scene(level, "walked", self.opened, self.taken, self.seen)
        """The level as this player knows it."""

        opened = self.opened
        self.locked = locked = moves.locked(self.held)
        """What stops a step."""
        self.shut = PassagesWhere(lambda way: way.traits.shuts and way not in opened)
        """What stops sight."""
        self.untried = untried = PassagesWhere(
            lambda way: (way.traits.secret or way.traits.leaps) and way not in opened
        )
        self._unknown = PassagesWhere(lambda way: way in locked or way in untried)
        self._ordinary = {room.id for room in level.rooms if room.ordinary}
        self._secret = {room.id for room in level.rooms if room.secret}
        self.seen |= room_round(level, level.start)  # by the light from above
        self._arrive(level.start, Move(moved=False))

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
            self.open(opened)
        return self._go(target, Move(moved=True, opened=opened, met=door))

    def take_gate(self) -> Move:
        gate = self.level.gate_at(self.position)
        if not gate or not moves.lets_through(gate, self.position, self.locked):
            return Move(moved=False, met=gate)
        self.open(gate)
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
        return self.route_until({cell}) if cell in self.seen else []

    def route_until(self, goal: Set[Cell] | Callable[[Cell], bool]) -> list[Cell]:
        return (moves.route(self.level, self.position, goal, self._unknown, self.seen) or [])[1:]

    def marks(self, box: Box | None = None) -> list[Mark]:
        """Those that the player knows of."""
        return [it for it in self.scene.marks(box) if not it.hint or it.cells in self.noticed]

    def open(self, passage: Passage) -> None:
        self.opened.add(passage)
        self.scene.reveal(passage)

    def take(self, thing: Thing) -> None:
        self.taken.add(thing)
        self.held.update(filter(None, [thing.opens]))

    def stand(self, cell: Cell) -> Move:
        """Be at `cell`, as on coming by the stairs, and look around with what is now carried."""
        return self._arrive(cell, Move(moved=False))

    @property
    def won(self) -> bool:
        return any(thing.traits.wins for thing in self.taken)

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
        return self._arrive(cell, replace(move, entered=new))

    def _arrive(self, cell: Cell, move: Move) -> Move:
        level, found = self.level, None
        self.position = cell
        self.entered.add(level.owner(cell))
        took = tuple(it for it in level.things_at(cell) if it.traits.taken and it not in self.taken)
        for thing in took:
            self.take(thing)
            if thing.traits is TREASURE and level.owner(cell) in self._secret:
                found = self.inventory.open_chest()
        self.visible = in_view(level, cell, self.inventory.sight, self.shut)
        fresh = (
            self.visible if move.moved and not found else self.visible | self._charted()
        ) - self.seen
        self.seen |= fresh
        return replace(move, took=took, found=found, fresh=fresh, spotted=self._spot())

    def _charted(self) -> set[Cell]:
        """What the map scraps show: the room with the stairs, then those with keys and levers."""
        level, scraps = self.level, self.inventory.charts
        places = [level.exit, *(it.at for it in level.things if it.opens)] if scraps else []
        rooms = {level.owner(at): at for at in places if level.owner(at) not in self._secret}
        return {cell for at in list(rooms.values())[:scraps] for cell in room_round(level, at)}

    def _spot(self) -> tuple[Mark, ...]:
        def shows(mark: Mark) -> bool:
            reach = self.inventory.tell_range if mark.hint else FAR + 1
            return any(
                dist(cell, self.position) <= reach for cell in self.visible & set(mark.cells)
            )

        spotted = tuple(
            mark
            for mark in self.scene.marks(Box.at(self.position).grown(FAR + 1))
            if mark.notable and mark.cells not in self.noticed and shows(mark)
        )
        self.noticed.update(mark.cells for mark in spotted)
        return spotted
