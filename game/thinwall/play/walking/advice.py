"""The hint in a chamber: the next push is first shown, and then played."""

from typing import NamedTuple

from thinwall.geometry.grid import Cell
from thinwall.level.proof.pushes import solution
from thinwall.level.rules.play import State
from thinwall.level.rules.routes import route_for
from thinwall.play.walking.walk import Walk


class Advice(NamedTuple):
    state: State
    """The state in which the advice was given."""
    route: list[Cell]
    """The cells to walk, ending with the push. Empty if the chamber must be put back."""


def advice_for(walk: Walk) -> Advice | None:
    """Return the route to the next push, or None unless the player is at an unsolved chamber."""
    if not (chamber := walk.chamber) or chamber.lock in walk.held:
        return None
    state = walk.state
    inside = chamber.holds(walk.position)
    pushes = solution(chamber, state.pieces_of(chamber), walk.position) if inside else None
    return Advice(state, route_for(walk.level, state, pushes[0]) if pushes else [])
