"""Which rooms a key lists and a map numbers: all but the hallways with nothing in them."""

from collections.abc import Collection, Iterable

from thinwall.geometry.search import along, groups
from thinwall.level.level import Level
from thinwall.level.model.room import Room
from thinwall.level.model.room_graph import RoomGraph

_MOST_WAYS = 8  # out of hallways that join. More make a junction, which is worth its numbers.


def numbered_rooms(level: Level) -> list[Room]:
    """Return the rooms that a key numbers: all but the plain hallways."""
    plain = plain_hallways(level)
    return [room for room in level.rooms if room.id not in plain]


def plain_hallways(level: Level) -> dict[int, frozenset[int]]:
    """Map the id of each hallway with nothing in it to the ids of its group of such hallways."""
    cells = level.start, level.exit, *(thing.at for thing in level.things)
    busy = {*map(level.seat, cells), *(level.story.rooms if level.story else ())}
    hallways = [room for room in level.rooms if room.hallway]
    busy.update(room.id for room in hallways if _has_users_words(room))
    return plain_among({room.id for room in hallways}, busy, level.room_graph())


def plain_among(
    hallways: Collection[int], busy: Iterable[int], graph: RoomGraph
) -> dict[int, frozenset[int]]:
    """Return `plain_hallways` for any map. The `busy` rooms have something to tell of."""
    ids = set(hallways).difference(busy)
    for way in [way for id in ids for way in graph.ways_from(id)]:
        passage = graph.passages[way.id]
        is_barrier = (passage.lock or passage.one_way or passage.extras) and way.onward in hallways
        if passage.traits.secret or passage.traits.leaps or is_barrier:
            ids.discard(way.room)
    joins = {id: graph.neighbours([id]) for id in ids}
    plain: dict[int, frozenset[int]] = {}
    for group in groups(sorted(ids), along({id: others & ids for id, others in joins.items()})):
        if sum(len(joins[id] - ids) for id in group) <= _MOST_WAYS:
            plain |= dict.fromkeys(group, frozenset(group))
    return plain


def _has_users_words(room: Room) -> bool:
    """Tell whether a room has a name, a description or any field that the user wrote."""
    written = {part for part in ("name", "description") if getattr(room, part)}
    return bool(room.extras or written - room.generated_parts)
