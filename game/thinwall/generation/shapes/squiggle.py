"""A long, winding room. `squiggliness` runs from as compact as a cave (0) to a burrow (1)."""

from math import isqrt

from thinwall.generation.shapes.organic import HEADINGS, flesh, roomy_part, tendril
from thinwall.generation.shapes.site import Site


def squiggle(site: Site) -> int:
    """Return the mask of a long, winding room."""
    shortest, longest = isqrt(site.size) // 3, site.size // 7
    half = round(shortest + (longest - shortest) * site.squiggliness)
    heading = site.rng.randrange(HEADINGS)
    roomy = roomy_part(site)
    one_way = tendril(site, roomy, heading, half, curl=0.55)
    other_way = tendril(
        site, roomy, heading + HEADINGS // 2, 2 * half - one_way.bit_count(), curl=0.55
    )
    return flesh(site, one_way | other_way)
