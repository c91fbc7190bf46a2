"""A short walk from the start to the exit that fetches the keys it needs and uses no secret."""

from collections.abc import Collection
from itertools import pairwise

from thinwall.geometry.grid import Cell
from thinwall.level.model.layout import FinishedLayout, Layout
from thinwall.level.model.passage import SECRET_DOORS, PassagesWhere, Shut
from thinwall.level.proof.areas import Areas
from thinwall.level.rules import moves, play
from thinwall.level.rules.play import State

_MOST_SHORTCUTS_TRIED = 6


def solve(layout: Layout, start: Cell, exit: Cell) -> list[Cell] | None:
    keys = {thing.at: thing.opens for thing in layout.things if thing.opens is not None}
    wanted = _needed(layout, start, exit) if keys else []
    if not (best := _walk(layout, start, exit, wanted)):
        return None
    # A lever in a room on the way may open a shorter way on.
    on_the_way = dict.fromkeys(map(layout.owner, best))
    handy = [
        lock
        for cell, lock in keys.items()
        if lock not in wanted and layout.owner(cell) in on_the_way
    ]
    for lock in handy[:_MOST_SHORTCUTS_TRIED]:
        if (walk := _walk(layout, start, exit, [*wanted, lock])) and len(walk) < len(best):
            best, wanted = walk, [*wanted, lock]
    return best


def lock_order(layout: FinishedLayout) -> list[str]:
    walk = solve(layout, layout.start, layout.exit) or []
    order = [thing.opens for cell in walk for thing in layout.things_at(cell) if thing.opens]
    areas = Areas(layout)
    for shut in SECRET_DOORS, ():
        order += areas.reach(areas.node(layout.start), shut, order).found
    return list(dict.fromkeys(order))


def _needed(layout: Layout, start: Cell, exit: Cell) -> list[str]:
    """Locks that are enough to get to the exit, and of which none can be spared."""
    areas = Areas(layout)
    first, last = areas.node(start), areas.node(exit)
    needed = areas.reach(first, SECRET_DOORS, until=last).used
    for lock in needed[::-1]:
        others = [other for other in needed if other != lock]
        if last in areas.reach(first, SECRET_DOORS, until=last, usable=others).nodes:
            needed = others
    return needed


def _walk(layout: Layout, start: Cell, exit: Cell, wanted: Collection[str]) -> list[Cell] | None:
    """A walk to each nearest wanted key in turn, then the exit; failing that, to any key."""
    state, walk = play.arrive(layout, State(start), start), [start]
    while True:
        shut = _secret_or_locked(state)
        left = {it.at: it.opens for it in layout.things if it.opens and it.opens not in state.held}
        first = {cell for cell, lock in left.items() if lock in wanted}
        leg = moves.route(layout, state.position, first, shut)
        if not leg and (last := moves.route(layout, state.position, {exit}, shut)):
            return walk + last[1:]
        if not (leg := leg or moves.route(layout, state.position, set(left), shut)):
            return None
        before = state
        for here, there in pairwise(leg):
            state = play.step(layout, state, play.action_towards(layout, here, there))
        if state.held == before.held:  # what claims to open a lock cannot be taken
            return None
        walk += leg[1:]


def _secret_or_locked(state: State) -> Shut:
    still_locked = moves.locked(state.held)
    return PassagesWhere(lambda way: way.traits.secret or way in still_locked)
