"""Keeping the generator's words true of a map that has been changed (rule 18)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from typing import NamedTuple

from thinwall.common.wording import normalised
from thinwall.geometry.region import Region
from thinwall.level.level import Level
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.level.words.recognising import (
    claimed_by_user,
    could_begin,
    features_named_by,
    generated_description,
    is_a_vaults,
    is_generated_name,
    old_adjective_of,
)
from thinwall.level.words.writer import Writer, sizes_of, sort_of


class RoomContents(NamedTuple):
    terrain: list[str]
    """What a room has underfoot, or at its edge."""
    things: list[Thing]

    def summary(self, drawn_only: bool = False) -> object:
        """Return a value to compare contents by. `drawn_only` omits lock openers and markers."""
        added = (it for it in self.things if drawn_only and (it.opens or it.traits.private))
        things = Counter(self.things) - Counter(added)
        return self.terrain, sorted((thing.kind, thing.opens or "") for thing in things.elements())


def contents_of(level: Level, room: Room) -> RoomContents:
    around = room.ground.box.grown(2).within(level.box)
    area = Region.filling(around)
    own = area & room.ground
    terrain = [
        name
        for name in TERRAIN
        if (ground := level.terrain.get(name))
        and (area.beside(own) if TERRAIN[name].open else own) & ground
    ]
    return RoomContents(
        terrain, [it for it in level.things_in(around) if level.seat(it.at) == room.id]
    )


def retold(before: Level, after: Level, ids: Iterable[int]) -> dict[int, Room]:
    """Return, by id, the rooms among `ids` whose generated words must change, reworded."""
    changed = {}
    for id in sorted(after.rooms_by_id.keys() & ids):
        room = after.room(id)
        old = before.rooms_by_id.get(id)
        now = contents_of(after, room)
        then = old and contents_of(before, old)
        alike = old and _sort_size_and_words(old) == _sort_size_and_words(room)
        if not (alike and then and then.summary() == now.summary()):
            as_drawn = bool(then and then.summary(True) == now.summary(True)) or not old
            if (new := _with_true_words(after, room, now, as_drawn)) != room:
                changed[id] = new
    return changed


def retitled(level: Level) -> str:
    """Return the title, with a new adjective if a generated one names terrain that has gone."""
    the, _, rest = level.title.partition(" ")
    adjective, _, place = rest.partition(" ")
    claims = features_named_by(adjective)
    writer = _seeded_writer(level, 0)
    asked = (level.recipe or {}).get("title") == level.title
    if asked or the != "The" or not writer.is_a_place(place) or not claims & TERRAIN.keys():
        return level.title
    return level.title if claims & level.terrain.keys() else f"The {writer.adjective()} {place}"


def generated_parts(level: Level, room: Room) -> set[str]:
    """Return which of a room's "name" and "description" the generator wrote.

    A name could be anyone's, so it counts only beside a generated description.
    """
    plan = (level.recipe or {}).get("plan")
    rooms = plan.items() if isinstance(plan, Mapping) else ()
    planned = next((it for name, it in rooms if normalised(name) == normalised(room.name)), None)
    users = claimed_by_user(room) | (set() if planned is None else {"name"})
    if isinstance(planned, Mapping) and planned.get("description") == room.description:
        users.add("description")
    if not generated_description(room.description):
        return set()
    is_ours = is_generated_name if level.generator > 2 else old_adjective_of
    return ({"name", "description"} if is_ours(room.name) else {"description"}) - users


def _with_true_words(level: Level, room: Room, now: RoomContents, as_drawn: bool) -> Room:
    parts = generated_parts(level, room)
    writer = _seeded_writer(level, room.id)
    name, description = room.name, room.description
    if "description" in parts and (said := generated_description(description)):
        is_true = as_drawn if is_a_vaults(said.first) else could_begin(room, said.first)
        first = said.first if is_true else writer.first_sentence(room)
        drawn = is_true and is_a_vaults(first)
        description = writer.with_contents(first, *now, drawn=drawn, keeping=said.clauses)
    if "name" in parts and (adjective := old_adjective_of(name)):
        claims = features_named_by(adjective)
        if claims and claims.isdisjoint([*now.terrain, *(thing.kind for thing in now.things)]):
            writer.reserve(other.name for other in level.rooms)
            name = writer.name_for(room)
    return room.but(name=name, description=description)


def _sort_size_and_words(room: Room) -> tuple[str, ...]:
    return sort_of(room), *sizes_of(room), room.name, room.description


def _seeded_writer(level: Level, room: int) -> Writer:
    return Writer(level.theme, Random(f"retold:{level.seed}:{room}"))
