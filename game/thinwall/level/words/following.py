"""Keeping the generator's words true of a map that has been changed (rule 18).

A clause changes only if its own fact has gone. A feature that an edit brings gets a clause.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from thinwall.geometry.region import Region
from thinwall.level.level import Level
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.room import Room
from thinwall.level.model.wording import DETAIL, SIZE, VAULT, Clause
from thinwall.level.words.writer import RoomContents, Writer, size_of, sort_of

_MOST_FEATURES = 3


def contents_of(level: Level, room: Room) -> RoomContents:
    """Return a room's things and terrain, counting the open terrain beside it."""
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


def reworded(before: Level, after: Level, ids: Iterable[int]) -> dict[int, Room]:
    """Return, by id, the rooms among `ids` whose generated words must change, reworded."""
    changed = {}
    for room in map(after.room, sorted(after.rooms_by_id.keys() & ids)):
        if not (parts := room.generated_parts):
            continue
        now = contents_of(after, room)
        old = before.rooms_by_id.get(room.id)
        is_old = old and old.wording.clauses == room.wording.clauses
        then = contents_of(before, old) if old and is_old else RoomContents((), ())
        writer = Writer(after.theme, Random(f"retold:{after.seed}:{room.id}"))
        wording = room.wording
        if "description" in parts:
            wording = wording._replace(clauses=tuple(_true_clauses(room, then, now, writer)))
        else:
            wording = wording._replace(clauses=())
        if "name" not in parts:
            wording = wording._replace(name="")
        elif wording.named_for and not any(int(now.fact_about(it)[0]) for it in wording.named_for):
            writer.namer.reserve(other.name for other in after.rooms)
            wording = wording._replace(name=writer.namer.name(room)[0], named_for=())
        if (new := room.worded(wording)) != room:
            changed[room.id] = new
    return changed


def _true_clauses(
    room: Room, then: RoomContents, now: RoomContents, writer: Writer
) -> Iterator[Clause]:
    """Yield the clauses that describe a room whose contents were `then`, and are `now`."""
    first, *others = room.wording.clauses
    old = {clause.about: clause for clause in others}
    was_drawn = first.about == VAULT
    is_drawn = was_drawn and _as_drawn(then) == _as_drawn(now)
    if not is_drawn and first.fact != sort_of(room):
        first = writer.shape_clause(room)
    yield first
    if "{size}" in first.text:
        is_true = SIZE in old and old[SIZE].fact == size_of(room)
        yield old[SIZE] if is_true else writer.size_clause(room)
    if "{detail}" in first.text.lower():
        yield old.get(DETAIL) or writer.detail_clause(room)

    present = now.features(is_drawn)
    features = []
    for clause in room.wording.features:
        if clause.fact == (fact := now.fact_about(clause.about)) != "0":
            features.append(clause)
        elif clause.about in present:
            features.append(writer.feature_clause(clause.about, fact))
    known = {*old, *then.features(was_drawn)}
    fresh = [it for it in present if it not in known][: _MOST_FEATURES - len(features)]
    yield from features
    yield from (writer.feature_clause(it, now.fact_about(it)) for it in fresh)


def _as_drawn(contents: RoomContents) -> object:
    """Return what a vault's drawing holds, to compare: all but keys, levers and markers."""
    fixed = (it for it in contents.things if not (it.opens or it.traits.private))
    return contents.terrain, Counter(it.kind for it in fixed)
