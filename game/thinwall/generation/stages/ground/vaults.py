"""Set vaults in the rock before any room is grown, so that nothing can cut them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, product
from random import Random
from typing import Any

from thinwall.common.errors import ThinwallError, quoted
from thinwall.generation.build import Build
from thinwall.generation.recipes.vault import Cut, Vault, shipped_vaults, vault_from
from thinwall.geometry.grid import Box, Cell
from thinwall.level.editing.steps import Step
from thinwall.level.model.things import thing_named

_TRIES, _MOST_TRIES = 12, 20_000
_TURNS = range(8)
# The `margin` and `inland` for `set_vault`. Against the map's edge, a vault faces away from it.
_CLEARANCES = (2, 1), (0, 5), (0, 3)

VaultSpot = tuple[Cut, Cell]
"""A way round for a vault, and how far to move it."""


def set_vaults(build: Build, rng: Random) -> Iterator[Step]:
    """Set the vaults that were asked for, and then those of the shipped ones that fit."""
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
        and vault.cut(0).doorways_for(build.recipe.hallway_width[0])
    ]
    made = 0
    deck = rng.sample(suitable, len(suitable))
    for number in range(2 * wanted if deck else 0):
        vault = deck[number % len(deck)]
        spots = islice(random_spots(build, vault, rng), _TRIES)
        if made < wanted and set_vault(build, vault, spots):
            made += 1
            yield _step(build, vault)
    build.report_count(made, wanted, "vaults")


def _set_as_asked(build: Build, vault: Vault, rng: Random) -> Iterator[Step]:
    """On the first depth, a vault that does not fit is an error. Below it, the stairs must lead
    somewhere (rule 17), so the vault goes elsewhere or is left out, and that is said.
    """
    for margin, inland in _CLEARANCES:
        if set_vault(build, vault, every_spot(build, vault, rng), margin, inland):
            yield _step(build, vault)
            return
    size = "{}x{}".format(*build.box.size)
    where = "" if vault.at == "anywhere" else f" at the {vault.at}"
    trouble = f"The vault {quoted(vault.name)} does not fit{where} on a map of {size}."
    if build.targets.depth == 1:
        raise ThinwallError(f"{trouble} Make the map larger.")
    build.shortfalls.append(trouble)
    if where and _rooms_to_spare(build):
        yield from _set_as_asked(build, replace(vault, at="anywhere"), rng)


def _rooms_to_spare(build: Build) -> bool:
    """Whether the count of rooms allows one round each of the stairs, beside all the vaults."""
    return not 0 < build.recipe.rooms < len(build.recipe.vaults) + 2


def _order(vault: Vault) -> tuple[bool, int]:
    """The hardest to place go first."""
    return vault.at == "anywhere", -len(vault.cut(0).whole)


def _within_the_count(build: Build, asked: list[Vault]) -> list[Vault]:
    """If the count of rooms leaves none for a flight of stairs, a vault takes it."""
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


def random_spots(build: Build, vault: Vault, rng: Random) -> Iterator[VaultSpot]:
    """Places that leave space for rooms round the stairs."""
    _, _, width, height = build.box
    roomy = [Box.at(cell).grown(build.targets.span * 2 // 3) for cell in build.notes.stairs]
    for _ in range(4 * _TRIES):
        cut = vault.cut(rng.choice(_TURNS))
        _, _, right, bottom = cut.whole.box
        x, y = rng.randrange(max(1, width - right)), rng.randrange(max(1, height - bottom))
        if not any(
            (part := box.within(Box(x, y, x + right, y + bottom))).width and part.height
            for box in roomy
        ):
            yield cut, (x, y)


def every_spot(build: Build, vault: Vault, rng: Random) -> Iterator[VaultSpot]:
    cuts = [vault.cut(turn) for turn in rng.sample(_TURNS, len(_TURNS))]
    if vault.at != "anywhere":
        x, y = build.targets.exit if vault.at == "exit" else build.targets.start
        spots = ((cut, (x - cut.stairs[0], y - cut.stairs[1])) for cut in cuts)
        yield from sorted(spots, key=lambda spot: not _opens_within(build.box.grown(-5), spot))
        return
    yield from random_spots(build, vault, rng)
    yield from islice(
        ((cut, cell) for cell, cut in product(build.box.cells(), cuts)), _MOST_TRIES * 8
    )


def _opens_within(box: Box, spot: VaultSpot) -> bool:
    cut, (x, y) = spot
    return any(box.holds((across + x, down + y)) for across, down in cut.porches)


def _step(build: Build, vault: Vault) -> Step:
    return build.step(f"Set a vault in the rock: {vault.title}")


def set_vault(
    build: Build,
    vault: Vault,
    spots: Iterable[VaultSpot],
    margin: int = 2,
    inland: int = 1,
    **about: Any,
) -> bool:
    """Set a vault at the first spot with rock all round it, `margin` cells to the map's edge, and
    a way in that is `inland` cells from that. `about` overrides fields of its room.
    """
    own = {"start": build.targets.start, "exit": build.targets.exit}.get(vault.at)
    others = [Box.at(cell).grown(2) for cell in build.notes.stairs if cell != own]
    for cut, (x, y) in spots:
        left, top, right, bottom = cut.whole.box
        box = Box(left + x, top + y, right + x, bottom + y)
        fits = box.grown(margin).within(build.box) == box.grown(margin)
        if not fits or not _opens_within(build.box.grown(-inland), (cut, (x, y))):
            continue
        area = build.area(box.grown(2))
        whole = area & cut.whole.moved(x, y)
        walled = area.near(whole)
        if area.near(walled) & build.notes.reserved or any(map(walled.within, others)):
            continue
        floor, doorways = cut.floor.moved(x, y), cut.doorways.moved(x, y)
        lair = vault.at == "exit" and build.recipe.layout == "chain"
        drawn = {"name": vault.title, "description": vault.description}
        fields: dict[str, Any] = drawn | {"role": "lair" if lair else "room"} | about
        room = build.add_room(floor, "vault", vault=vault.name, **fields)
        for name, ground in cut.terrain.items():
            build.lay(name, ground.moved(x, y))
        build.place([thing_named(kind, (at[0] + x, at[1] + y)) for kind, at in cut.things], room)
        build.notes.reserved |= walled
        build.notes.rim |= walled
        porches = area.near(area & cut.porches.moved(x, y), build.recipe.hallway_width[1] - 1)
        build.notes.walled |= walled - (porches - whole)
        if (width := build.recipe.hallway_width[0]) > 1:  # a wide hallway needs space to begin
            around = build.area(box.grown(width + 2))
            aprons = around.near(around & cut.doorways_for(width).moved(x, y), width + 2)
            build.notes.rim |= aprons - around.near(around & build.notes.stairs, width + 1)
        build.notes.closed |= floor - doorways
        build.notes.used |= doorways
        build.notes.vaults[room.id] = whole
        build.notes.vault_doorways |= doorways
        build.notes.key_places |= cut.key_places.moved(x, y)
        return True
    return False
