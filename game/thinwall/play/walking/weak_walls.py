"""The thin walls that are worth a pick, and the shortest walk that picks could give."""

from collections.abc import Iterable, Iterator
from math import dist

from thinwall.level.editing.tools import level_after
from thinwall.level.level import Level
from thinwall.level.model.passage import PassagesWhere
from thinwall.level.rules import moves
from thinwall.level.rules.tools import Use, use_towards

_LONG_WAY_ROUND = 12  # steps


def leads_to_relic(level: Level, use: Use) -> bool:
    """Tell whether a tool would break into the relic's room, which the game does not allow."""
    return level.ends_in_relic and level.owner(use.start) != level.owner(level.exit) == level.owner(
        use.end
    )


def weak_walls(level: Level, rooms: Iterable[int], held: frozenset[str]) -> Iterator[Use]:
    """Yield a use of a pick for each border of `rooms` with a long way round, given `held` keys."""
    pairs = {(min(id, other), max(id, other)) for id in rooms for other in level.touching[id]}
    return filter(None, (_weak_wall_between(level, *pair, held) for pair in sorted(pairs)))


def _weak_wall_between(level: Level, one: int, other: int, held: frozenset[str]) -> Use | None:
    """Return a pick's use between two rooms, if it is allowed and saves a long way round."""
    rooms = level.room(one), level.room(other)
    if any(room.secret or room.id in level.chambers for room in rooms):
        return None
    doorways = [way.cell for way in level.room_graph().ways_from(one) if way.onward == other]
    edges = sorted(rooms[0].ground.edges_to(rooms[1].ground))
    middle = edges[len(edges) // 2]
    a, b = max(edges, key=lambda it: dist(it.a, doorways[0])) if doorways else middle
    use = use_towards(level, a, (b[0] - a[0], b[1] - a[1]))
    if not use or (level.ends_in_relic and level.owner(level.exit) in (one, other)):
        return None
    locked = moves.locked(held)
    shut = PassagesWhere(lambda way: way.traits.secret or way in locked)
    return use if level.flow(b, shut=shut, limit=_LONG_WAY_ROUND).steps(a) is None else None


def best_wall(level: Level) -> tuple[Use, Level] | None:
    """Return the weak wall that saves the most steps, and the level with it broken; or None."""
    uses = weak_walls(level, level.rooms_by_id, frozenset())
    broken = [(use, level_after(level, use)) for use in uses]
    best = min(broken, key=lambda it: par_of(it[1]), default=None)
    return best if best and par_of(best[1]) < par_of(level) else None


def par_with_picks(level: Level, picks: int) -> int:
    """Return the steps of the solution if each of so many picks breaks the best wall left."""
    for _ in range(picks):
        if not (best := best_wall(level)):
            break
        level = best[1]
    return par_of(level)


def par_of(level: Level) -> int:
    """Return the number of steps in the level's solution, or 0 if it has none."""
    return len(level.solution() or [None]) - 1
