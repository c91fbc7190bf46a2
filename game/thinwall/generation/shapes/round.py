"""A disc."""

from functools import cache
from math import isqrt

from thinwall.generation.shapes.site import Site


def round_room(site: Site) -> int:
    """Return the largest disc within the size. One of even width has its middle on a corner."""
    width = isqrt(site.size * 14 // 11) + 1
    while sum(map(int.bit_count, _disc_row_masks(width))) > site.size:
        width -= 1
    x, y = site.origin
    half = (width - 1) // 2
    rows = enumerate(_disc_row_masks(width), -half)
    return site.frame.read({y + row: bits << x >> half for row, bits in rows})


@cache
def _disc_row_masks(width: int) -> list[int]:
    from_middle = range(1 - width, width, 2)  # in half cells
    limit = width * width - width
    return [
        sum(1 << x for x, dx in enumerate(from_middle) if dx * dx + dy * dy <= limit)
        for dy in from_middle
    ]
