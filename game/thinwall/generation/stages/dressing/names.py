"""Number the rooms in the order of walking, and name and describe each by what is in it."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from thinwall.generation.draft import Draft
from thinwall.generation.stages.dressing.words import Writer
from thinwall.level.editing.edits import Renumber
from thinwall.level.editing.steps import Step
from thinwall.level.model.kinds import TERRAIN


def name_rooms(draft: Draft, rng: Random) -> Iterator[Step]:
    writer, terrain = Writer(draft.recipe.theme, rng), _terrain_by_room(draft)
    before = [draft.rooms[id] for id in _order_of_walking(draft)]
    ids = {room.id: number for number, room in enumerate(before, 1)}
    writer.reserve(room.name for room in before)
    after = []
    for room in before:
        name, description = writer.room(room, terrain[room.id], draft.contents.get(room.id, ()))
        host = room.host and ids[room.host]
        after.append(room.but(id=ids[room.id], host=host, name=name, description=description))
    draft.title = writer.title([name for name, ground in draft.terrain.items() if ground])
    draft.make(Renumber(tuple(before), tuple(after)))
    yield from ()


def _terrain_by_room(draft: Draft) -> dict[int, list[str]]:
    """What each room has underfoot, or at its edge."""
    found: dict[int, list[str]] = defaultdict(list)
    for name, kind in TERRAIN.items():
        if ground := draft.terrain.get(name):
            for id in draft.owners(ground.fringe(draft.floor) if kind.open else ground):
                found[id].append(name)
    return found


def _order_of_walking(draft: Draft) -> list[int]:
    """On from each room while there is a way, then back. A locked way waits for its key."""
    order: dict[int, None] = {}
    stack, held = [draft.owner(draft.targets.start)], set()
    waiting: dict[str, list[int]] = defaultdict(list)
    unlocked: list[int] = []
    while stack or unlocked:
        if (id := (stack or unlocked).pop()) in order:
            continue
        order[id] = None
        for thing in draft.contents.get(id, ()):
            if thing.opens:
                held.add(thing.opens)
                unlocked += waiting.pop(thing.opens, ())
        onward = []
        for number, other in draft.links[id].items():
            passage = draft.passages[number]
            if other in order or (passage.one_way and draft.owner(passage.a) != id):
                continue
            if passage.lock and passage.lock not in held:
                waiting[passage.lock].append(other)
            elif passage.lock:
                unlocked.append(other)
            elif not passage.traits.secret or draft.rooms[other].secret:
                onward.append(other)
        stack += sorted(onward, key=lambda other: -len(draft.links[other]))  # dead ends first
    return list(order)
