"""What follows from any stroke without being asked for. It undoes with the stroke."""

from collections.abc import Sequence

from thinwall.level.editing.edits import Edit, SetEnds, SetPassage, SetRoom
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.model.room import Room


def tidy_after(draft: Reshaper, edits: Sequence[Edit]) -> None:
    """Make the edits that follow from a stroke: first stairs, spare keys, secrecy and new names."""
    editable = draft.map
    _first_stairs(draft)
    changed = [edit for edit in edits if isinstance(edit, SetPassage)]
    passages = [it for edit in changed for it in (edit.before, edit.after) if it]
    _clear_spare_keys(draft, {it.lock for it in passages if it.lock})
    cells = [cell for passage in passages for cell in passage.ends]
    cells += [cell for edit in edits if isinstance(edit, SetEnds) for cell in edit.after or ()]
    for id in sorted(set(map(editable.owner, cells)) - {0}):
        _settle_secrecy(draft, editable.rooms[id])
    room_edits = [edit for edit in edits if isinstance(edit, SetRoom)]
    new = {edit.after.id for edit in room_edits if edit.after and not edit.before}
    old = {edit.before.id for edit in room_edits if edit.before}
    nameless = [
        id for id in sorted((new - old) & editable.rooms.keys()) if not editable.rooms[id].name
    ]
    if nameless:
        draft.give_words(nameless)


def _first_stairs(draft: Reshaper) -> None:
    """Put both stairs in the first room, if neither is on floor yet."""
    editable = draft.map
    if editable.rooms and not any(map(editable.owner, draft.ends)):
        ground = next(iter(editable.rooms.values())).ground
        cells = list(ground.inner() if len(ground.inner()) > 1 else ground)
        draft.move_stairs(cells[0], cells[-1])


def _clear_spare_keys(draft: Reshaper, locks: set[str]) -> None:
    """Remove the openers of those `locks` that no passage has, unless the user wrote on them."""
    editable = draft.map
    if locks:
        for lock in locks - {it.lock for it in editable.passages.values()}:
            for thing in [editable.things[id] for id in editable.openers.get(lock, ())]:
                if not thing.extras:
                    draft.remove(thing)


def _settle_secrecy(draft: Reshaper, room: Room) -> None:
    """Make a room secret if its only ways are secret doors, and ordinary if it has a plain way."""
    editable = draft.map
    ways = editable.graph.ways_from(room.id)
    plain = [way for way in ways if not editable.passages[way.id].traits.secret]
    has_stairs = room.id in map(editable.owner, draft.ends)
    if room.secret and (has_stairs or any(not editable.rooms[it.onward].secret for it in plain)):
        draft.alter_room(room.id, role="room", host=None)
    elif room.ordinary and ways and not plain and not has_stairs:
        beyond = {way.onward for way in ways}
        if len(beyond) == 1 and not editable.rooms[beyond.pop()].secret:
            draft.alter_room(room.id, role="secret")
