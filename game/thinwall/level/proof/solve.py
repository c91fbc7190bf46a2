"""A short walk from the start to the exit that fetches the keys it needs and uses no secret."""

from collections.abc import Collection, Iterable, Iterator

from thinwall.geometry.grid import Cell
from thinwall.level.model.chamber import Chamber
from thinwall.level.model.layout import FinishedLayout, Layout
from thinwall.level.model.passage import SECRET_DOORS, PassagesWhere, Shut
from thinwall.level.proof.areas import Areas
from thinwall.level.proof.pushes import solution
from thinwall.level.rules import moves, play
from thinwall.level.rules.play import State
from thinwall.level.rules.pushing import board_of
from thinwall.level.rules.routes import route, route_for

_MOST_SHORTCUTS_TRIED = 6


def solve(layout: Layout, start: Cell, exit: Cell) -> list[Cell] | None:
    """Return the cells of a short walk to `exit` that fetches keys and uses no secret, or None."""
    keys = lock_places(layout)
    wanted = _minimal_locks_to_exit(Areas(layout), start, exit) if keys else []
    if not (best := _walk(layout, start, exit, wanted)):
        return None
    # A lever in a room on the way may open a shorter way on.
    on_the_way = dict.fromkeys(map(layout.owner, best))
    near = (lock for cell, lock in keys.items() if layout.owner(cell) in on_the_way)
    handy = [lock for lock in dict.fromkeys(near) if lock not in wanted]
    for lock in handy[:_MOST_SHORTCUTS_TRIED]:
        if (walk := _walk(layout, start, exit, [*wanted, lock])) and len(walk) < len(best):
            best = walk
            wanted = [*wanted, lock]
    return best


def lock_order(layout: FinishedLayout) -> list[str]:
    """Return the locks in an order in which they can be opened, those before the exit first."""
    areas = Areas(layout)
    order = _minimal_locks_to_exit(areas, layout.start, layout.exit)
    every = {thing.opens for thing in layout.things if thing.opens}
    for shut in SECRET_DOORS, ():
        if not every.issubset(order):
            order = areas.reach(areas.node(layout.start), shut, order).found
    return order


def _minimal_locks_to_exit(areas: Areas, start: Cell, exit: Cell) -> list[str]:
    """Return locks that suffice to reach the exit without secret doors, none of them spare."""
    first, last = areas.node(start), areas.node(exit)
    needed = areas.reach(first, SECRET_DOORS, until=last).used
    for lock in needed[::-1]:
        others = [other for other in needed if other != lock]
        if last in areas.reach(first, SECRET_DOORS, until=last, usable=others).nodes:
            needed = others
    return needed


def _walk(layout: Layout, start: Cell, exit: Cell, wanted: Collection[str]) -> list[Cell] | None:
    """Return a walk to the `wanted` keys, or any if it must, and then to the exit; or None."""
    state = play.arrive(layout, State(start), start)
    walk = [start]
    while True:
        shut = _secret_or_locked(state)
        left = {cell: lock for cell, lock in lock_places(layout).items() if lock not in state.held}
        first = {cell for cell, lock in left.items() if lock in wanted}
        leg = route(layout, state, first, shut)
        if not leg and (last := route(layout, state, {exit}, shut)):
            return walk + last[1:]
        if not (leg := leg or route(layout, state, set(left), shut)):
            return None
        before = state
        state = _after_walking(layout, state, leg[1:])
        pushing = walk_to_solve_chamber(layout, state)
        state = _after_walking(layout, state, pushing)
        if state.held == before.held:  # what claims to open a lock cannot be taken
            return None
        walk += leg[1:] + pushing


def lock_places(layout: Layout) -> dict[Cell, str]:
    """Return the cells to go to for each lock: its key or lever, or a way into its chamber."""
    places = {cell: it.lock for it in layout.chambers.values() for cell in it.needed}
    return places | {it.at: it.opens for it in layout.things if it.opens and not it.is_goal}


def walk_to_solve_chamber(layout: Layout, state: State) -> list[Cell]:
    """Return the cells to walk to solve the chamber underfoot; none if solved or unsolvable."""
    return [cell for leg in legs_to_solve_chamber(layout, state) for cell in leg]


def legs_to_solve_chamber(layout: Layout, state: State) -> Iterator[list[Cell]]:
    """Yield the cells to walk for each push in the chamber underfoot, and each door to open."""
    chamber = layout.chamber_at(state.position)
    if not chamber or chamber.lock in state.held:
        return
    pushes = solution(chamber, state.pieces_of(chamber), state.position)
    for push in () if pushes is None else (*pushes, None):
        while leg := _route_to_open_shutter(layout, state, chamber):
            yield leg
            state = _after_walking(layout, state, leg)
        if push:
            yield (leg := route_for(layout, state, push))
            state = _after_walking(layout, state, leg)


def _route_to_open_shutter(layout: Layout, state: State, chamber: Chamber) -> list[Cell]:
    """Return the cells to walk through a door that keeps a beam out, and back; or none."""
    for door in chamber.shutters(state.opened):
        inside, outside = door.ends if chamber.holds(door.a) else door.ends[::-1]
        if way := route(layout, state, {inside}, (), board_of(chamber).ground):
            return [*way[1:], outside, inside]
    return []


def _after_walking(layout: Layout, state: State, cells: Iterable[Cell]) -> State:
    for cell in cells:
        state = play.step(layout, state, play.action_towards(layout, state.position, cell))
    return state


def _secret_or_locked(state: State) -> Shut:
    still_locked = moves.locked(state.held)
    return PassagesWhere(lambda way: way.traits.secret or way in still_locked)
