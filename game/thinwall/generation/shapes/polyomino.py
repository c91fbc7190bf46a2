"""Four or more square blocks, joined side to side.

Blocks lie on one grid across the whole map, so that rooms of like size interlock.
"""

from math import isqrt

from thinwall.generation.shapes.site import Site
from thinwall.geometry.grid import Box


def polyomino(site: Site) -> int:
    """Return the mask of a room of square blocks, joined side to side at random."""
    frame = site.frame
    side = max(1, isqrt(site.size // 4))
    first = site.origin[0] // side, site.origin[1] // side
    tried = {first}
    frontier = [first]
    mask = 0
    free = site.free
    bit = frame.bit
    half = side // 2
    for _ in range(site.size // (side * side)):
        if not frontier:
            break
        x, y = frontier.pop(int(site.rng.random() * len(frontier)))
        mask |= frame.block(Box(x * side, y * side, x * side + side, y * side + side))
        for block in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            if block not in tried and bit((block[0] * side + half, block[1] * side + half)) & free:
                tried.add(block)
                frontier.append(block)
    return mask & free
