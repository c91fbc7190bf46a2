"""Where chambers go.

Until the ways and the locks are settled, a chamber is a bare vault with a place for a key. The
stage in furnishing.py then walls that place off as a strongroom, and makes the puzzle.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, product
from random import Random

from thinwall.common.wording import counted
from thinwall.generation.build import Build
from thinwall.generation.chambers.notes import Chambers
from thinwall.generation.digging.vaults import every_spot, random_spots, set_vault
from thinwall.generation.notes import Locks
from thinwall.generation.recipes.puzzles import puzzle_named, usual_puzzles
from thinwall.generation.recipes.vault import Vault
from thinwall.geometry.grid import Box
from thinwall.level.editing.steps import Step
from thinwall.system.resources import table

_ROUNDS = 8  # of random spots
_SPARE_ROOMS = 4  # that a count of rooms must leave for all else


@cache
def _bare_chamber_vault(site: str) -> Vault:
    drawing = table("chambers")["sites"][site]
    return Vault.from_text(drawing, "chamber", "exit" if ">" in drawing else "anywhere")


def _sites_for(name: str) -> Sequence[str]:
    """Return the names of the sites that suit a puzzle."""
    return puzzle_named(name).sites or table("chambers")["usual_sites"]


def set_chambers(build: Build, rng: Random) -> Iterator[Step]:
    """Set a bare vault in the rock for each chamber. `order_chambers` assigns their puzzles."""
    least, most = build.recipe.chambers
    names = list(build.recipe.puzzles) or rng.sample(usual_puzzles(), len(usual_puzzles()))
    wanted = (names * most)[: rng.randint(least, most)]
    used: set[str] = set()
    for name in sorted(wanted, key=lambda name: not puzzle_named(name).at_exit):
        at_exit = puzzle_named(name).at_exit and not build.owner(build.targets.exit)
        if 0 < build.targets.rooms < len(build.ordinary) + _SPARE_ROOMS:
            break
        site = rng.choice([it for it in _sites_for(name) if it not in used] or _sites_for(name))
        if at_exit and _set_at_the_exit(build, rng):
            build.note(Chambers).puzzles[build.next_room_id - 1] = name
        elif any(_set_chamber_anywhere(build, site, rng) for _ in range(_ROUNDS)):
            build.note(Chambers).for_keys[build.next_room_id - 1] = name
            used.add(site)
        else:
            continue
        if build.targets.rooms:  # its strongroom will be a room too, and so will a lamp's
            more = 1 + len(_bare_chamber_vault(site).cut(0).things)
            build.targets = replace(build.targets, rooms=build.targets.rooms - more)
        yield build.step("Set a chamber in the rock")
    if (made := len(build.note(Chambers).rooms)) < least:
        build.fall_short(f"There is space for {counted(made, 'chamber')}, not {least}.")


def _set_chamber_anywhere(build: Build, site: str, rng: Random) -> bool:
    vault = _bare_chamber_vault(site)
    return set_vault(build, vault, random_spots(build, vault, rng), inland=4, name="")


def _set_at_the_exit(build: Build, rng: Random) -> bool:
    """Try to set a chamber round the exit. A relic has nothing below it, so its cell may shift."""
    vault = _bare_chamber_vault("sanctum")
    x, y = build.targets.exit
    may_move = build.targets.has_relic and not build.recipe.exit
    shifts = product((0, -4, 4), repeat=2) if may_move else [(0, 0)]
    for cell in [(x + across, y + down) for across, down in shifts] + [(x, y)]:
        if Box.at(build.targets.start).grown(3).holds(cell) or not build.box.holds(cell):
            continue
        build.move_stairs(exit=cell)
        spots = islice(every_spot(build, vault, rng), 8)
        if set_vault(build, vault, spots, inland=5, name="", role="room"):
            return True
    return False


def order_chambers(build: Build, rng: Random) -> Iterator[Step]:
    """Assign the puzzles to the chambers, in the order in which their keys are needed."""
    sites = build.note(Chambers).for_keys
    with_keys = [errand.room for errand in build.note(Locks).errands[::-1]]
    on_the_way = [room for room in with_keys if room in sites]
    if len(on_the_way) < min(len(sites), build.recipe.keys[0]):
        build.fall_short("A chamber guards treasure, and not a key.")
    # A puzzle that needs a site of its own stays in it.
    movable = {room: name for room, name in sites.items() if not puzzle_named(name).sites}
    in_order = [room for room in dict.fromkeys([*on_the_way, *sites]) if room in movable]
    build.note(Chambers).puzzles |= sites | dict(zip(in_order, movable.values(), strict=True))
    yield from ()
