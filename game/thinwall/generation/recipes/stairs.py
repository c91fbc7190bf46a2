"""Where the stairs are, which follows from the seed, the depth and the size alone.

So the start of each depth is the exit of the one above, in any styles, and any depth can be made
without those above it. The stairs lie at one end of the map and at the other, by turns.
"""

from dataclasses import replace
from itertools import product
from math import dist
from random import Random

from thinwall.common.errors import ThinwallError, quoted
from thinwall.generation.recipes.plan import SIDES
from thinwall.generation.recipes.request import Request
from thinwall.geometry.grid import Box, Cell

_LEAST_APART = 3


def stairs_of(request: Request) -> tuple[Cell, Cell]:
    """Return the start and the exit. If the recipe gives only one, the other is far from it."""
    width, height = request.size
    recipe = request.recipe
    start, exit = ((place[0], place[1]) if place else None for place in (recipe.start, recipe.exit))
    for name, cell in (("start", start), ("exit", exit)):
        if cell and not Box(0, 0, width, height).holds(cell):
            raise ThinwallError(f"The {name} {quoted(cell)} is off a map of {width}x{height}.")
    if start and exit and _too_close(start, exit):
        raise ThinwallError(f"The start and the exit must be at least {_LEAST_APART} cells apart.")
    usual = _stairs_from_seed(request)
    if not (given := start or exit):
        return usual
    far = max(usual[:: -1 if start else 1], key=lambda cell: dist(cell, given))
    if _too_close(far, given):
        far = max(product((1, width - 2), (1, height - 2)), key=lambda cell: dist(cell, given))
    return start or far, exit or far


def _too_close(a: Cell, b: Cell) -> bool:
    return Box.at(a).grown(_LEAST_APART - 1).holds(b)


def starting_at(request: Request, start: Cell) -> Request:
    """Return the request changed so that its level starts at `start`, the exit of the one above."""
    if request.recipe.start or request.recipe.exit:
        request = replace(request, recipe=request.recipe.but({"start": (), "exit": ()}))
    if start == stairs_of(request)[0]:
        return request
    return replace(request, recipe=request.recipe.but({"start": start}))


def _stairs_from_seed(request: Request) -> tuple[Cell, Cell]:
    """Return a depth's start and exit, such that the start is the exit of the depth above."""
    width, height = request.size
    dice = Random(f"stairs:{request.surface}")
    nearly_square = 3 * max(width, height) <= 4 * min(width, height)
    across = dice.random() < 0.5 if nearly_square else width > height
    length, breadth = (width, height) if across else (height, width)
    margin = min(10, min(width, height) // 6 + 1)
    first_end = dice.getrandbits(1)
    recipes = request.recipe, request.recipe.on_last_depth()
    plans = [plan for recipe in recipes if (plan := recipe.planned())]
    side = SIDES.get(plans[0].rooms[plans[0].exit].side) if plans else None
    margin = min(max([margin, *(it.margin_for_stairs for it in plans)]), (breadth - 1) // 2)

    def exit_of(depth: int) -> Cell:
        rng = Random(f"stairs:{request.surface}:{depth}")
        along = margin + rng.randint(0, length // 10)
        along = length - 1 - along if (depth + first_end) % 2 else along
        aside = rng.randint(margin, breadth - 1 - margin)
        if side:  # the plan's side holds on depth 1, and so on every odd depth
            x, y = side if depth % 2 else (-side[0], -side[1])
            return _along(x, width, margin, rng), _along(y, height, margin, rng)
        return (along, aside) if across else (aside, along)

    return exit_of(request.depth - 1), exit_of(request.depth)


def _along(sign: int, length: int, margin: int, rng: Random) -> int:
    """Return a coordinate near 0, the middle or `length`, as `sign` is -1, 0 or 1."""
    if not sign:
        return rng.randint(length // 3, 2 * length // 3)
    return margin if sign < 0 else length - 1 - margin
