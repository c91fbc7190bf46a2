"""Finding a spot for a vault, and setting it in the rock."""

from collections.abc import Iterable, Iterator
from itertools import islice, product
from random import Random
from typing import Any

from thinwall.generation.build import Build
from thinwall.generation.notes import VaultCells
from thinwall.generation.recipes.vault import Cut, Vault
from thinwall.geometry.grid import Box, Cell
from thinwall.level.model.things import thing_named

_RANDOM_SPOTS, _MOST_TRIES = 48, 20_000
_TURNS = range(8)

VaultSpot = tuple[Cut, Cell]
"""A vault turned one way, and the offset that puts it on the map."""


def random_spots(build: Build, vault: Vault, rng: Random) -> Iterator[VaultSpot]:
    """Yield random spots for a vault that leave space for rooms round the stairs."""
    _, _, width, height = build.box
    roomy = [Box.at(cell).grown(build.targets.span * 2 // 3) for cell in build.claims.stairs]
    for _ in range(_RANDOM_SPOTS):
        cut = vault.cut(rng.choice(_TURNS))
        _, _, right, bottom = cut.whole.box
        x, y = rng.randrange(max(1, width - right)), rng.randrange(max(1, height - bottom))
        if not any(
            (part := box.within(Box(x, y, x + right, y + bottom))).width and part.height
            for box in roomy
        ):
            yield cut, (x, y)


def every_spot(build: Build, vault: Vault, rng: Random) -> Iterator[VaultSpot]:
    """Yield a vault's spots: each turn at its stairs, or else random ones and then all in order."""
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


def set_vault(
    build: Build,
    vault: Vault,
    spots: Iterable[VaultSpot],
    margin: int = 2,
    inland: int = 1,
    **about: Any,
) -> bool:
    """Set a vault at the first of `spots` where it fits, and return whether one did.

    It needs rock all round it, `margin` cells to the map's edge, and a way in that is `inland`
    cells from that edge. `about` overrides fields of its room.
    """
    own = {"start": build.targets.start, "exit": build.targets.exit}.get(vault.at)
    others = [Box.at(cell).grown(2) for cell in build.claims.stairs if cell != own]
    for cut, (x, y) in spots:
        left, top, right, bottom = cut.whole.box
        box = Box(left + x, top + y, right + x, bottom + y)
        fits = box.grown(margin).within(build.box) == box.grown(margin)
        if not fits or not _opens_within(build.box.grown(-inland), (cut, (x, y))):
            continue
        area = build.area(box.grown(2))
        whole = area & cut.whole.moved(x, y)
        walled = area.near(whole)
        if area.near(walled) & build.claims.reserved or any(map(walled.within, others)):
            continue
        floor, doorways = cut.floor.moved(x, y), cut.doorways.moved(x, y)
        lair = vault.at == "exit" and build.recipe.layout == "chain"
        drawn = {"name": vault.title, "description": vault.description}
        fields: dict[str, Any] = drawn | {"role": "lair" if lair else "room"} | about
        room = build.add_room(floor, "vault", vault=vault.name, **fields)
        for name, ground in cut.terrain.items():
            build.lay(name, ground.moved(x, y))
        build.place([thing_named(kind, (at[0] + x, at[1] + y)) for kind, at in cut.things], room)
        build.claims.reserved |= walled
        build.claims.rim |= walled
        porches = area.near(area & cut.porches.moved(x, y), build.widths.most - 1)
        build.claims.walled |= walled - (porches - whole)
        if (width := build.widths.least) > 1:  # a wide hallway needs space to begin
            around = build.area(box.grown(width + 2))
            aprons = around.near(around & cut.doorways_for(width).moved(x, y), width + 2)
            build.claims.rim |= aprons - around.near(around & build.claims.stairs, width + 1)
        build.claims.closed |= floor - doorways
        build.claims.used |= doorways
        build.note(VaultCells)[room.id] = whole
        build.claims.vault_doorways |= doorways
        build.claims.key_places |= cut.key_places.moved(x, y)
        return True
    return False
