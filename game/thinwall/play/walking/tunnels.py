"""Where a held key leads when the way is not straight ahead."""

from thinwall.art.painted.corners import corners
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, Direction, towards
from thinwall.level.rules import moves
from thinwall.play.walking.walk import Walk


def way_on(walk: Walk, heading: Direction) -> Direction | None:
    """Return the only way to go other than back, if the player is in a hallway with just one."""
    here = walk.position
    back = _opposite(heading)
    ways = [way for way in DIRECTIONS if way != back and _is_open(walk, here, way)]
    return ways[0] if len(ways) == 1 and walk.room.hallway else None


def along_slope(walk: Walk, held: Direction) -> Direction | None:
    """Return the step aside that follows the wall ahead, if that wall is drawn as a slope.

    A slope's steps are one or two cells long. It begins at a corner that it cuts.
    """
    here = walk.position
    for aside in (held[::-1], _opposite(held[::-1])):
        near, behind = towards(here, aside), towards(here, _opposite(aside))
        if walk.level.owner(near) != walk.level.owner(here):
            continue
        corner = towards(held, _opposite(aside))
        if _is_open(walk, near, held):
            came_along = _is_open(walk, here, _opposite(aside))
            slopes = _is_cut(walk, behind if came_along else here, corner)
        else:
            leads_on = _is_open(walk, near, aside) and _is_open(walk, towards(near, aside), held)
            slopes = leads_on and _is_cut(walk, here, corner)
        if slopes:
            return aside
    return None


def _is_cut(walk: Walk, cell: Cell, diagonal: Direction) -> bool:
    """Tell whether a slope cuts off the cell's corner in the direction `diagonal`."""
    right, down = diagonal[0] > 0, diagonal[1] > 0
    looks = corners(walk.scene, Box.at((cell[0] + right, cell[1] + down)))
    quarter = 3 - right - 2 * down
    return any(look.slope and look.slope.cut == quarter for look in looks)


def _is_open(walk: Walk, cell: Cell, way: Direction) -> bool:
    """Tell whether a held key may step that way from `cell`. It never finds a secret door."""
    beyond = towards(cell, way)
    can_step = moves.can_step(walk.level, cell, beyond, walk.locked)
    return can_step and not walk.scene.wall_between(cell, beyond)


def _opposite(way: Direction) -> Direction:
    return -way[0], -way[1]
