"""Grow each planned room at its place, clear of the rooms and ways that are still to come."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import isqrt
from random import Random
from typing import Any

from thinwall.generation.build import LAST_FEW, Build, Misfit
from thinwall.generation.digging.growing import grow_shape, reach_of
from thinwall.generation.digging.vaults import VaultSpot, set_vault
from thinwall.generation.notes import UsersRooms
from thinwall.generation.plans.notes import PlanSketch
from thinwall.generation.plans.sizes import is_lair, least_cells
from thinwall.generation.recipes.plan import Plan
from thinwall.generation.recipes.vault import Vault
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Role

_TRIES = 10
_ENOUGH = 30  # cells, for a large room that is hemmed in
_ROCK_BETWEEN = 2  # cells, between rooms that should not touch
_SEA_BETWEEN = 3
_CORE, _CORE_OF_A_FRIEND = 0.72, 0.55  # the share of a future room's radius that is kept free
_NUDGES = sorted(product(range(-3, 4), repeat=2), key=lambda it: abs(it[0]) + abs(it[1]))


def grow_planned_rooms(build: Build, rng: Random) -> Iterator[Step]:
    """Make each planned room: vaults first, as they cannot give way, then the rooms with stairs."""
    plan = build.targets.plan
    assert plan
    stairs = {plan.start: build.targets.start, plan.exit: build.targets.exit}
    for place in sorted(plan.steps, key=lambda it: (not plan.rooms[it].vault, it not in stairs)):
        planned = plan.rooms[place]
        role: Role = "lair" if is_lair(plan, place, build.recipe) else "room"
        role = "secret" if place in plan.secret else role
        about: dict[str, Any] = {"name": planned.name, "extras": planned.extras, "role": role}
        if planned.description:
            about["description"] = planned.description
        if planned.vault:
            _set_planned_vault(build, plan, place, planned.vault, about, rng)
        else:
            shape, ground = _grown(build, plan, place, stairs.get(place), rng)
            build.add_room(ground, shape, **about)
        room = build.rooms[build.next_room_id - 1]
        build.note(PlanSketch).room_ids[place] = room.id
        build.note(UsersRooms).planned.add(room.id)
        if planned.description:
            build.note(UsersRooms).described.add(room.id)
        if room.secret:  # open terrain beside it would give it away
            build.claims.reserved |= build.area(room.ground.box.grown(1)).near(room.ground)
        yield build.step(f"Grew {planned.name}")


def _set_planned_vault(
    build: Build, plan: Plan, place: int, vault: Vault, about: dict[str, Any], rng: Random
) -> None:
    """Set a planned vault, turned so that its ways in face the rooms that they will lead to."""
    at = {plan.start: "start", plan.exit: "exit"}.get(place, "anywhere")
    stairs = {"start": build.targets.start, "exit": build.targets.exit}.get(at)
    places = build.note(PlanSketch).spots
    ways = sorted(plan.ways_at[place], key=lambda way: way.kind == "secret")
    onward = [places[way.beyond(place)].middle for way in ways]

    def spot(turn: int) -> VaultSpot:
        cut = vault.cut(turn)
        left, top, right, bottom = cut.whole.box
        x, y = cut.stairs if stairs else ((left + right) // 2, (top + bottom) // 2)
        to_x, to_y = stairs or places[place].middle
        return cut, (to_x - x, to_y - y)

    def detour(spot: VaultSpot) -> int:
        cut, (x, y) = spot
        total = 0
        free = list(cut.doorways_for(build.widths.least) or cut.doorways)
        for to_x, to_y in onward[: len(free)]:
            far, nearest = min((abs(x + u - to_x) + abs(y + v - to_y), (u, v)) for u, v in free)
            free.remove(nearest)
            total += far
        return total

    turned = sorted(map(spot, rng.sample(range(8), 8)), key=detour)
    nudges = _NUDGES[:1] if stairs else _NUDGES
    spots = [(cut, (x + dx, y + dy)) for cut, (x, y) in turned for dx, dy in nudges]
    vault = replace(vault, at=at)
    if not any(set_vault(build, vault, spots, margin, **about) for margin in (2, 0)):
        raise Misfit


def _grown(
    build: Build, plan: Plan, place: int, stairs: Cell | None, rng: Random
) -> tuple[str, Region]:
    """Return a planned room's shape and cells: a whole shape if one fits, or the largest part."""
    middle, _, size = build.note(PlanSketch).spots[place]
    area, free, friends = _ground_for(build, plan, place)
    clearing = area - area
    if stairs:
        here = area.among([stairs])
        if not here or here.beside(area & build.floor):
            raise Misfit
        free |= here
        clearing = free.near(here, 1)
    best = "", Region()
    for attempt in range(_TRIES):
        shape = plan.rooms[place].shape or build.targets.pick_shape(rng)
        span = isqrt(size)
        near = free.within(Box.at(middle).grown(1 + attempt // 3 + span // 8))
        if not (origins := (free | friends).deepest(near, 0, span // 2 + 1)):
            continue
        origin = origins.pick(rng)
        wanted = grow_shape(build, area, free, origin, shape, size, rng)
        ground = (wanted & free | clearing).piece(stairs or origin)
        if not wanted - free - friends and 2 * len(ground) >= size and not clearing - wanted:
            return shape, ground  # whole, but for bites that friends have taken
        best = max(best, (shape, ground), key=lambda it: len(it[1]))
        size = max(4, size * 93 // 100)
    needed = (
        least_cells(plan, place, build.recipe) * 2 // 3 if build.attempts_left >= LAST_FEW else 4
    )
    if len(best[1]) < max(needed, min(size // 3, _ENOUGH)):
        raise Misfit
    return best


def _ground_for(build: Build, plan: Plan, place: int) -> tuple[Region, Region, Region]:
    """Return the area round a planned room, its free cells, and the floor that it may touch."""
    sketch = build.note(PlanSketch)
    middle, _, size = sketch.spots[place]
    gap = _SEA_BETWEEN if build.recipe.sea else 1 if build.attempt > 3 else _ROCK_BETWEEN
    box = Box.at(middle).grown(reach_of(size) + 2)
    area = build.area(box.grown(gap))
    to_touch = {way.beyond(place) for way in plan.ways_at[place] if way in sketch.touching}
    grown = (build.rooms[id] for other, id in sketch.room_ids.items() if other in to_touch)
    friends = area & Region.union(room.ground for room in grown)
    barred = area.near((area & build.floor) - friends, gap) | area & build.claims.rim
    for other, (there, radius, _) in enumerate(sketch.spots):
        if other != place and other not in sketch.room_ids and area.box.holds(there):
            core = radius * _CORE_OF_A_FRIEND if other in to_touch else radius * _CORE + gap
            barred |= area.near(area.among([there]), int(core))
    if place not in (plan.start, plan.exit):
        barred |= area.near((area & build.claims.stairs) - build.floor, 2)
    passing = Region.union(line for way, line in sketch.lines.items() if place not in way.ends)
    barred |= area.near(area & passing, (build.widths.most + 2) // 2)
    return area, area.within(box) - barred - friends, friends
