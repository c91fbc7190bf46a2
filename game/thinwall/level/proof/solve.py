"""A short walk from the start to the exit that fetches the keys it needs and uses no secret."""

from collections.abc import Collection

from thinwall.geometry.grid import Cell
from thinwall.level.model.layout import Layout
from thinwall.level.model.passage import SECRET_DOORS, PassagesWhere
from thinwall.level.proof.areas import Areas
from thinwall.level.rules import moves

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
    """To the nearest wanted key, again and again, then to the exit; failing that, to any key."""
    held: set[str] = set()
    still_locked = moves.locked(held)
    shut = PassagesWhere(lambda way: way.traits.secret or way in still_locked)
    walk: list[Cell] = []
    leg: list[Cell] | None = [start]
    while leg:
        walk[-1:] = leg
        held.update(thing.opens for cell in leg for thing in layout.things_at(cell) if thing.opens)
        left = {
            thing.at: thing.opens
            for thing in layout.things
            if thing.opens and thing.opens not in held
        }
        first = {cell for cell, lock in left.items() if lock in wanted}
        if leg := moves.route(layout, walk[-1], first, shut):
            continue
        if last := moves.route(layout, walk[-1], {exit}, shut):
            return walk[:-1] + last
        leg = moves.route(layout, walk[-1], set(left), shut)
    return None
