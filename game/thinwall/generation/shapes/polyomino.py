"""Four or more square blocks, joined side to side.

Blocks lie on one grid across the whole map, so that rooms of like size interlock.
"""

from math import isqrt

from thinwall.generation.shapes.site import Site
from thinwall.geometry.grid import DIRECTIONS, Box, towards


def polyomino(site: Site) -> int:
    frame, side = site.frame, max(1, isqrt(site.size // 4))
    first = site.origin[0] // side, site.origin[1] // side
    tried, frontier = {first}, [first]
    mask = 0
    for _ in range(site.size // (side * side)):
        if not frontier:
            break
        block = frontier.pop(site.rng.randrange(len(frontier)))
        mask |= frame.block(Box.at(block).times(side))
        for x, y in (towards(block, way) for way in DIRECTIONS):
            middle = x * side + side // 2, y * side + side // 2
            if (x, y) not in tried and frame.bit(middle) & site.free:
                tried.add((x, y))
                frontier.append((x, y))
    return mask & site.free
