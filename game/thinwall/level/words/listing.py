"""Which rooms a key lists and a map numbers: all but the hallways with nothing in them."""

from thinwall.geometry.search import along, groups
from thinwall.level.level import Level
from thinwall.level.model.room import Room
from thinwall.level.words.following import generated_parts

_MOST_WAYS = 8  # out of hallways that join. More make a junction, which is worth its numbers.


def numbered_rooms(level: Level) -> list[Room]:
    plain = plain_hallways(level)
    return [room for room in level.rooms if room.id not in plain]


def plain_hallways(level: Level) -> dict[int, frozenset[int]]:
    """Map the id of each hallway with nothing in it to the ids of its group of such hallways."""
    graph = level.room_graph()
    story = level.story
    cells = level.start, level.exit, *(thing.at for thing in level.things)
    busy = {*map(level.seat, cells), *(story.rooms if story else ())}
    for passage in level.passages:
        rooms = [level.room(level.owner(cell)) for cell in passage.ends]
        is_barrier = passage.lock or passage.one_way or passage.extras
        between_two = all(room.hallway for room in rooms)
        if passage.traits.secret or passage.traits.leaps or (is_barrier and between_two):
            busy.update(room.id for room in rooms)
    ids = {it.id for it in level.rooms if it.hallway and it.id not in busy and _is_ours(level, it)}
    joins = {id: {way.onward for way in graph.ways_from(id)} for id in ids}
    plain: dict[int, frozenset[int]] = {}
    for group in groups(sorted(ids), along({id: others & ids for id, others in joins.items()})):
        if sum(len(joins[id] - ids) for id in group) <= _MOST_WAYS:
            plain |= dict.fromkeys(group, frozenset(group))
    return plain


def _is_ours(level: Level, room: Room) -> bool:
    """Tell whether no user has written anything about the room."""
    written = {part for part in ("name", "description") if getattr(room, part)}
    return not room.extras and written <= generated_parts(level, room)
