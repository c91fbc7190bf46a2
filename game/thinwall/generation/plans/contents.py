"""Give planned rooms their terrain and their things."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from random import Random

from thinwall.generation.build import Build, Misfit
from thinwall.generation.chambers.notes import Chambers
from thinwall.generation.digging.growing import grow_shape
from thinwall.generation.digging.lanes import keep_a_lane_to, roomy_floor
from thinwall.generation.digging.locking import key_place
from thinwall.generation.notes import UsersRooms
from thinwall.generation.plans.notes import PlanSketch
from thinwall.generation.recipes.plan import SIDES, PlannedRoom
from thinwall.generation.shapes.cave import cave
from thinwall.generation.stages.dressing.furniture import in_a_pattern
from thinwall.generation.stages.ground.waters import pour
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.kinds import TERRAIN, TREASURE
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing

_POOLS = 38, 38, 38, 34, 30, 26, 22, 18, 14, 10  # % of the room, at each try


def pour_planned_pools(build: Build, rng: Random) -> Iterator[Step]:
    """Lay the open terrain of planned rooms. The ways come later, and go round it or bridge it."""
    for planned, room in _planned_and_built_rooms(build):
        if planned.terrain and TERRAIN[planned.terrain].open:
            sizes = (max(8, room.size * share // 100) for share in _POOLS)
            if not any(_pour_pool(build, room, planned.terrain, size, rng) for size in sizes):
                build.fall_short(f"{planned.name!r} is too small for its {planned.terrain}.")
            yield build.step(f"Opened the {planned.terrain} in {planned.name}")


def fill_planned_rooms(build: Build, rng: Random) -> Iterator[Step]:
    """Put into each planned room its things and floor terrain, and note its chamber's puzzle."""
    for planned, room in _planned_and_built_rooms(build):
        if planned.side and not _is_past_middle_towards(build, room.centre, planned.side):
            has_stairs = bool(room.ground & build.claims.stairs) and build.targets.depth > 1
            complaint = f"{planned.name!r} could not be put in the {planned.side}."
            build.fall_short(complaint, unless_retried=not has_stairs)
        for goal in (thing for thing in planned.holds if thing.is_goal):
            build.note(Chambers).puzzles[room.id] = planned.puzzle
            build.note(Chambers).planned_locks[room.id] = goal.opens or ""
        held = [thing for thing in planned.holds if not thing.is_goal]
        things = sorted(held, key=lambda it: (not it.traits.solid, not it.opens))
        if room.secret and not any(thing.traits is TREASURE for thing in things):
            things.append(Thing(TREASURE.name, (0, 0)))
        for _, alike in groupby(things, lambda it: it.kind):
            _put_down(build, room.id, list(alike), rng)
        if any(thing.traits.solid for thing in things):
            build.note(UsersRooms).furnished.add(room.id)
        if planned.terrain and not TERRAIN[planned.terrain].open:
            _cover(build, build.rooms[room.id], planned.terrain, rng)
        if things or planned.terrain:
            yield build.step(f"Filled {planned.name}")


def _planned_and_built_rooms(build: Build) -> Iterator[tuple[PlannedRoom, Room]]:
    plan = build.targets.plan
    assert plan
    for place, id in build.note(PlanSketch).room_ids.items():
        yield plan.rooms[place], build.rooms[id]


def _is_past_middle_towards(build: Build, cell: Cell, side: str) -> bool:
    offsets = (2 * at + 1 - length for at, length in zip(cell, build.box.size, strict=True))
    return all(sign * offset > 3 for sign, offset in zip(SIDES[side], offsets, strict=True) if sign)


def _pour_pool(build: Build, room: Room, terrain: str, size: int, rng: Random) -> bool:
    """Pour a pool of up to about `size` cells in a room, clear of used cells. Tell if it did."""
    area = build.area(room.ground.box.grown(3))
    own = area & room.ground
    free = own - own.near(area & build.claims.used, 3) - build.claims.reserved
    if not free:
        return False
    origin = free.deepest(free, 0, rng.randint(0, 3)).pick(rng)
    wanted = grow_shape(build, area, free, origin, cave, size, rng)
    return pour(build, terrain, area, wanted & free, rng)


def _cover(build: Build, room: Room, terrain: str, rng: Random) -> None:
    """Lay terrain on a room's floor: a rug square in the middle, any other over most of it."""
    own = build.area(room.ground.box) & room.ground
    if terrain == "rug":
        left, top, right, bottom = box = room.ground.box
        across, down = (side // 4 for side in box.size)
        wanted = own.within(Box(left + across, top + down, right - across, bottom - down))
    else:
        wanted = own.near((own.inner() or own).thinned(rng, 2) | own.among([room.centre]))
    plain = own - Region.union(build.terrain.values()) - build.claims.stairs
    if wanted := wanted & plain or plain:
        build.lay(terrain, wanted)
    elif not own & build.terrain.get(terrain, Region()):
        build.fall_short(f"{room.name!r} has no floor left for its {terrain}.")


def _put_down(build: Build, id: int, things: list[Thing], rng: Random) -> None:
    """Place things of one kind in a room. Several solid ones stand in a pattern, if one fits."""
    room = build.rooms[id]
    cells = []
    if things[0].traits.solid and len(things) > 1:
        cells = in_a_pattern(room.ground.box, _free_cells_for_solids(build, room), len(things))
    for thing in things:
        room = build.rooms[id]
        cell = cells.pop() if cells else _choose_cell_for(build, room, thing, len(things) == 1, rng)
        build.place([replace(thing, at=cell)], room)
        if thing.opens:
            keep_a_lane_to(build, cell, rng)


def _choose_cell_for(build: Build, room: Room, thing: Thing, alone: bool, rng: Random) -> Cell:
    """Return a cell of the room for a thing, clear of doorways, or else raise `Misfit`."""
    own = build.area(room.ground.box) & room.ground
    if thing.opens and (drawn := key_place(build, room)):
        return drawn
    if thing.traits.solid:
        if free := _free_cells_for_solids(build, room):
            first = not any(map(build.things_at, room.ground.box.cells()))
            return free.centre if alone and first else (free - free.inner() or free).pick(rng)
        walls = own.beside(room.ground.fringe(build.floor))
        for cell in own - build.claims.used - walls - build.widths.lanes:
            if (own - Region([cell])).in_one_piece:
                return cell
        raise Misfit
    if thing.opens and build.widths.hubs:
        own = own & roomy_floor(build, room) or own
    taken = own.among(cell for cell in own if build.things_at(cell)) | own & build.claims.stairs
    for free in own - own.near(own & build.claims.used), own - build.claims.used:
        if free:
            return free.centre
    if free := own - taken - build.claims.doorways:
        return free.centre
    raise Misfit


def _free_cells_for_solids(build: Build, room: Room) -> Region:
    # With its room on all eight sides, a solid thing cannot cut the room in two.
    own = build.area(room.ground.box) & room.ground
    return own.inner() - own.near(own & build.claims.used) - build.widths.lanes
