"""The whole generator: two lists of stages, which running.py runs over one `Build`."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from thinwall.generation.build import Build
from thinwall.generation.chambers.furnishing import make_chamber_puzzles
from thinwall.generation.chambers.notes import Chambers
from thinwall.generation.chambers.sites import order_chambers, set_chambers
from thinwall.generation.notes import (
    Locks,
    LongWaysBack,
    Pairs,
    Pockets,
    RoomNames,
    UsersRooms,
    VaultCells,
)
from thinwall.generation.plans.contents import fill_planned_rooms, pour_planned_pools
from thinwall.generation.plans.notes import PlanSketch
from thinwall.generation.plans.placing import choose_places_for_planned_rooms
from thinwall.generation.plans.rooms import grow_planned_rooms
from thinwall.generation.plans.shores import part_shores
from thinwall.generation.plans.ways import make_planned_ways
from thinwall.generation.recipes.recipe import Recipe
from thinwall.generation.stages.dressing.furniture import furnish_rooms
from thinwall.generation.stages.dressing.grass import grow_grass_patches
from thinwall.generation.stages.dressing.names import (
    choose_room_names,
    number_name_and_describe_rooms,
)
from thinwall.generation.stages.dressing.sea import turn_rock_to_sea
from thinwall.generation.stages.ground.chain import chain_rooms, retry_if_chain_is_short
from thinwall.generation.stages.ground.ends import grow_rooms_at_stairs
from thinwall.generation.stages.ground.filling import meet_room_count_or_density
from thinwall.generation.stages.ground.merging import grow_rooms_between_suites
from thinwall.generation.stages.ground.pack import pack_rooms
from thinwall.generation.stages.ground.rim import reserve_rock_at_map_edge
from thinwall.generation.stages.ground.scatter import scatter_suites
from thinwall.generation.stages.ground.vaults import set_vaults
from thinwall.generation.stages.ground.waters import pour_open_terrain
from thinwall.generation.stages.ground.widening import widen_rooms_for_wide_body
from thinwall.generation.stages.puzzles.gaps import close_terrain_gaps_round_locks
from thinwall.generation.stages.puzzles.locks import place_locks
from thinwall.generation.stages.puzzles.nests import carve_rock_pillars, carve_secret_nests
from thinwall.generation.stages.puzzles.shortcuts import make_shortcuts
from thinwall.generation.stages.puzzles.tools import leave_tools_and_gems
from thinwall.generation.stages.puzzles.treasure import put_relic_at_exit, reward_secret_rooms
from thinwall.generation.stages.puzzles.ways_back import dig_ways_back, open_gates_back
from thinwall.generation.stages.ways.holes import note_small_rock_pockets, use_holes
from thinwall.generation.stages.ways.loops import add_ways_to_make_loops
from thinwall.generation.stages.ways.pairs import join_consecutive_chain_rooms
from thinwall.generation.stages.ways.parting import part_passages
from thinwall.generation.stages.ways.passages import open_passages
from thinwall.generation.stages.ways.suites import join_suites
from thinwall.generation.stages.ways.widths import finish_doorways
from thinwall.level.editing.steps import Step


class Stage(NamedTuple):
    """One stage. Beside the map and its claims, it may use only the notes that it names here."""

    run: Callable[[Build, Random], Iterator[Step]]
    when: object = True
    needs: tuple[type, ...] = ()
    leaves: tuple[type, ...] = ()


Stages = dict[str, Stage]
"""Stages in order. Each draws from its own random source, seeded by its key, so that a change of
setting disturbs only the stages that use it.
"""

LAYOUTS = {"scatter": scatter_suites, "pack": pack_rooms, "chain": chain_rooms}


def digging_stages(recipe: Recipe) -> Stages:
    """Return the stages that make the rooms and the ways. Any may ask for another attempt."""
    has_rock, is_chain = recipe.layout != "pack", recipe.layout == "chain"
    waters = recipe.lakes or recipe.rivers or recipe.chasms or recipe.lava
    shortcuts = recipe.drops or recipe.bars or recipe.shortcuts
    least_width, most_width = recipe.hallway_width
    if recipe.plan:
        return _enabled_stages(
            rim=Stage(reserve_rock_at_map_edge),
            places=Stage(choose_places_for_planned_rooms, leaves=(PlanSketch,)),
            rooms=Stage(grow_planned_rooms, needs=(PlanSketch,), leaves=(UsersRooms, VaultCells)),
            pools=Stage(pour_planned_pools, needs=(PlanSketch,)),
            waters=Stage(pour_open_terrain, waters),
            widening=Stage(widen_rooms_for_wide_body, least_width > 1),
            ways=Stage(make_planned_ways, needs=(PlanSketch,)),
            shores=Stage(part_shores),
            things=Stage(fill_planned_rooms, needs=(PlanSketch,), leaves=(Chambers, UsersRooms)),
            pockets=Stage(note_small_rock_pockets, leaves=(Pockets,)),
            holes=Stage(use_holes, needs=(Pockets,)),
            widths=Stage(finish_doorways, most_width > 1),
        )
    return _enabled_stages(
        # The ground
        rim=Stage(reserve_rock_at_map_edge, has_rock),
        vaults=Stage(set_vaults, recipe.vaults or recipe.vault_share, leaves=(VaultCells,)),
        sites=Stage(set_chambers, recipe.chambers[1], leaves=(Chambers, VaultCells)),
        ends=Stage(grow_rooms_at_stairs),
        rooms=Stage(LAYOUTS[recipe.layout], leaves=(Pairs, Pockets)),
        merging=Stage(grow_rooms_between_suites, recipe.join == "rooms"),
        waters=Stage(pour_open_terrain, waters),
        filling=Stage(meet_room_count_or_density, needs=(Chambers,)),
        widening=Stage(widen_rooms_for_wide_body, least_width > 1),
        # The ways
        passages=Stage(open_passages),
        pockets=Stage(note_small_rock_pockets, has_rock, leaves=(Pockets,)),
        holes=Stage(use_holes, needs=(Pockets,)),
        pairs=Stage(join_consecutive_chain_rooms, is_chain, needs=(Pairs,)),
        suites=Stage(join_suites, needs=(Chambers, VaultCells)),
        series=Stage(retry_if_chain_is_short, is_chain),
        loops=Stage(add_ways_to_make_loops, has_rock and recipe.loops),
        # Something to work out
        locks=Stage(
            place_locks, recipe.keys[1] or recipe.treasuries, needs=(Chambers,), leaves=(Locks,)
        ),
        order=Stage(order_chambers, recipe.chambers[1], needs=(Chambers, Locks)),
        shortcuts=Stage(make_shortcuts, shortcuts, needs=(Locks,)),
        ways_back=Stage(
            dig_ways_back, recipe.ways_back, needs=(Chambers, Locks), leaves=(LongWaysBack,)
        ),
        widths=Stage(finish_doorways, most_width > 1),
    )


def finishing_stages(recipe: Recipe, has_relic: bool) -> Stages:
    """Return the stages that add secrets, puzzles, furniture and names to the dug map."""
    return _enabled_stages(
        parting=Stage(part_passages),
        nests=Stage(carve_secret_nests, recipe.nests),
        pillars=Stage(carve_rock_pillars, recipe.pillars, leaves=(Pockets,)),
        treasure=Stage(reward_secret_rooms, needs=(UsersRooms,)),
        relic=Stage(put_relic_at_exit, has_relic),
        sea=Stage(turn_rock_to_sea, recipe.sea, needs=(Pockets,)),
        gaps=Stage(close_terrain_gaps_round_locks),
        chambers=Stage(make_chamber_puzzles, recipe.chambers[1] or recipe.plan, needs=(Chambers,)),
        gates_back=Stage(open_gates_back, recipe.ways_back, needs=(LongWaysBack,)),
        tools=Stage(leave_tools_and_gems, recipe.tools),
        grass=Stage(grow_grass_patches, recipe.grass),
        purposes=Stage(choose_room_names, leaves=(RoomNames,)),
        furniture=Stage(furnish_rooms, recipe.furniture, needs=(UsersRooms, RoomNames)),
        names=Stage(number_name_and_describe_rooms, needs=(UsersRooms, RoomNames)),
    )


def _enabled_stages(**stages: Stage) -> Stages:
    return {name: stage for name, stage in stages.items() if stage.when}
