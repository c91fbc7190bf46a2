"""The whole generator: two lists of stages, which running.py runs over one `Build`."""

from collections.abc import Callable, Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.chambers.furnishing import furnish_chambers
from thinwall.generation.chambers.sites import order_chambers, set_chambers
from thinwall.generation.plans.contents import fill_planned_rooms, pour_planned_pools
from thinwall.generation.plans.placing import place_rooms
from thinwall.generation.plans.rooms import grow_planned_rooms
from thinwall.generation.plans.shores import part_shores
from thinwall.generation.plans.ways import make_planned_ways
from thinwall.generation.recipes.recipe import Recipe
from thinwall.generation.stages.dressing.furniture import furnish
from thinwall.generation.stages.dressing.grass import grow_grass
from thinwall.generation.stages.dressing.names import name_rooms
from thinwall.generation.stages.dressing.sea import raise_sea
from thinwall.generation.stages.ground.chain import chain_rooms, check_series
from thinwall.generation.stages.ground.ends import grow_ends
from thinwall.generation.stages.ground.filling import fill_out
from thinwall.generation.stages.ground.merging import merge_suites
from thinwall.generation.stages.ground.pack import pack_rooms
from thinwall.generation.stages.ground.rim import mark_rim
from thinwall.generation.stages.ground.scatter import scatter_suites
from thinwall.generation.stages.ground.vaults import set_vaults
from thinwall.generation.stages.ground.waters import pour_waters
from thinwall.generation.stages.ground.widening import widen_rooms
from thinwall.generation.stages.puzzles.gaps import close_gaps
from thinwall.generation.stages.puzzles.locks import place_locks
from thinwall.generation.stages.puzzles.nests import carve_nests, raise_pillars
from thinwall.generation.stages.puzzles.shortcuts import make_shortcuts
from thinwall.generation.stages.puzzles.tools import leave_tools
from thinwall.generation.stages.puzzles.treasure import enshrine_relic, hide_treasure
from thinwall.generation.stages.ways.holes import find_holes, use_holes
from thinwall.generation.stages.ways.loops import close_loops
from thinwall.generation.stages.ways.pairs import join_pairs
from thinwall.generation.stages.ways.parting import part_passages
from thinwall.generation.stages.ways.passages import open_passages
from thinwall.generation.stages.ways.suites import join_suites
from thinwall.generation.stages.ways.widths import finish_doorways
from thinwall.level.editing.steps import Step

Stage = Callable[[Build, Random], Iterator[Step]]
Stages = dict[str, Stage]
"""In order. Each draws from its own random source, seeded by its key, so that a change of setting
disturbs only the stages that use it.
"""

LAYOUTS: Stages = {"scatter": scatter_suites, "pack": pack_rooms, "chain": chain_rooms}


def digging_stages(recipe: Recipe) -> Stages:
    """The stages that make the rooms and the ways. Any of them may ask for another attempt."""
    has_rock = recipe.layout != "pack"
    waters = recipe.lakes or recipe.rivers or recipe.chasms or recipe.lava
    least_width, most_width = recipe.hallway_width
    if recipe.plan:
        return _wanted(
            {
                "rim": (mark_rim, True),
                "places": (place_rooms, True),
                "rooms": (grow_planned_rooms, True),
                "pools": (pour_planned_pools, True),
                "waters": (pour_waters, waters),
                "widening": (widen_rooms, least_width > 1),
                "ways": (make_planned_ways, True),
                "shores": (part_shores, True),
                "things": (fill_planned_rooms, True),
                "pockets": (find_holes, True),
                "holes": (use_holes, True),
                "widths": (finish_doorways, most_width > 1),
            }
        )
    return _wanted(
        {
            # The ground
            "rim": (mark_rim, has_rock),
            "vaults": (set_vaults, recipe.vaults or recipe.vault_share),
            "sites": (set_chambers, recipe.chambers[1]),
            "ends": (grow_ends, True),
            "rooms": (LAYOUTS[recipe.layout], True),
            "merging": (merge_suites, recipe.join == "rooms"),
            "waters": (pour_waters, waters),
            "filling": (fill_out, True),
            "widening": (widen_rooms, least_width > 1),
            # The ways
            "passages": (open_passages, True),
            "pockets": (find_holes, has_rock),
            "holes": (use_holes, True),
            "pairs": (join_pairs, recipe.layout == "chain"),
            "suites": (join_suites, True),
            "series": (check_series, recipe.layout == "chain"),
            "loops": (close_loops, has_rock and recipe.loops),
            # Something to work out
            "locks": (place_locks, recipe.keys[1] or recipe.treasuries),
            "order": (order_chambers, recipe.chambers[1]),
            "shortcuts": (make_shortcuts, recipe.drops or recipe.bars or recipe.shortcuts),
            "widths": (finish_doorways, most_width > 1),
        }
    )


def finishing_stages(recipe: Recipe, has_relic: bool) -> Stages:
    return _wanted(
        {
            "parting": (part_passages, True),
            "nests": (carve_nests, recipe.nests),
            "pillars": (raise_pillars, recipe.pillars),
            "treasure": (hide_treasure, True),
            "relic": (enshrine_relic, has_relic),
            "sea": (raise_sea, recipe.sea),
            "gaps": (close_gaps, True),
            "chambers": (furnish_chambers, recipe.chambers[1] or recipe.plan),
            "tools": (leave_tools, recipe.tools),
            "grass": (grow_grass, recipe.grass),
            "furniture": (furnish, recipe.furniture),
            "names": (name_rooms, True),
        }
    )


def _wanted(stages: dict[str, tuple[Stage, object]]) -> Stages:
    return {name: stage for name, (stage, wanted) in stages.items() if wanted}
