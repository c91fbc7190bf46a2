"""One player's walk through one level: the state of play, and what they have seen."""

from collections import defaultdict
from collections.abc import Callable, Set
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist

from thinwall.art.marks import Mark
from thinwall.art.scene import Scene
from thinwall.geometry.grid import SOUTH, Box, Cell, Direction, towards
from thinwall.level.editing.tools import level_after
from thinwall.level.level import Level
from thinwall.level.model.chamber import Chamber
from thinwall.level.model.kinds import ASHES, FINDS, TREASURE, WEAK_WALL, Kind
from thinwall.level.model.passage import Passage, PassagesWhere, Shut
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.level.rules import moves, play, routes
from thinwall.level.rules.play import PlayerStep, State
from thinwall.level.rules.pushing import Arrangement, board_of
from thinwall.level.rules.tools import PICK, Use, use_towards
from thinwall.level.rules.view import FAR, chamber_cells, in_view, room_cells_near
from thinwall.play.walking.inventory import Inventory
from thinwall.play.walking.move import Move
from thinwall.play.walking.signposts import Signposts
from thinwall.play.walking.stakes import Stakes
from thinwall.play.walking.weak_walls import weak_walls


@dataclass(frozen=True)
class Tally:
    found: int
    total: int

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.found + other.found, self.total + other.total)

    def __str__(self) -> str:
        return f"{self.found}/{self.total}"


class Walk:
    def __init__(self, level: Level, inventory: Inventory | None = None, depth: int = 1) -> None:
        self.level = level
        self.inventory = inventory or Inventory()
        self.depth = depth
        self.first_level = level
        """The level as it was before any tool was used on it."""
        self.signposts = Signposts(level)
        self.uses: list[tuple[Cell, Direction]] = []
        """Where the player stood and faced, for each use of a tool."""
        self.undecided: set[Thing] = set()
        """The chests that have been opened, and from which nothing has been chosen yet."""
        self.hinted: set[int] = set()
        """The chambers in which a hint has played a push."""
        self.stakes: Stakes | None = None
        """The torch and the snuffers, unless this walk is a calm one."""
        self._weak_walls: dict[object, list[tuple[Cell, Cell]]] = {}
        self._bumped = False
        self.state = State(level.start)
        self.facing: Direction = SOUTH
        self.steps = 0
        self.entered: set[int] = set()
        self.visible: set[Cell] = set()
        self.seen: set[Cell] = set()
        self.noticed: set[tuple[Cell, ...]] = set()
        """The cells of each mark that has been spotted."""
        self.before_pushes: dict[int, list[tuple[Cell, Arrangement]]] = defaultdict(list)
        """By a chamber's room: where the player and the pieces stood before each push."""
        self.scene = Scene(level, "walked", seen=self.seen)
        """The level as this player knows it."""
        self._ordinary = {room.id for room in level.rooms if room.ordinary}
        self._secret = {room.id for room in level.rooms if room.secret}
        self.seen |= room_cells_near(level, level.start)  # by the light from above
        self.stand(level.start)

    @property
    def position(self) -> Cell:
        return self.state.position

    @property
    def room(self) -> Room:
        """Return the room that the player is in, also while standing on a sunken piece."""
        chamber = self.level.chamber_at(self.position)
        return self.level.room(chamber.room if chamber else self.level.owner(self.position))

    @property
    def chamber(self) -> Chamber | None:
        """Return the chamber that the player is in, or that a piece shuts them out of."""
        level, here = self.level, self.position
        if chamber := level.chamber_at(here):
            return chamber
        for beyond in (way.beyond(here) for way in level.passages_at(here)):
            chamber = level.chamber_at(beyond)
            if chamber and board_of(chamber).bit(beyond) in self.state.pieces_of(chamber):
                return chamber
        return None

    @property
    def sight(self) -> int:
        """Return how many cells the torch reaches."""
        return self.stakes.sight(self.inventory.sight) if self.stakes else self.inventory.sight

    @property
    def opened(self) -> Set[Passage]:
        return self.state.opened

    @property
    def taken(self) -> Set[Thing]:
        return self.state.taken

    @property
    def held(self) -> Set[str]:
        """Return the names of the locks that the player has opened."""
        return self.state.held

    @property
    def locked(self) -> Shut:
        """Return the passages that stop a step now."""
        return moves.locked(self.held)

    @property
    def shut(self) -> Shut:
        """Return the passages that stop sight now."""
        return self.scene.opaque

    def has_use_for(self, key: Thing) -> bool:
        """Tell whether a key's lock is on any way that has a room not yet entered at one end."""
        ends = (cell for way in self._locked_ways if way.lock == key.opens for cell in way.ends)
        return not self.entered.issuperset(map(self.first_level.owner, ends))

    @cached_property
    def _locked_ways(self) -> list[Passage]:
        return [way for way in self.first_level.passages if way.lock]

    def is_untried(self, way: Passage) -> bool:
        """Tell whether `way` is a secret door or a gate that the player has not been through."""
        return (way.traits.secret or way.traits.leaps) and way not in self.opened

    def can_move(self, direction: Direction) -> bool:
        return play.step(self.level, self.state, direction) is not self.state

    def move(self, direction: Direction) -> Move:
        """Step one cell if the level allows it. A door in the way opens, and stays open."""
        self.facing = direction
        return self._take_step(direction)

    def take_gate(self) -> Move:
        return self._take_step("gate")

    def follow(self, cell: Cell) -> Move:
        """Go on to the next cell of a route, by a step or by the gate underfoot."""
        action = play.action_towards(self.level, self.position, cell)
        return self.take_gate() if action == "gate" else self.move(action)

    def route_to(self, cell: Cell) -> list[Cell]:
        """Return the cells still to walk to reach `cell`, over ground seen and gates taken."""
        return self.route_until({cell}) if cell in self.seen else []

    def route_until(self, goal: Set[Cell] | Callable[[Cell], bool]) -> list[Cell]:
        """Return the cells to walk to the nearest goal, by known ways only, or [] if none."""
        locked = self.locked
        unknown = PassagesWhere(lambda way: way in locked or self.is_untried(way))
        return (routes.route(self.level, self.state, goal, unknown, self.seen) or [])[1:]

    def undo(self) -> Move:
        """Take back the last push in this chamber. With none remembered, reset the chamber."""
        if not (chamber := self.chamber) or not self.before_pushes[chamber.room]:
            return self.put_back(undoable=False)
        cell, pieces = self.before_pushes[chamber.room].pop()
        return self._jump_to_state(self.state.with_pieces(chamber, pieces)._replace(position=cell))

    def put_back(self, chamber: Chamber | None = None, undoable: bool = True) -> Move:
        """Reset a chamber's pieces to where they began. The default is the player's chamber."""
        chamber = chamber or self.chamber
        if not chamber or (after := play.put_back(self.state, chamber)) == self.state:
            return Move(moved=False)
        if undoable and chamber is self.chamber:
            self._remember_for_undo(chamber)
        return self._jump_to_state(after)

    def _remember_for_undo(self, chamber: Chamber) -> None:
        self.before_pushes[chamber.room].append((self.position, self.state.pieces_of(chamber)))

    def _jump_to_state(self, state: State) -> Move:
        return self._arrive(state, Move(moved=True, jumped=True))

    @property
    def use_ahead(self) -> Use | None:
        """Return what a tool could do to whatever has just stopped the player, if anything."""
        return use_towards(self.level, self.position, self.facing) if self._bumped else None

    @property
    def is_stopped_by_a_hole(self) -> bool:
        """Tell whether a chamber's water or chasm has just stopped the player."""
        chamber, ahead = self.chamber, towards(self.position, self.facing)
        return self._bumped and chamber is not None and ahead in chamber.holes

    def use_tool(self, use: Use) -> None:
        """Spend a tool from the inventory, and alter the level in the direction faced."""
        self.inventory.use_up(use.tool)
        self.alter(use.start, self.facing)
        self.stand(self.position)

    def alter(self, cell: Cell, direction: Direction) -> None:
        """Change the level as a tool does when it is used from `cell` towards `direction`."""
        if not (use := use_towards(self.level, cell, direction)):
            raise LookupError("no tool can be used there")
        self.level = level = level_after(self.level, use)
        self.uses.append((cell, direction))
        self.scene = Scene(level, "walked", seen=self.seen)
        self.restore(self.state)

    @property
    def offer(self) -> list[Kind]:
        """Return the two finds in the chest underfoot, or none if no choice is left to make."""
        is_open = not self.undecided.isdisjoint(self.level.things_at(self.position))
        return self.inventory.offer(f"{self.level.seed}:{self.position}") if is_open else []

    def choose(self, find: Kind) -> Move:
        """Take one find from the chest underfoot, which ends its offer. Return the move."""
        self.undecided.difference_update(self.level.things_at(self.position))
        self.inventory.finds.append(find)
        return replace(self.stand(self.position), found=find)

    def marks(self, box: Box | None = None) -> list[Mark]:
        """Return the marks in `box` that the player knows of."""
        marks = [it for it in self.scene.marks(box) if not it.hint or it.cells in self.noticed]
        if stakes := self.stakes:
            spent = stakes.spent_braziers
            marks = [Mark(ASHES, it.cells) if it.cells[0] in spent else it for it in marks]
        return marks + self._marks_of_play(box or self.level.box)

    def _marks_of_play(self, box: Box) -> list[Mark]:
        """Return the known flasks and snuffers in `box`, and with a pick in hand the weak walls."""
        marks = list(self.stakes.marks(self.seen, self.visible)) if self.stakes else []
        if self.inventory.has(PICK):
            rooms = (id for id in self.entered if box.within(self.level.room(id).ground.box).width)
            walls = sorted({wall for id in rooms for wall in self._weak_walls_of(id)})
            marks += (Mark(WEAK_WALL, it) for it in walls if not self.seen.isdisjoint(it))
        return [mark for mark in marks if box.holds(mark.cells[0])]

    def _weak_walls_of(self, room: int) -> list[tuple[Cell, Cell]]:
        key = room, self.state.held, len(self.uses)
        if key not in self._weak_walls:
            uses = weak_walls(self.level, [room], self.state.held)
            self._weak_walls[key] = [(use.start, use.end) for use in uses]
        return self._weak_walls[key]

    def restore(self, state: State) -> None:
        """Adopt a saved state, revealing its opened passages and updating what is seen."""
        for passage in state.opened:
            self.scene.reveal(passage)
        self.state = state
        self.stand(state.position)

    def stand(self, cell: Cell) -> Move:
        """Put the player at `cell` without a step, and update what they see."""
        return self._arrive(play.arrive(self.level, self.state, cell), Move(moved=False))

    def reveal_within(self, radius: int) -> Move:
        """Reveal all cells within `radius` of the player, except those that are still secret."""
        self.stand(self.position)
        near = Box.at(self.position).grown(radius).within(self.level.box).cells()
        self.visible |= {
            it for it in near if dist(it, self.position) < radius and self.scene.owner(it)
        }
        fresh = self.visible - self.seen
        self.seen |= fresh
        return Move(moved=True, jumped=True, fresh=fresh)

    @property
    def picks(self) -> int:
        """Return how many picks the player has had on this level, spent or not."""
        uses = (use_towards(self.first_level, *use) for use in self.uses)
        spent = sum(use is not None and use.tool == PICK for use in uses)
        return spent + self.inventory.finds.count(FINDS[PICK])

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
    def chambers(self) -> Tally:
        locks = [chamber.lock for chamber in self.level.chambers.values()]
        return Tally(len(self.held & set(locks)), len(locks))

    @property
    def treasures(self) -> Tally:
        hoard = {it for it in self.level.things if it.traits.worth or it.traits.freed_by}
        return Tally(len(hoard & self.taken), len(hoard))

    def _take_step(self, action: PlayerStep) -> Move:
        """Take a step or a gate, with all its effects, and return what happened."""
        before = self.state
        after = play.step(self.level, self.state, action)
        met = play.passage_met(self.level, before.position, action)
        self._bumped = after is before and action != "gate"
        if after is before:
            return Move(moved=False, met=met)
        self.steps += 1
        room = self.level.room_at(after.position)
        entered = room if room and room.id not in self.entered else None
        if action == "gate":
            return self._walk_on(after, Move(moved=True, gate=met, entered=entered))
        opened = met if after.opened is not before.opened else None
        if opened:
            self.scene.reveal(opened)
        move = Move(moved=True, opened=opened, met=met, entered=entered)
        if after.moved is not before.moved and (chamber := self.level.chamber_at(after.position)):
            self._remember_for_undo(chamber)
            (bit,) = set(after.pieces_of(chamber)) - set(before.pieces_of(chamber))
            move = replace(move, pushed=board_of(chamber).cell(bit), sank=bit < 0)
        for chamber in self.level.chambers.values():
            if chamber.lock in after.held - before.held:
                move = replace(move, solved=chamber)
        return self._walk_on(after, move)

    def _walk_on(self, state: State, move: Move) -> Move:
        """Arrive by a step, which burns the torch and gives the snuffers their turn."""
        if not (stakes := self.stakes):
            return self._arrive(state, move)
        level, cell = self.level, state.position
        locked = moves.locked(state.held)
        shut = PassagesWhere(
            lambda way: way in locked or (way.traits.shuts and way not in state.opened)
        )
        fed = stakes.burn(level, cell)
        move = self._arrive(
            state, replace(move, light=stakes.move_snuffers(level, cell, shut) or fed)
        )
        return replace(move, woke=stakes.wake_snuffers(level, cell, shut, self.visible, self.sight))

    def _arrive(self, state: State, move: Move) -> Move:
        """Adopt `state`, collect things and look around. Return `move` with those results."""
        level = self.level
        cell = state.position
        self._bumped = False
        new = state.taken - self.taken
        took = tuple(it for it in level.things_at(cell) if it in new and not it.is_goal)
        self.state = self.scene.play = state
        self.scene.opened, self.scene.taken = state.opened, state.taken
        self.entered.add(self.room.id)
        for thing in took:
            if thing.traits is TREASURE and level.owner(cell) in self._secret:
                self.undecided.add(thing)
            if thing.traits.gives:
                self.inventory.finds.append(FINDS[thing.traits.gives])
        self.visible = in_view(level, cell, self.sight, self.shut)
        if chamber := level.chamber_at(cell):  # a puzzle is seen whole
            self.visible |= chamber_cells(level, chamber, cell)
        fresh = (self.visible if move.moved else self.visible | self._charted()) - self.seen
        self.seen |= fresh
        return replace(move, took=took, fresh=fresh, spotted=self._notice_new_marks())

    def _charted(self) -> set[Cell]:
        """Return the cells that map scraps show: the exit's room, then keys' and levers'."""
        level = self.level
        scraps = self.inventory.charts
        places = [level.exit, *(it.at for it in level.things if it.is_key)] if scraps else []
        rooms = {level.owner(at): at for at in places if level.owner(at) not in self._secret}
        return {cell for at in list(rooms.values())[:scraps] for cell in room_cells_near(level, at)}

    def _notice_new_marks(self) -> tuple[Mark, ...]:
        """Record and return the notable marks that the player sees for the first time."""

        def shows(mark: Mark) -> bool:
            reach = self.inventory.secret_range if mark.hint else FAR + 1
            return any(
                dist(cell, self.position) <= reach for cell in self.visible & set(mark.cells)
            )

        near = Box.at(self.position).grown(FAR + 1)
        spotted = tuple(
            mark
            for mark in (*self.scene.marks(near), *self._marks_of_play(near))
            if mark.notable and mark.cells not in self.noticed and shows(mark)
        )
        self.noticed.update(mark.cells for mark in spotted)
        return spotted
