"""How large a plan's rooms are, and how large a map they need."""

from math import isqrt, sqrt
from random import Random

from thinwall.common.errors import Argument, ThinwallError
from thinwall.generation.recipes.inputs import Size
from thinwall.generation.recipes.plan import SIZES, Plan
from thinwall.generation.recipes.recipe import Recipe
from thinwall.geometry.grid import MAX_SIDE
from thinwall.level.model.kinds import TERRAIN

_LEAST_ROOM = 6  # cells
_TIGHTEST = 60  # cells of the map for each room that is not a vault
_SLACK = 0.9  # round rooms pack closer than the squares round them
_LEAST_SIDE = 16
_BORDER = 5  # cells, both sides together


def usual_cells(plan: Plan, place: int, recipe: Recipe) -> int:
    """Return how many cells a planned room has, before random variation."""
    room = plan.rooms[place]
    least, most = recipe.room_size
    if room.vault:
        return len(room.vault.cut(0).whole)
    if isinstance(room.size, int):
        return max(room.size, least_cells(plan, place, recipe))
    if room.size:
        share = SIZES[room.size]
    elif place in plan.secret:
        share = SIZES["small"] * 2 / 3
    elif is_lair(plan, place, recipe):
        share = SIZES["huge"]
    else:
        share = 1 + min(3, max(0, len(plan.ways_at[place]) - 3) / 5)
    if room.terrain and TERRAIN[room.terrain].open:
        share *= 1.4
    return max(_LEAST_ROOM + least_cells(plan, place, recipe), int((3 * least + most) / 4 * share))


def least_cells(plan: Plan, place: int, recipe: Recipe) -> int:
    """Return how many cells a planned room needs for its ways, things and terrain."""
    room = plan.rooms[place]
    width = 1 if place in plan.secret else recipe.hallway_width[0]
    pool = 8 + 24 * width if room.terrain and TERRAIN[room.terrain].open else 0
    things = sum(10 if thing.traits.solid else 2 for thing in room.holds)
    stairs = 4 + pool // 2 if place in (plan.start, plan.exit) else 0
    return 6 * width + (2 + width * width) * len(plan.ways_at[place]) + things + pool + stairs


def cells_for(plan: Plan, place: int, recipe: Recipe, scale: float, rng: Random) -> int:
    """Pick how many cells a planned room should aim for. A room whose size is given varies less."""
    room = plan.rooms[place]
    cells = usual_cells(plan, place, recipe)
    if not isinstance(room.size, int):
        cells = int(cells * (rng.uniform(0.9, 1.1) if room.size else rng.uniform(0.7, 1.3)))
    return max(least_cells(plan, place, recipe), int(cells * scale))


def radius_of(plan: Plan, place: int, recipe: Recipe, cells: int) -> float:
    """Return a planned room's radius. A vault's includes its rock, and a way round that."""
    if vault := plan.rooms[place].vault:
        box = vault.cut(0).whole.box
        return (2 * max(box.size) + min(box.size)) / 6 + 1 + recipe.hallway_width[1]
    return 0.6 * sqrt(cells)


def spacing_of(recipe: Recipe) -> int:
    """Return how many cells of rock should lie between two rooms that a hallway joins."""
    return max(3, min(recipe.spacing, 12)) + 2 * (recipe.hallway_width[1] - 1)


def is_lair(plan: Plan, place: int, recipe: Recipe) -> bool:
    """Tell whether the planned room is the lair: the exit's room, in the chain layout."""
    return recipe.layout == "chain" and place == plan.exit


def map_size(recipe: Recipe) -> Size:
    """Return a map size that fits a recipe's plan, on the last depth too."""
    recipes = recipe, recipe.on_last_depth()
    height = isqrt(int(max(map(_area_needed, recipes))) * 7 // 8)
    height = max(height, *map(_length_needed, recipes))
    return min(MAX_SIDE, height * 8 // 7 + _BORDER), min(MAX_SIDE, height + _BORDER)


def scale_for(recipe: Recipe, size: Size) -> float:
    """Return the share of their usual cells that planned rooms can have on a map of this size."""
    return min(1, 1.05 * (size[0] - _BORDER) * (size[1] - _BORDER) / _area_needed(recipe))


def refuse_if_cramped(plan: Plan, recipe: Recipe, size: Size) -> None:
    vaults = [room.vault.cut(0).whole.box.grown(2) for room in plan.rooms if room.vault]
    least = sum(box.width * box.height for box in vaults)
    if size[0] * size[1] < least + _TIGHTEST * (len(plan.rooms) - len(vaults)):
        raise does_not_fit(plan, recipe, size)


def does_not_fit(plan: Plan, recipe: Recipe, size: Size) -> ThinwallError:
    """Make the error for a map that is too small. It names a size to try."""
    width, height = (
        min(MAX_SIDE, max(usual, side * 5 // 4))
        for usual, side in zip(map_size(recipe), size, strict=True)
    )
    return ThinwallError(
        f"The plan's {len(plan.rooms)} rooms do not fit on a map of {size[0]}x{size[1]}. "
        "Make the map larger, as with ",
        Argument("size", f"{width}x{height}"),
        ".",
    )


def _area_needed(recipe: Recipe) -> float:
    area = 0.0
    if plan := recipe.planned():
        gap = spacing_of(recipe) * (0.4 if recipe.join == "rooms" else 0.8)
        for place in range(len(plan.rooms)):
            across = 2 * radius_of(plan, place, recipe, usual_cells(plan, place, recipe)) + gap
            area += across * across
        area *= _SLACK + _extra_area_share_for_ways(plan)
    return max(area, _TIGHTEST)


def _length_needed(recipe: Recipe) -> int:
    """Return the least side of a map on which the plan's two largest rooms fit end to end."""
    if not (plan := recipe.planned()):
        return 0
    places = range(len(plan.rooms))
    radii = sorted(
        radius_of(plan, place, recipe, usual_cells(plan, place, recipe)) for place in places
    )
    two = radii[-1] + radii[-2]
    return int(max(_LEAST_SIDE, 1.7 * two, 1.2 * two + 2 * plan.margin_for_stairs))


def _extra_area_share_for_ways(plan: Plan) -> float:
    rooms = len(plan.rooms)
    loops = len(plan.ways) - rooms + 1
    busy = sum(max(0, len(ways) - 3) for ways in plan.ways_at)
    return min(0.8, (0.3 * loops + 0.8 * busy) / rooms)
