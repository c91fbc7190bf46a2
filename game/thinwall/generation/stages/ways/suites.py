"""Join the suites into one cavern, each from its closest cells, and then the vaults to that."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.chambers.notes import Chambers
from thinwall.generation.digging.joining import Networks, dig, join
from thinwall.generation.digging.route import Goals
from thinwall.generation.digging.routes import nearest_route
from thinwall.generation.notes import VaultCells
from thinwall.generation.recipes.vault import vault_from
from thinwall.geometry.region import Region
from thinwall.geometry.search import groups
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room


def join_suites(build: Build, rng: Random) -> Iterator[Step]:
    """Join all suites into one cavern, and then the vaults, which have few ways in, to that."""
    loose = [
        room for room in build.ordinary_rooms() if room.vault and not build.graph.ways_from(room.id)
    ]
    apart = groups(
        (id for id, room in build.rooms.items() if not room.vault), build.graph.neighbours
    )
    if not apart:  # there is nothing but vaults
        apart = [[room.id] for room in loose]
        loose = []
    goals = Goals(shunned=Region.union(room.ground for room in loose))
    if len(apart) > 1:
        yield from _join_groups(build, apart, goals, rng)
    for vault in loose:
        if not _can_be_spared(build, vault):
            yield join(build, vault.ground, goals, rng)[0]
        elif route := nearest_route(build, vault.ground, goals, rng, widenings=1):
            yield dig(build, route, rng)[0]
        else:
            build.fill_in(vault, build.note(VaultCells)[vault.id])
            yield build.step(f"Filled in a vault that no wide hallway could reach: {vault.name}")


def _join_groups(build: Build, apart: list[list[int]], goals: Goals, rng: Random) -> Iterator[Step]:
    yield build.step(f"Found {len(apart)} suites")
    networks = Networks(build, apart)
    for network in networks.smallest_in_turn():
        step, rooms = join(build, network, goals, rng)
        yield step
        networks.merge(rooms)
        yield build.step(networks.caption)


def _can_be_spared(build: Build, vault: Room) -> bool:
    """Tell whether a vault turned up unasked, and is better gone than behind a narrow hallway."""
    recipe = build.recipe
    asked = any(vault_from(entry).name == vault.vault for entry in recipe.vaults)
    is_chamber = vault.id in build.note(Chambers).rooms
    is_wide = build.widths.least > 1 and recipe.join != "gates"
    return is_wide and not (asked or is_chamber or recipe.rooms)
