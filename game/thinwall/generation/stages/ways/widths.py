"""Give each wide doorway all its passages, and see that a wide body can get everywhere."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from thinwall.common.errors import quoted
from thinwall.common.wording import counted
from thinwall.generation.build import Build
from thinwall.generation.recipes.vault import Vault, vault_from
from thinwall.level.editing.edits import SetPassage
from thinwall.level.editing.steps import Step
from thinwall.level.model.doorway import Doorway
from thinwall.level.rules.bodies import rooms_out_of_reach


def finish_doorways(build: Build, rng: Random) -> Iterator[Step]:
    """Give each wide doorway all its passages, and check that a wide body can get everywhere."""
    firsts = list(build.passages.values())
    for id, width in build.widths.of_doorway.items():
        first = build.passages[id]
        (ax, ay), (bx, by) = first.ends
        for along in range(1, width):
            across, down = along * abs(ay - by), along * abs(ax - bx)
            passage = replace(first, a=(ax + across, ay + down), b=(bx + across, by + down))
            build.make(SetPassage(build.next_passage_id, None, passage))
    yield build.step(f"Opened {counted(len(build.widths.of_doorway), 'doorway')} to the full width")

    if (side := build.widths.least) == 1:
        return
    vaults = _asked_vaults_too_narrow(build, side)
    why = f"the vault {quoted(vaults[0].name)} is too narrow" if vaults else "space is short"
    doorways = list(map(build.doorway, firsts))
    ends = (build.targets.start, build.targets.exit)
    if missed := rooms_out_of_reach(build, doorways, build.things.values(), ends, side):
        rooms = counted(len(missed), "room")
        complaint = f"A body of {side} by {side} cells cannot get into, or across, {rooms}: {why}."
        build.fall_short(complaint, unless_retried=not vaults)
    elif build.targets.plan and any(_is_narrow(build, doorway, side) for doorway in doorways):
        complaint = f"Not every way is {side} cells wide: {why}."
        build.fall_short(complaint, unless_retried=not vaults)


def _is_narrow(build: Build, doorway: Doorway, side: int) -> bool:
    """Tell whether a doorway is under `side` wide. Gates and secret ways are exempt."""
    rooms = [build.rooms[build.owner(cell)] for cell in doorway.first.ends]
    hallways = (room.id for room in rooms if room.hallway)
    along = [build.passages[way.id] for id in hallways for way in build.graph.ways_from(id)]
    exempt = any(it.traits.secret or it.traits.leaps for it in (doorway.first, *along))
    return doorway.width < side and not exempt


def _asked_vaults_too_narrow(build: Build, side: int) -> list[Vault]:
    """Return the vaults asked for that have too few doorways for a body `side` cells wide."""
    needs = [(vault_from(entry), 1) for entry in build.recipe.vaults]
    if plan := build.targets.plan:
        for place, (room, ways) in enumerate(zip(plan.rooms, plan.ways_at, strict=True)):
            if room.vault and place not in plan.secret:
                needs.append((room.vault, sum(way.kind not in ("secret", "gate") for way in ways)))
    return [vault for vault, ways in needs if len(vault.cut(0).doorways_for(side)) < max(1, ways)]
