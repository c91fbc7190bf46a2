"""Growing one room: where to begin, what a shape may have, and whether the room is kept."""

from collections.abc import Generator, Iterable
from functools import reduce
from math import isqrt
from operator import or_
from random import Random
from typing import NamedTuple

from thinwall.common.errors import ThinwallError
from thinwall.generation.build import Build
from thinwall.generation.recipes.recipe import Recipe
from thinwall.generation.shapes import Shape, Site
from thinwall.geometry.frame import Frame
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room

Growth = Generator[Step, None, Room | None]


class Clearing(NamedTuple):
    """Where a new room may grow. All floor in the area is either barred or a friend."""

    area: Region
    barred: Region
    friends: Region = Region()
    """The rooms that it may touch."""
    waters: Region = Region()

    @property
    def free(self) -> Region:
        return self.area - self.barred - self.friends - self.waters


def reach_of(size: int) -> int:
    """Return how far from its origin a room of `size` cells may reach."""
    return isqrt(size) + 4


def clearing_in(build: Build, box: Box, friends: Iterable[Room], spacing: int) -> Clearing:
    """Return where in `box` a new room may grow: touching `friends`, but off all other floor."""
    area = build.area(box)
    box = box.within(build.box)
    # Floor may lie just outside the box, so the box's own margin is barred too.
    sides = zip(box, box.grown(-spacing), build.box, strict=True)
    known = Box(*(side if side == map_edge else inner for side, inner, map_edge in sides))
    friendly = reduce(or_, (area & room.ground for room in friends))
    strangers = (area & build.floor) - friendly
    if not spacing:  # it may touch them all
        friendly, strangers = friendly | strangers - build.claims.reserved, area - area
    barred = area.near(strangers, spacing) | area & build.claims.rim | area - area.within(known)
    return Clearing(area, barred, friendly, area & build.open_terrain)


def grow_shape(
    build: Build,
    area: Region,
    free: Region,
    origin: Cell,
    shape: str | Shape,
    size: int,
    rng: Random,
) -> Region:
    """Return the cells of `area`, free or not, that a shape or a shape's name would like."""
    grow = build.targets.shapes[shape] if isinstance(shape, str) else shape
    try:
        return cells_wanted_by(grow, build.recipe, area, free, origin, size, rng)
    except _NoMask:
        raise ThinwallError(f"The shape {shape!r} must return site.mask(cells).") from None


class _NoMask(TypeError):
    pass


def cells_wanted_by(
    shape: Shape, recipe: Recipe, area: Region, free: Region, origin: Cell, size: int, rng: Random
) -> Region:
    """Call a shape function, and return the cells of `area` that it would like, free or not."""

    def draw(frame: Frame, free: int) -> int:
        wanted = shape(Site(frame, origin, free, size, rng, recipe.squiggliness, recipe.smoothing))
        if not isinstance(wanted, int):
            raise _NoMask
        return wanted

    return area.shaped(free, draw)


def sketch(
    build: Build, clearing: Clearing, places: Region, shape: str, size: int, rng: Random
) -> Region:
    """Return the cells for a new room that begins at one of `places`; none if it does not fit.

    A friend or a lake may take a bite out of a shape, and the piece that holds the origin is kept.
    Barred ground may not, or a round room would look cut off for no reason.
    """
    area, barred, friends, _ = clearing
    free = clearing.free
    span = isqrt(size)
    if not (places := (free | friends).deepest(places & free, span // 4, span // 2 + 1)):
        return places
    origin = places.pick(rng)
    wanted = grow_shape(build, area, free, origin, shape, size, rng)
    return Region() if wanted & barred - friends else (wanted & free).piece(origin)


def claim(build: Build, ground: Region, shape: str, least: int) -> Growth:
    """Make a room of `ground` and return it. Take it back, and return None, if under `least`."""
    if not ground:
        return None
    room = build.add_room(ground, shape)
    size = len(ground)
    yield build.step(f"Grew a {shape} of {size} cells")
    if size >= least:
        return room
    build.remove_room(room)
    yield build.step(f"Too small: gave its {size} cells back")
    return None


def room_beside(
    build: Build,
    anchor: Room,
    suite: list[Room],
    size: int,
    spacing: int,
    rng: Random,
    squeeze: float = 1,
) -> Growth:
    """Grow a room that touches `suite` near `anchor`, and return it, or None if none fits.

    With a `squeeze` under 1, it is kept even if it has only that share of the least size.
    """
    shape = build.targets.pick_shape(rng)
    gap = max(1, isqrt(size) * 2 // 5)  # it begins well out, to have a body of its own
    box = anchor.ground.box.grown(gap + reach_of(size) + spacing // 2)
    area, _, friends, _ = clearing = clearing_in(build, box, suite, spacing)
    near = area.near(friends if len(suite) == 1 and spacing else area & anchor.ground, gap)
    for out in (gap, gap // 2 + 1):
        places = near.near(friends, out) - near.near(friends, out - 1)
        ground = sketch(build, clearing, places, shape, size, rng)
        if ground and friends.beside(ground):
            least = max(4, int(build.targets.too_small_for(shape) * squeeze))
            return (yield from claim(build, ground, shape, least))
    return None
