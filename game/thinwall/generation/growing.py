"""Growing one room: where to begin, what a shape may have, and whether the room is kept."""

from collections.abc import Generator
from math import isqrt
from random import Random
from typing import NamedTuple

from thinwall.cavern.room import Role, Room
from thinwall.cavern.steps import Step
from thinwall.common.errors import ThinwallError
from thinwall.generation.draft import Draft
from thinwall.generation.shapes import Site
from thinwall.geometry.frame import Frame
from thinwall.geometry.grid import Box

Growth = Generator[Step, None, Room | None]


class Clearing(NamedTuple):
    """Where a new room may grow. All floor in the frame is either barred or a friend."""

    frame: Frame
    barred: int
    friends: int = 0
    """The rooms that it may touch."""


def reach_of(size: int) -> int:
    """How far from its origin a room of `size` cells may get."""
    return isqrt(size) + 4


def roomiest(frame: Frame, free: int, places: int, least: int, enough: int) -> int:
    """Those of `places` that lie deepest in free ground; none if that is under `least` deep."""
    best = places & free
    for depth in range(enough):
        free = frame.inner(free)
        if not free & places:
            return best if depth >= least else 0
        best = free & places
    return best


def kept_clear(draft: Draft, frame: Frame, friends: int, spacing: int) -> Clearing:
    """The ground for a new room that may touch `friends`, and must keep off all other floor.

    Floor may lie just outside the frame, so the frame's own margin is barred too.
    """
    sides = zip(frame.box, frame.box.grown(-spacing), draft.grid.box, strict=True)
    known = Box(*(side if side == map_edge else inner for side, inner, map_edge in sides))
    strangers = frame.read(draft.floor) & ~friends
    barred = frame.halo(strangers, spacing) | frame.read(draft.rim) | frame.all ^ frame.block(known)
    return Clearing(frame, barred, friends)


def shaped(
    draft: Draft, frame: Frame, free: int, origin: int, shape: str, size: int, rng: Random
) -> int:
    """The cells that a shape would like, whether or not they are free."""
    recipe = draft.recipe
    site = Site(frame, frame.cell(origin), free, size, rng, recipe.squiggliness, recipe.smoothing)
    wanted = draft.brief.shapes[shape](site)
    if not isinstance(wanted, int):
        raise ThinwallError(f"The shape {shape!r} must return site.mask(cells).")
    return wanted & frame.all


def sketch(
    draft: Draft, clearing: Clearing, places: int, shape: str, size: int, rng: Random
) -> int:
    """The cells for a new room that begins at one of `places`; none if it does not fit.

    A friend may take a bite out of a shape, and the piece that holds the origin is kept.
    Barred ground may not, or a round room would look cut off for no reason.
    """
    frame, barred, friends = clearing
    free, span = frame.all & ~barred & ~friends, isqrt(size)
    if not (places := roomiest(frame, free | friends, places & free, span // 4, span // 2 + 1)):
        return 0
    origin = frame.pick(places, rng)
    wanted = shaped(draft, frame, free, origin, shape, size, rng)
    return 0 if wanted & barred & ~friends else frame.piece(wanted & free, origin)


def claim(draft: Draft, frame: Frame, mask: int, shape: str, role: Role = "room") -> Growth:
    """Make a room of `mask`. One that ended too small gives its cells back."""
    if not mask:
        return None
    room, size = draft.add_room(frame.patch(mask), shape, role), mask.bit_count()
    yield draft.step(f"Grew a {shape if role == 'room' else role} of {size} cells")
    if size >= draft.brief.too_small:
        return room
    draft.give_back(room)
    yield draft.step(f"Too small: gave its {size} cells back")
    return None


def plain_room(draft: Draft, role: Role = "room") -> Generator[Step, None, Room]:
    """A room in the middle of the map, for when none of the recipe's shapes would fit."""
    box = draft.grid.box
    x, y, half = box.width // 2, box.height // 2, max(1, isqrt(draft.brief.most) // 2)
    frame = draft.frame(Box(x - half, y - half, x + half, y + half))
    room = draft.add_room(frame.patch(frame.all), "rectangle", role)
    yield draft.step(f"Nothing else fitted: made a plain room of {room.size} cells")
    return room
