"""Routes for a player, round the pieces as they now stand and over those that have sunk."""

from collections.abc import Callable, Container, Set

from thinwall.geometry.grid import Cell
from thinwall.level.model.base_map import BaseMap
from thinwall.level.model.flat import Flat
from thinwall.level.model.layout import Layout
from thinwall.level.model.passage import Shut
from thinwall.level.rules import moves
from thinwall.level.rules.play import State
from thinwall.level.rules.pushing import Push, board_of


def route(
    layout: Layout,
    state: State,
    goal: Set[Cell] | Callable[[Cell], bool],
    shut: Shut,
    over: Container[Cell] | None = None,
) -> list[Cell] | None:
    """Return the player's shortest walk to a goal that pushes nothing, ends included, or None."""
    standing = []
    filled = {}
    for chamber in layout.chambers.values():
        for bit in state.pieces_of(chamber):
            if bit > 0:
                standing.append(board_of(chamber).cell(bit))
            else:
                filled[board_of(chamber).cell(bit)] = chamber.room
    ground = _Filled(layout, filled) if filled else layout
    return moves.route(ground, state.position, goal, shut, over, standing)


def route_for(layout: Layout, state: State, push: Push) -> list[Cell]:
    """Return the cells still to walk to make a push, in the chamber where the player stands."""
    chamber = layout.chamber_at(state.position)
    assert chamber
    board = board_of(chamber)
    way = route(layout, state, {board.cell(push.behind)}, (), board.ground)
    assert way
    return [*way[1:], board.cell(push.piece)]


class _Filled(BaseMap):
    """A map on which some holes are floor of their rooms."""

    flat: Flat

    def __init__(self, layout: Layout, rooms: dict[Cell, int]) -> None:
        owners = list(layout.flat.owners)
        for cell, room in rooms.items():
            owners[layout.flat.grid.number(cell)] = room
        self.width, self.height = layout.width, layout.height
        self.flat = layout.flat._replace(owners=owners)
