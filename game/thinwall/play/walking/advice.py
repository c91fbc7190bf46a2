"""The hint in a chamber: the next push is first shown, and then played."""

from typing import NamedTuple

from thinwall.geometry.grid import Cell
from thinwall.level.proof.pushes import solution
from thinwall.level.rules.play import State
from thinwall.level.rules.routes import route_for
from thinwall.play.walking.walk import Walk


class Advice(NamedTuple):
    state: State
    """The one that it was given in."""
    route: list[Cell]
    """It ends with the push. It is empty if the chamber must be put back."""


def advice_for(walk: Walk) -> Advice | None:
    """None outside a chamber, and in one that has been solved."""
    if not (chamber := walk.chamber) or chamber.lock in walk.held:
        return None
    state = walk.state
    inside = chamber.holds(walk.position)
    pushes = solution(chamber, state.pieces_of(chamber), walk.position) if inside else None
    return Advice(state, route_for(walk.level, state, pushes[0]) if pushes else [])
