"""Keeping rooms open to a wide body (rule 15).

A square goes by its top left cell. Each room has a *hub*, one square that the body can stand on.
Its *core* is all the squares that the body can get to from there, and wide doorways open only onto
that. A *lane* runs from each of them to the hub, and nothing solid is later put in a lane.
"""

from random import Random

from thinwall.generation.build import Build
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.model.room import Room


def widths_to_try(build: Build, rng: Random) -> range:
    """Return hallway widths, from a random one that the recipe allows down to its least."""
    least, most = build.widths.least, build.widths.most
    return range(rng.randint(least, most) if most > least else most, least - 1, -1)


def core_of(build: Build, room: Room, width: int) -> Region:
    """Return the room's squares, `width` a side, that a body of the least width can get to."""
    least = build.widths.least
    cores = build.widths.cores
    if (known := cores.get((room.id, width))) and known[0] is room.ground:
        return known[1]
    if least == 1:
        core = room.ground.fitting(width)
    elif width > least:
        core = core_of(build, room, least).swept(least).fitting(width)
    elif hub := build.widths.hubs.get(room.id):
        core = room.ground.fitting(least).piece(hub)
    else:
        core = Region()
    cores[room.id, width] = room.ground, core
    return core


def roomy_floor(build: Build, room: Room) -> Region:
    """Return the cells of a room that a body of the least width can get to and cover."""
    least = build.widths.least
    return core_of(build, room, least).swept(least)


def squares_over(cell: Cell, width: int) -> Box:
    """Return the box of the top left cells of all squares, `width` a side, that cover `cell`."""
    return Box(cell[0] - width + 1, cell[1] - width + 1, cell[0] + 1, cell[1] + 1)


def lane_to(build: Build, room: Room, squares: Box, rng: Random) -> Region:
    """Return the cells of a lane from the room's hub to any of `squares`; none if none fits."""
    least = build.widths.least
    hub = build.widths.hubs.get(room.id)
    if not hub:
        return Region()
    core = core_of(build, room, least)
    return Region(core.path(core.among([hub]), core.within(squares), len(core), rng)).swept(least)


def keep_a_lane_to(build: Build, cell: Cell, rng: Random) -> None:
    """Reserve a lane from its room's hub to `cell`, so that a wide body can always get there."""
    if build.widths.hubs:
        squares = squares_over(cell, build.widths.least)
        build.widths.lanes |= lane_to(build, build.rooms[build.owner(cell)], squares, rng)
