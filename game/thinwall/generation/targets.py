"""A recipe, fitted to one size of map."""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from math import isqrt
from random import Random

from thinwall.common.errors import ThinwallError, quoted, unknown
from thinwall.common.wording import as_text, normalised
from thinwall.generation.recipes.plan import Plan, PlannedRoom
from thinwall.generation.recipes.plan_words import meaning_of
from thinwall.generation.recipes.recipe import Recipe
from thinwall.generation.recipes.request import Request
from thinwall.generation.recipes.stairs import stairs_of
from thinwall.generation.shapes import SHAPES, Shape
from thinwall.geometry.grid import Cell
from thinwall.level.words.naming import share_of_depth
from thinwall.story.tables import place_of

_TIGHTEST = 24  # cells of the map for each room. Up to one for every 50, the count is always met.
_FEW_ROOMS = 6, 8  # what a small map gets, if it has this many cells for each:
_ROOMY = 90


@dataclass(frozen=True)
class Targets:
    recipe: Recipe
    shapes: Mapping[str, Shape]
    weights: Mapping[str, float]
    rooms: int
    """How many ordinary rooms to make. With 0, `floor_wanted` decides."""
    floor_wanted: int
    least: int
    """The fewest cells that a room is asked to have."""
    most: int
    spacing: int
    start: Cell
    exit: Cell
    depth: int
    has_relic: bool
    place: str
    """What the level was built for, which its rooms are named after."""
    share: slice
    """Its own part of each list of names and vaults, which the next two depths leave alone."""
    plan: Plan | None

    @classmethod
    def fit(cls, request: Request, own_shapes: Mapping[str, Shape]) -> "Targets":
        """Return a request's targets. Rooms and gaps shrink on a small, thin or crowded map."""
        recipe = request.recipe_here
        area = request.size[0] * request.size[1]
        plan = recipe.planned()
        short = min(request.size)
        least, most = recipe.room_size
        fitted = min(most, area // 6, short * short // 2)
        spacing = min(recipe.spacing, short // 6)
        rooms = min(recipe.rooms, max(1, area // _TIGHTEST)) or _rooms_of_a_small_map(request)
        if plan:
            rooms = len(plan.rooms)
        elif rooms and recipe.layout == "pack":
            fitted = min(5000, area // rooms * 5 // 4)
        elif rooms:
            share = min(max(recipe.density, 0.42), 0.7)
            fitted = min(fitted, int(area / rooms * share * 1.3))
            spacing = min(spacing, max(1, isqrt(area // rooms) - isqrt(fitted) + 1))
        fitted = max(fitted, min(most, 6))
        if recipe.join == "hallways" and spacing:  # a wide hallway needs as much rock to be long
            spacing = max(spacing, recipe.hallway_width[1] + 1)
        shapes, weights = _shapes(recipe, own_shapes)
        if plan:
            plan = replace(plan, rooms=tuple(_with_its_shape(room, shapes) for room in plan.rooms))
        start, exit = stairs_of(request)
        asked = request.recipe
        return cls(
            recipe=recipe,
            shapes=shapes,
            weights=weights,
            rooms=rooms,
            floor_wanted=int(area * recipe.density),
            least=max(4, least * fitted // most),
            most=fitted,
            spacing=spacing,
            start=start,
            exit=exit,
            depth=request.depth,
            has_relic=request.has_relic,
            place=recipe.names or place_of(request.surface, asked.title, asked.story),
            share=share_of_depth(request.surface, request.depth),
            plan=plan,
        )

    @cached_property
    def too_small(self) -> int:
        """Return the size under which a new room gives its cells back."""
        # A narrow range is widened downwards, as no shape comes in every size.
        return max(4, min(self.least, self.most * 3 // 5))

    def too_small_for(self, shape: str) -> int:
        """Return `too_small`, or 4 for a user's own shape, which may come in one size only."""
        return self.too_small if self.shapes[shape] is SHAPES.get(shape) else 4

    @cached_property
    def span(self) -> int:
        """Return about how many cells wide a room is."""
        return isqrt((self.least + self.most) // 2)

    def pick_size(self, rng: Random) -> int:
        """Pick a room size to aim for, small ones more often. Smoothing takes a few cells off."""
        least = self.least + (self.most - self.least) // 7
        return least + int(min(rng.random(), rng.random()) * (self.most + 1 - least))

    def pick_shape(self, rng: Random) -> str:
        """Return the name of a random shape, by the weights."""
        names, limits = self._shapes_and_running_weights
        return names[bisect(limits, rng.random() * limits[-1], hi=len(names) - 1)]

    @cached_property
    def _shapes_and_running_weights(self) -> tuple[list[str], list[float]]:
        return list(self.weights), list(accumulate(self.weights.values()))


def _rooms_of_a_small_map(request: Request) -> int:
    """Return a count of rooms for a map that would otherwise get too few to explore; else 0."""
    recipe = request.recipe_here
    area = request.size[0] * request.size[1]
    natural = 2 * area * recipe.density / sum(recipe.room_size)
    if recipe.layout == "pack" or natural >= _FEW_ROOMS[1] or area >= 64 * 40 or area < 3 * _ROOMY:
        return 0
    return min(area // _ROOMY, Random(f"count:{request.seed}").randint(*_FEW_ROOMS))


def _shapes(recipe: Recipe, own: Mapping[str, Shape]) -> tuple[dict[str, Shape], dict[str, float]]:
    """Return all shapes by name, the user's included, and the weights of those to pick from."""
    if not isinstance(own, Mapping) or not all(isinstance(name, str) for name in own):
        raise ThinwallError(f"shapes maps names to functions, and cannot be {quoted(own)}.")
    own = {normalised(as_text(name)): shape for name, shape in own.items()}
    shapes = {**SHAPES, **own}
    unplanned = own.keys() - {normalised(str(room.get("shape"))) for room in recipe.plan.values()}
    # A user's shape that the recipe neither weighs nor plans is as common as its commonest.
    weights = dict.fromkeys(sorted(unplanned), max(recipe.shapes.values())) | dict(recipe.shapes)
    for name in weights:
        if name not in shapes:
            raise unknown("shape", name, shapes)
        if not callable(shapes[name]):
            raise ThinwallError(f"The shape {name!r} must be a function that takes a Site.")
    return shapes, {name: weight for name, weight in sorted(weights.items()) if weight}


def _with_its_shape(room: PlannedRoom, shapes: Mapping[str, Shape]) -> PlannedRoom:
    """Resolve a synonym for the room's shape, such as "circle", unless a user's shape has it."""
    if not room.shape or room.shape in shapes:
        return room
    if (shape := meaning_of("shape", room.shape)) not in shapes:
        raise ThinwallError(
            f"In the plan, at {quoted(room.name)}: {unknown('shape', shape, shapes)}"
        )
    return replace(room, shape=shape)
