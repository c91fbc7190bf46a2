"""Making a level that breaks the rules fit to be edited, and giving a level another size."""

from collections.abc import Iterator
from dataclasses import replace

from thinwall.common.errors import ThinwallError
from thinwall.common.frozen import FrozenMap
from thinwall.common.wording import counted
from thinwall.geometry.grid import MAX_SIDE, MIN_SIDE, Box, Cell, touch
from thinwall.geometry.region import Region
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.editing.edits import (
    SetEnds,
    SetPassage,
    SetRoom,
    SetTerrain,
    SetThing,
    Transfer,
)
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.level import Level
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.room import ROCK
from thinwall.level.model.story import KeptStory, Line


def salvaged(level: Level) -> tuple[Level, list[str]]:
    """Return the level with rooms in one piece and passages on borders, and a list of repairs.

    All its other faults are left for the user to mend.
    """
    editable = EditableMap(level.width, level.height)
    told = []
    solid = Region(it.at for it in level.things if it.traits.solid and level.box.holds(it.at))
    editable.next_room_id = 1 + max((room.id for room in level.rooms), default=0)
    for room in level.rooms:
        pieces = sorted((room.ground - solid).pieces(), key=len, reverse=True)
        if not pieces:
            told.append(f"Room {room.id} had no cells, and is gone.")
        elif len(pieces) > 1:
            told.append(
                f"Room {room.id} was in {counted(len(pieces), 'piece')}, and each is a room."
            )
        for number, piece in enumerate(pieces):
            part = room.but(id=editable.next_room_id, name="", description="", extras=())
            part = part if number else room
            editable.apply(SetRoom(None, part))
            editable.apply(Transfer(piece, ROCK, part.id))
    for name, ground in level.terrain.items():
        fitting = ground - editable.floor if TERRAIN[name].open else ground & editable.floor
        editable.apply(SetTerrain(fitting, None, name))
        if fitting != ground:
            told.append(
                f"The {name} at {(ground - fitting).first} could not lie there, and is gone."
            )
    told += _add_passages(level, editable)
    for id, thing in enumerate(level.things):
        editable.apply(SetThing(id, None, replace(thing, at=_clamped(level.box, thing.at))))
    ends = _clamped(level.box, level.start), _clamped(level.box, level.exit)
    editable.apply(SetEnds(None, ends))
    return editable.level(**level.origin()), told


def _add_passages(level: Level, editable: EditableMap) -> Iterator[str]:
    """Copy the level's valid passages to `editable`, and yield a sentence for each other one."""
    for passage in level.passages:
        a, b = map(editable.owner, passage.ends)
        joins = ROCK != a != b != ROCK and (passage.traits.leaps or touch(*passage.ends))
        if joins and not editable.passage_between(*passage.ends):
            editable.apply(SetPassage(editable.next_passage_id, None, passage))
        else:
            yield f"The {passage.title} at {passage.a} joined no two rooms, and is gone."


def _clamped(box: Box, cell: Cell) -> Cell:
    return min(max(cell[0], 0), box.width - 1), min(max(cell[1], 0), box.height - 1)


def resized(level: Level, box: Box) -> Level:
    """Return the part of a level that lies in `box`, which may reach beyond it into new rock."""
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in box.size):
        raise ThinwallError(f"A map's sides run from {MIN_SIDE} to {MAX_SIDE}.")
    if any(level.owner(cell) and not box.holds(cell) for cell in (level.start, level.exit)):
        raise ThinwallError("That would cut off the stairs. Move them first.")
    draft = Reshaper.of(level)
    whole = Region.filling(level.box)
    in_use = Region.union([draft.map.floor, *level.terrain.values()])
    in_use |= Region(thing.at for thing in level.things)
    draft.fill((whole - whole.within(box)) & in_use - Region([level.start, level.exit]))
    cut = draft.level
    across, down = -box.left, -box.top

    def moved(cell: Cell) -> Cell:
        return cell[0] + across, cell[1] + down

    def moved_line(line: Line, _: int) -> Line:
        return line.with_cells(moved)

    new_box = Box(0, 0, *box.size)
    return replace(
        cut,
        width=box.width,
        height=box.height,
        rooms=tuple(room.but(ground=room.ground.moved(across, down)) for room in cut.rooms),
        passages=tuple(replace(way, a=moved(way.a), b=moved(way.b)) for way in cut.passages),
        things=tuple(replace(thing, at=moved(thing.at)) for thing in cut.things),
        terrain=FrozenMap({name: it.moved(across, down) for name, it in cut.terrain.items()}),
        start=_clamped(new_box, moved(cut.start)),
        exit=_clamped(new_box, moved(cut.exit)),
        kept_story=cut.kept_story and KeptStory(cut.kept_story.story.mapped(moved_line)),
    )
