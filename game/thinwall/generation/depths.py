"""What lies below a level (rule 17). The stairs, the exports and the menu all ask here.

The answer follows from the level alone, so it is the same wherever the level has been.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import islice

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import counted
from thinwall.generation.origin import request_of
from thinwall.generation.recipes.recipe import depth_styles, style_recipe
from thinwall.generation.recipes.request import Request
from thinwall.generation.recipes.stairs import stairs_of, starting_at
from thinwall.generation.running import make_level
from thinwall.generation.stories import continuing
from thinwall.geometry.grid import Cell
from thinwall.level.level import Level


def request_below(level: Level) -> Request | None:
    """Return the request for the next depth, or None if the level ends in a relic."""
    return None if level.ends_in_relic else _below(request_of(level), level.exit)


def most_depths_from(level: Level, limit: int) -> int:
    """Return how many depths an export can hold from `level` down, up to `limit`."""
    if _relic_can_move(level):
        return limit
    return 1 + len(list(islice(_requests_below(level), limit - 1)))


def depths_from(
    level: Level, count: int, make: Callable[[Request], Level] = make_level
) -> list[Level]:
    """Return `level` and the levels below it, `count` in all.

    If its recipe has a relic and does not say on which depth, the relic goes to the last of them.
    """
    if count > 1 and _relic_can_move(level):
        request = request_of(level)
        recipe = request.recipe.but({"last_depth": request.depth + count - 1})
        level = continuing(level, make(replace(request, recipe=recipe)))
    requests = list(islice(_requests_below(level), count - 1))
    if len(requests) < count - 1:
        raise ThinwallError(
            f"The relic ends this place after {counted(len(requests) + 1, 'depth')}, so there "
            f"cannot be {count}. For depths without end, name a style, such as caverns."
        )
    return [level, *(continuing(level, make(request)) for request in requests)]


def _requests_below(level: Level) -> Iterator[Request]:
    """Yield the request for each depth below the level, without end unless one has a relic."""
    request = request_below(level)
    while request:
        yield request
        request = None if request.has_relic else _below(request, stairs_of(request)[1])


def _below(request: Request, exit: Cell) -> Request:
    """Return the request for the depth below, starting at `exit`. It keeps the hallway width."""
    deeper = request.deeper()
    recipe = request.recipe
    if recipe.below:
        # The expedition's depths are one place, so a count of rooms is for all of them.
        rooms = recipe.rooms if recipe.below in depth_styles() and not recipe.plan else None
        below = style_recipe(recipe.below).with_more(rooms, recipe.hallway_width)
        deeper = replace(deeper, recipe=below)
    return starting_at(deeper, exit)


def _relic_can_move(level: Level) -> bool:
    """Tell whether the level can be made again with its relic on a lower depth, losing nothing."""
    if not level.ends_in_relic:
        return False
    request = request_of(level)
    if request.recipe.last_depth or request.left_out:
        return False
    try:
        again = make_level(request)
    except ThinwallError:
        return False
    is_alike = again == level and _users_fields(again) == _users_fields(level)
    return is_alike and level.story in (None, continuing(level, again).story)


def _users_fields(level: Level) -> list[Mapping[str, object]]:
    return [part.fields for part in (level, *level.rooms, *level.passages, *level.things)]
