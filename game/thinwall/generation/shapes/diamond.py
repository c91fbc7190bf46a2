"""A square standing on its corner."""

from math import isqrt

from thinwall.generation.shapes.site import Site


def diamond(site: Site) -> int:
    """Return the mask of a diamond of about the size, centred on the origin."""
    radius = max(1, (isqrt(2 * site.size - 1) - 1) // 2)  # it has 2r² + 2r + 1 cells
    mask = site.mask([(0, 0)])
    for _ in range(radius):
        mask = site.frame.spread(mask)
    return mask
