"""A compact, organic room with a few lobes."""

from math import isqrt

from thinwall.generation.shapes.organic import HEADINGS, flesh, roomy_part, tendril
from thinwall.generation.shapes.site import Site
from thinwall.geometry.grid import Box


def cave(site: Site) -> int:
    """Return the mask of a compact, organic room with a few lobes."""
    rng = site.rng
    span = isqrt(site.size)
    lobes = rng.choice((2, 3, 3, 4))
    heading = rng.randrange(HEADINGS)
    spine = site.frame.block(Box(*site.origin, site.origin[0] + 2, site.origin[1] + 2))
    roomy = roomy_part(site)
    for lobe in range(lobes if span > 4 else 0):  # a tiny cave is all body
        length = rng.randint(span // 4, span // 2 + 1)
        spine |= tendril(site, roomy, heading + lobe * HEADINGS // lobes, length, curl=0.3)
    return flesh(site, spine)
