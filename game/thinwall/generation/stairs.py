"""Where the stairs are. It follows from the seed, the depth and the size alone.

So the start of each depth is the exit of the one above, in any styles, and any depth can be made
without those above it. The stairs lie at one end of the map and at the other, by turns.
"""

from random import Random

from thinwall.generation.request import Request
from thinwall.geometry.grid import Cell


def stairs_of(request: Request) -> tuple[Cell, Cell]:
    """The start and the exit."""
    width, height = request.size
    dice = Random(f"stairs:{request.surface}")
    nearly_square = 3 * max(width, height) <= 4 * min(width, height)
    across = dice.random() < 0.5 if nearly_square else width > height
    length, breadth = (width, height) if across else (height, width)
    margin, first_end = min(10, min(width, height) // 6 + 1), dice.getrandbits(1)

    def below(depth: int) -> Cell:
        rng = Random(f"stairs:{request.surface}:{depth}")
        along = margin + rng.randint(0, length // 10)
        along = length - 1 - along if (depth + first_end) % 2 else along
        aside = rng.randint(margin, breadth - 1 - margin)
        return (along, aside) if across else (aside, along)

    return below(request.depth - 1), below(request.depth)
