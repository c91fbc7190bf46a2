"""Play as a state and a pure step. The window, the tour and the solution all go through it."""

from typing import Literal, NamedTuple

from thinwall.geometry.grid import Cell, Direction, towards
from thinwall.level.model.layout import Layout
from thinwall.level.model.passage import Passage
from thinwall.level.model.things import Thing
from thinwall.level.rules.moves import can_step, lets_through, locked

Action = Direction | Literal["gate"]
"""A step that way, or taking the gate underfoot."""


class State(NamedTuple):
    """The state of play: all that decides what can be done next. It can be hashed."""

    position: Cell
    opened: frozenset[Passage] = frozenset()
    """The doors that stand open, and the gates that have been taken."""
    taken: frozenset[Thing] = frozenset()
    held: frozenset[str] = frozenset()
    """The locks whose key or lever has been found."""


def step(layout: Layout, state: State, action: Action) -> State:
    """The state after an action. It is the very same one if something is in the way."""
    here, shut = state.position, locked(state.held)
    passage = passage_met(layout, here, action)
    if action == "gate":
        if not passage or not lets_through(passage, here, shut):
            return state
        there = passage.beyond(here)
    elif not can_step(layout, here, there := towards(here, action), shut):
        return state
    if passage and (passage.traits.shuts or action == "gate") and passage not in state.opened:
        state = state._replace(opened=state.opened.union(layout.doorway(passage).passages))
    return arrive(layout, state, there)


def arrive(layout: Layout, state: State, cell: Cell) -> State:
    """The state on coming to a cell, where all that can be taken is."""
    found = [it for it in layout.things_at(cell) if it.traits.taken and it not in state.taken]
    if not found:
        return state._replace(position=cell)
    held = state.held.union(thing.opens for thing in found if thing.opens)
    return State(cell, state.opened, state.taken.union(found), held)


def passage_met(layout: Layout, cell: Cell, action: Action) -> Passage | None:
    if action == "gate":
        return layout.gate_at(cell)
    return layout.passage_between(cell, towards(cell, action))


def action_towards(layout: Layout, cell: Cell, following: Cell) -> Action:
    """The action that leads on to the next cell of a walk."""
    gate = layout.gate_at(cell)
    if gate and gate.beyond(cell) == following:
        return "gate"
    return following[0] - cell[0], following[1] - cell[1]
