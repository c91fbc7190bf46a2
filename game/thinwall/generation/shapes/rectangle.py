"""A rectangle, at most about twice as long as it is wide."""

from math import isqrt

from thinwall.generation.shapes.site import Site
from thinwall.geometry.grid import Box


def rectangle(site: Site) -> int:
    """Return the mask of a rectangle of random proportions, centred on the origin."""
    short = site.rng.randint(max(2, isqrt(site.size // 2)), max(2, isqrt(site.size)))
    long = site.size // short
    width, height = (short, long) if site.rng.random() < 0.5 else (long, short)
    left, top = site.origin[0] - width // 2, site.origin[1] - height // 2
    return site.frame.block(Box(left, top, left + width, top + height))
