"""A disc."""

from functools import cache
from math import isqrt

from thinwall.generation.shapes.site import Site


def round_room(site: Site) -> int:
    """The largest disc within the size. One of even width has its middle on a corner."""
    width = isqrt(site.size * 14 // 11) + 1
    while len(cells := _disc(width)) > site.size:
        width -= 1
    return site.mask(cells)


@cache
def _disc(width: int) -> list[tuple[int, int]]:
    span = range(-((width - 1) // 2), width // 2 + 1)
    shift = 1 - width % 2
    return [
        (dx, dy)
        for dy in span
        for dx in span
        if (2 * dx - shift) ** 2 + (2 * dy - shift) ** 2 <= width * width - width
    ]
