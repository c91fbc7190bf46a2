"""Play as a state and a pure step. The window, the tour and the solution all go through it."""

from typing import Literal, NamedTuple

from thinwall.geometry.grid import Cell, Direction, towards
from thinwall.level.model.chamber import Chamber
from thinwall.level.model.layout import Layout
from thinwall.level.model.passage import Passage
from thinwall.level.model.things import Thing
from thinwall.level.rules.moves import can_step, lets_through, locked
from thinwall.level.rules.pushing import Arrangement, board_of

PlayerStep = Direction | Literal["gate"]
"""A step that way, or taking the gate underfoot."""


class State(NamedTuple):
    """The state of play: all that decides what can be done next. It can be hashed."""

    position: Cell
    opened: frozenset[Passage] = frozenset()
    """The doors that stand open, and the gates that have been taken."""
    taken: frozenset[Thing] = frozenset()
    """The things picked up or worked, and the plates and eyes of each solved chamber."""
    held: frozenset[str] = frozenset()
    """The locks whose key or lever has been found, or whose chamber has been solved."""
    moved: frozenset[tuple[int, Arrangement]] = frozenset()
    """The room and the pieces of each chamber that is not as it first was."""

    def pieces_of(self, chamber: Chamber) -> Arrangement:
        """Return where a chamber's pieces stand: as moved, or else as they began."""
        return dict(self.moved).get(chamber.room) or board_of(chamber).first

    def with_pieces(self, chamber: Chamber, pieces: Arrangement) -> "State":
        moved = {it for it in self.moved if it[0] != chamber.room}
        if pieces != board_of(chamber).first:
            moved.add((chamber.room, pieces))
        return self._replace(moved=frozenset(moved))


def step(layout: Layout, state: State, action: PlayerStep) -> State:
    """Return the state after an action, or the very same state if something is in the way."""
    here = state.position
    shut = locked(state.held)
    passage = passage_met(layout, here, action)
    if action == "gate":
        if not passage or not lets_through(passage, here, shut):
            return state
        there = passage.beyond(here)
    else:
        there = towards(here, action)
        if not passage and (chamber := layout.chamber_at(here)) and chamber.holds(there):
            return _step_or_push_in_chamber(layout, chamber, state, there)
        if not can_step(layout, here, there, shut):
            return state
    if not (entered := _make_way(layout, state, there, passage)):
        return state
    state = entered
    if passage and (passage.traits.shuts or action == "gate") and passage not in state.opened:
        state = state._replace(opened=state.opened.union(layout.doorway(passage).passages))
    return arrive(layout, state, there)


def _step_or_push_in_chamber(layout: Layout, chamber: Chamber, state: State, there: Cell) -> State:
    """Return the state after stepping or pushing towards `there`; unchanged if neither can be."""
    board = board_of(chamber)
    if board.bit(there) & board.free(state.pieces_of(chamber)):
        return arrive(layout, state, there)
    pushed = _after_push(chamber, state, there)
    return arrive(layout, pushed, there) if pushed else state


def _make_way(layout: Layout, state: State, there: Cell, passage: Passage | None) -> State | None:
    """Return the state with any piece at `there` pushed on, or None if it cannot be pushed."""
    chamber = layout.chamber_at(there)
    if not chamber or board_of(chamber).bit(there) not in state.pieces_of(chamber):
        return state
    return None if passage and passage.traits.leaps else _after_push(chamber, state, there)


def _after_push(chamber: Chamber, state: State, there: Cell) -> State | None:
    board = board_of(chamber)
    for push in board.pushes(state.pieces_of(chamber), board.bit(state.position)):
        if push.piece == board.bit(there):
            return state.with_pieces(chamber, push.after)
    return None


def arrive(layout: Layout, state: State, cell: Cell) -> State:
    """Return the state with the player at `cell`, its things taken and a solved chamber opened."""
    found = [it for it in layout.things_at(cell) if it.traits.taken and it not in state.taken]
    chamber = layout.chamber_at(cell) or layout.chamber_at(state.position)  # by opening a door
    if (
        chamber
        and chamber.lock not in state.held
        and board_of(chamber).is_solved(state.pieces_of(chamber), chamber.shutters(state.opened))
    ):
        found += chamber.goals
    if not found:
        return state._replace(position=cell)
    held = state.held.union(thing.opens for thing in found if thing.opens)
    return state._replace(position=cell, taken=state.taken.union(found), held=held)


def put_back(state: State, chamber: Chamber) -> State:
    """Return the state with a chamber reset (rule 16), moving a trapped player to its doorway."""
    board = board_of(chamber)
    state = state.with_pieces(chamber, board.first)
    entry = chamber.needed[0]
    is_clear = board.bit(state.position) & board.reach(board.first, board.bit(entry))
    return (
        state._replace(position=entry) if chamber.holds(state.position) and not is_clear else state
    )


def passage_met(layout: Layout, cell: Cell, action: PlayerStep) -> Passage | None:
    """Return the passage that an action from `cell` would go through, or None."""
    if action == "gate":
        return layout.gate_at(cell)
    return layout.passage_between(cell, towards(cell, action))


def action_towards(layout: Layout, cell: Cell, following: Cell) -> PlayerStep:
    """Return the action that leads from `cell` to `following`, the next cell of a walk."""
    gate = layout.gate_at(cell)
    if gate and gate.beyond(cell) == following:
        return "gate"
    return following[0] - cell[0], following[1] - cell[1]
