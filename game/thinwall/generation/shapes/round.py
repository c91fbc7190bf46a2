"""A disc."""

from functools import cache
from math import isqrt

from thinwall.generation.shapes.site import Site
from thinwall.geometry.grid import Box


def round_room(site: Site) -> int:
    """The largest disc within the size. One of even width has its middle on a corner."""
    width = isqrt(site.size * 14 // 11) + 1
    while sum(length for _, _, length in _disc(width)) > site.size:
        width -= 1
    x, y = site.origin
    block = site.frame.block
    return sum(block(Box(x + dx, y + dy, x + dx + n, y + dy + 1)) for dx, dy, n in _disc(width))


@cache
def _disc(width: int) -> list[tuple[int, int, int]]:
    """For each row of a disc: where it begins, and its length."""
    span = range(-((width - 1) // 2), width // 2 + 1)
    shift, limit = 1 - width % 2, width * width - width
    rows = {
        dy: [dx for dx in span if (2 * dx - shift) ** 2 + (2 * dy - shift) ** 2 <= limit]
        for dy in span
    }
    return [(row[0], dy, len(row)) for dy, row in rows.items() if row]
