"""The hint in a chamber: the next push is first shown, and then played."""

from typing import NamedTuple

from thinwall.geometry.grid import Cell
from thinwall.level.proof.solve import legs_to_solve_chamber
from thinwall.level.rules.play import State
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
    return Advice(walk.state, next(legs_to_solve_chamber(walk.level, walk.state), []))
