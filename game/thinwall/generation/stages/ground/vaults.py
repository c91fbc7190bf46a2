"""Set vaults in the rock before any room is grown, so that nothing can cut them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from thinwall.common.errors import ThinwallError, quoted
from thinwall.generation.build import Build
from thinwall.generation.digging.vaults import every_spot, random_spots, set_vault
from thinwall.generation.recipes.vault import Vault, shipped_vaults, vault_from
from thinwall.level.editing.steps import Step

_TRIES = 12
# The `margin` and `inland` for `set_vault`. Against the map's edge, a vault faces away from it.
_CLEARANCES = (2, 1), (0, 5), (0, 3)


def set_vaults(build: Build, rng: Random) -> Iterator[Step]:
    """Set in the rock the vaults that were asked for, and then some of the shipped ones."""
    asked = sorted(_within_the_count(build, list(map(vault_from, build.recipe.vaults))), key=_order)
    for vault in asked:
        yield from _set_as_asked(build, vault, rng)

    targets = build.targets
    names = {vault.name for vault in asked}
    rooms = targets.rooms or 2 * targets.floor_wanted // (targets.least + targets.most)
    wanted = min(int(rooms * build.recipe.vault_share + rng.random()), rooms - 3 - len(asked))
    suitable = [
        vault
        for vault in (shipped_vaults().values() if wanted > 0 else ())
        if build.recipe.theme in vault.themes
        and vault.name not in names
        and len(vault.cut(0).whole) <= max(50, 2 * targets.most)
        and vault.cut(0).doorways_for(build.widths.least)
    ]
    made = 0
    own = suitable[targets.share]
    deck = rng.sample(own, len(own)) + [vault for vault in suitable if vault not in own]
    for number in range(2 * wanted if deck else 0):
        vault = deck[number % len(deck)]
        spots = islice(random_spots(build, vault, rng), _TRIES)
        if made < wanted and set_vault(build, vault, spots):
            made += 1
            yield _vault_set_step(build, vault)
    build.report_count(made, wanted, "vaults")


def _set_as_asked(build: Build, vault: Vault, rng: Random) -> Iterator[Step]:
    """Set a vault that the recipe asks for. If it does not fit, raise or record a shortfall."""
    for margin, inland in _CLEARANCES:
        if set_vault(build, vault, every_spot(build, vault, rng), margin, inland):
            yield _vault_set_step(build, vault)
            return
    size = "{}x{}".format(*build.box.size)
    where = "" if vault.at == "anywhere" else f" at the {vault.at}"
    trouble = f"The vault {quoted(vault.name)} does not fit{where} on a map of {size}."
    if build.targets.depth == 1:
        raise ThinwallError(f"{trouble} Make the map larger.")
    build.shortfalls.append(trouble)  # below depth 1, the stairs must lead somewhere (rule 17)
    if where and _rooms_to_spare(build):
        yield from _set_as_asked(build, replace(vault, at="anywhere"), rng)


def _rooms_to_spare(build: Build) -> bool:
    """Tell whether the count of rooms allows one at each of the stairs, beside all the vaults."""
    return not 0 < build.recipe.rooms < len(build.recipe.vaults) + 2


def _order(vault: Vault) -> tuple[bool, int]:
    """Return a sort key that puts the vaults that are hardest to place first."""
    return vault.at == "anywhere", -len(vault.cut(0).whole)


def _within_the_count(build: Build, asked: list[Vault]) -> list[Vault]:
    """Return the vaults, some moved to the stairs if the count of rooms leaves those no room."""
    ends = [vault.at for vault in asked if vault.at != "anywhere"]
    if len(ends) > len(set(ends)):
        raise ThinwallError("Only one vault can be at the start, and one at the exit.")
    rooms = build.recipe.rooms
    least = max(2, len(asked))
    if not asked or not rooms:
        return asked
    if rooms < least:
        raise ThinwallError(f"With these vaults and the stairs, rooms must be at least {least}.")
    free_ends = [end for end in ("start", "exit") if end not in ends]
    placed = []
    for vault in reversed(asked):
        if vault.at == "anywhere" and len(asked) + len(free_ends) > rooms:
            vault = replace(vault, at=free_ends.pop())
        placed.append(vault)
    return placed[::-1]


def _vault_set_step(build: Build, vault: Vault) -> Step:
    return build.step(f"Set a vault in the rock: {vault.title}")
