"""The `chain` layout: one series of rooms from the lair back to the start, with rooms off it."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build, Misfit
from thinwall.generation.digging.growing import (
    Clearing,
    Growth,
    claim,
    clearing_in,
    reach_of,
    sketch,
)
from thinwall.generation.digging.joining import SHORT
from thinwall.generation.digging.trail import winding_trail
from thinwall.generation.notes import Pairs
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards
from thinwall.geometry.region import Region
from thinwall.geometry.search import shortest
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room

_TRIES = 3
_ALLOWANCE = 1.4  # for the plots that stay empty, and the cells that smoothing takes
_LONG_ENOUGH = 6  # rooms from the start to the lair
_IN_SERIES = 0.72  # the share of the rooms that are not side rooms, at most


def chain_rooms(build: Build, rng: Random) -> Iterator[Step]:
    """Grow a series of rooms from the lair to the start, and side rooms, and note their `Pairs`."""
    targets = build.targets
    _, _, width, height = build.box
    # The series follows a trail over a coarse grid of plots, so that it cannot box itself in.
    pitch = targets.span + max(2, targets.spacing) + 1
    plots = Box(0, 0, max(1, width // pitch), max(1, height // pitch))

    def plot_of(cell: Cell) -> Cell:
        return cell[0] * plots.width // width, cell[1] * plots.height // height

    def middle(plot: Cell) -> Cell:
        x = (2 * plot[0] + 1) * width // (2 * plots.width)
        y = (2 * plot[1] + 1) * height // (2 * plots.height)
        return x, y

    last, first = (build.rooms[build.owner(cell)] for cell in (targets.exit, targets.start))
    rooms = targets.rooms or 2 * targets.floor_wanted // (targets.least + targets.most)
    # A plot holds one room. Were those too small, many more would be needed to make up the floor.
    wanted = int(targets.floor_wanted * _ALLOWANCE) // (plots.width * plots.height)
    least = 0 if targets.rooms else min(targets.most, wanted)
    taken = {
        plot
        for plot in plots.cells()
        if build.owner(cell := middle(plot)) or cell in build.claims.reserved
    }
    ends = plot_of(targets.exit), plot_of(targets.start)
    trail = winding_trail(plots, taken, *ends, int(rooms * _IN_SERIES), rng)
    along = [plot for plot in trail[1:-1] if plot not in taken]
    series: list[tuple[Cell, Room]] = []
    for plot in _evenly_spaced(along, rooms - len(build.ordinary)):
        if build.filled():
            break
        if room := (yield from _next_room(build, last, middle(plot), least, rng)):
            last = room
            series.append((plot, last))
    if first != last:
        build.note(Pairs).append((first.id, last.id))

    taken.update(trail)
    rng.shuffle(series)
    for plot, room in series * 2:
        if build.filled():
            break
        free = [
            near
            for way in DIRECTIONS
            if plots.holds(near := towards(plot, way)) and near not in taken
        ]
        if free:
            side = rng.choice(free)
            taken.add(side)
            yield from _next_room(build, room, middle(side), least, rng)


def retry_if_chain_is_short(build: Build, rng: Random) -> Iterator[Step]:
    """Raise `Misfit` if few rooms lie between the start and the exit, while attempts are left."""
    # Where a link could not be dug, the rooms were joined some other way, which may cut across.
    start, exit = (build.owner(cell) for cell in (build.targets.start, build.targets.exit))
    way = shortest(start, lambda ring: ring & {exit}, build.graph.neighbours) or []
    rooms = sum(id in build.ordinary for id in way)
    if build.attempts_left and rooms < min(_LONG_ENOUGH, len(build.ordinary) // 2):
        raise Misfit
    yield from ()


def _evenly_spaced(plots: list[Cell], most: int) -> list[Cell]:
    if len(plots) <= most:
        return plots
    return [plots[len(plots) * number // (most + 1)] for number in range(1, most + 1)]


def _next_room(build: Build, last: Room, spot: Cell, least: int, rng: Random) -> Growth:
    """Grow and return a room near `spot` that may touch only `last`, or None if none fits."""
    spacing = max(2, build.targets.spacing)
    slack = build.targets.span // 3
    box = Box.at(spot).grown(reach_of(build.targets.most) + spacing)
    clearing = clearing_in(build, box, [last], spacing)
    places = clearing.area.within(Box.at(spot).grown(slack)) - clearing.barred
    places -= places.near(clearing.friends, slack)
    if not places:
        return None
    for attempt in range(_TRIES):
        shape = build.targets.pick_shape(rng)
        size = build.targets.pick_size(rng)
        size = size if attempt == _TRIES - 1 else max(size, least)
        ground = sketch(build, clearing, places, shape, size, rng)
        fewest = build.targets.too_small_for(shape)
        if len(ground) >= fewest:
            ground = _with_a_neck(build, clearing, ground, rng)
        if room := (yield from claim(build, ground, shape, fewest)):
            build.note(Pairs).append((room.id, last.id))
            return room
    return None


def _with_a_neck(build: Build, clearing: Clearing, ground: Region, rng: Random) -> Region:
    """Return `ground` stretched to the last room if it nearly touches, to spare a stub hallway."""
    last = clearing.friends
    is_narrow = build.recipe.join == "hallways" and build.widths.most == 1
    if not is_narrow or last.beside(ground):
        return ground
    free = clearing.free
    neck = free.path(free.beside(ground), free.beside(last), SHORT, rng)
    return ground | free.among(neck) if neck else ground
