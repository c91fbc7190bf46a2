"""The `chain` layout: one series of rooms, grown outwards from the lair at its end."""

from collections.abc import Generator, Iterator
from random import Random

from thinwall.cavern.room import Room
from thinwall.cavern.steps import Step
from thinwall.generation.draft import Draft
from thinwall.generation.growing import (
    Clearing,
    Growth,
    claim,
    kept_clear,
    plain_room,
    reach_of,
    sketch,
)
from thinwall.generation.joining import join
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards

_TRIES = 4


def chain_rooms(draft: Draft, rng: Random) -> Iterator[Step]:
    """The series follows a trail over a coarse grid of plots, so that it cannot box itself in."""
    _, _, width, height = draft.box
    pitch = draft.brief.span + max(2, draft.brief.spacing) + 1
    plots = Box(0, 0, max(1, width // pitch), max(1, height // pitch))
    side = 2 if min(plots.width, plots.height) > 3 else 1
    x, y = rng.choice((0, plots.width - side)), rng.randint(0, plots.height - side)
    den = Box(x, y, x + side, y + side)

    def middle(box: Box) -> Cell:
        return (
            (box.left + box.right) * width // (2 * plots.width),
            (box.top + box.bottom) * height // (2 * plots.height),
        )

    last = yield from _lair(draft, middle(den), draft.brief.most * (5 if side > 1 else 3) // 2, rng)
    for plot in _trail(plots, den, rng):
        if draft.full:
            break
        if room := (yield from _next_room(draft, last, middle(Box.at(plot)), rng)):
            if last.id not in draft.touching[room.id]:
                yield join(draft, room.ground, last.ground, rng)[0]
            last = room


def _trail(plots: Box, den: Box, rng: Random) -> list[Cell]:
    """The deepest path of a random depth-first search over the plots, from the lair's."""
    came_from: dict[Cell, Cell | None] = dict.fromkeys(den.cells())
    stack = list(came_from)
    rng.shuffle(stack)
    depth = dict.fromkeys(stack, 0)
    while stack:
        ahead = (towards(stack[-1], way) for way in DIRECTIONS)
        if onward := [plot for plot in ahead if plots.holds(plot) and plot not in came_from]:
            plot = rng.choice(onward)
            came_from[plot], depth[plot] = stack[-1], depth[stack[-1]] + 1
            stack.append(plot)
        else:
            stack.pop()
    trail = [max(depth, key=depth.__getitem__)]
    while before := came_from[trail[-1]]:
        trail.append(before)
    return trail[-2::-1]


def _lair(draft: Draft, spot: Cell, size: int, rng: Random) -> Generator[Step, None, Room]:
    for attempt in range(2 * _TRIES):
        shape = draft.brief.pick_shape(rng)
        area = draft.area(Box.at(spot).grown(reach_of(size) + attempt))
        places = area.within(Box.at(spot).grown(1 + attempt))
        ground = sketch(draft, Clearing(area, area & draft.rim), places, shape, size, rng)
        if lair := (yield from claim(draft, ground, shape, "lair")):
            return lair
    return (yield from plain_room(draft, "lair"))


def _next_room(draft: Draft, last: Room, spot: Cell, rng: Random) -> Growth:
    """A room near `spot` that may touch the last one, and keeps away from all else."""
    spacing, slack = max(2, draft.brief.spacing), draft.brief.span // 3
    for _ in range(_TRIES):
        shape, size = draft.brief.pick_shape(rng), draft.brief.pick_size(rng)
        box = Box.at(spot).grown(reach_of(size) + slack + spacing)
        clearing = kept_clear(draft, box, [last], spacing)
        places = clearing.area.within(Box.at(spot).grown(slack))
        places -= places.near(clearing.friends, slack)
        if room := (
            yield from claim(draft, sketch(draft, clearing, places, shape, size, rng), shape)
        ):
            return room
    return None
