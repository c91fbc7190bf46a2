"""Selecting rooms, dragging what is on the map, and picking what to write about."""

from dataclasses import replace

from thinwall.common.errors import ThinwallError
from thinwall.editor.tools.things import move_stairs, open_gate
from thinwall.editor.tools.tool import (
    AskForWords,
    Gesture,
    MoveRooms,
    Preview,
    Question,
    Tool,
    border_at,
    passage_at,
)
from thinwall.geometry.grid import Cell, Edge, Point
from thinwall.geometry.pointing import AT_AN_EDGE, cell_at
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.editing.whole_rooms import Placing, Selection, fits
from thinwall.level.level import Level
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing

Pointed = Thing | Passage | Cell | Room | None
"""What is under the pointer. A cell stands for the stairs there."""


class SelectTool(Tool):
    name, key = "Select", "V"
    hint = "Drag rooms, things, doors and stairs. Click rooms to select them. Right-click removes."

    def __init__(self) -> None:
        self.rooms: set[int] = set()

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        """Preview the part under the pointer, or where a drag would put it."""
        part = part_at(draft, gesture.points[0])
        if gesture.erases or gesture.first == gesture.last or part is None:
            return _outline_of(draft, part)._replace(removes=gesture.erases)
        if isinstance(part, Room):
            selection, placing = self._dragged_rooms(draft, part, gesture)
            preview = preview_of(draft.level, selection, placing, leaving=selection.cells)
            return preview._replace(lost=[Edge(*way.ends) for way in selection.cut_passages])
        if isinstance(part, Passage) and not part.traits.leaps:
            edges = _edges_for(draft, part, gesture.points[-1])
            return Preview(Region() if edges else Region([gesture.last]), edges, removes=not edges)
        things = [replace(part, at=gesture.last)] if isinstance(part, Thing) else []
        return Preview(Region([gesture.last]), things=things)

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Remove or drag what is under the gesture. A click chooses or drops a room."""
        part = part_at(draft, gesture.points[0])
        if gesture.erases:
            _remove(draft, part)
        elif gesture.first != gesture.last and isinstance(part, Room):
            return self._dragged_rooms(draft, part, gesture)
        elif gesture.first != gesture.last:
            _drag(draft, part, gesture)
        elif (id := draft.map.seat(gesture.last)) > 0:
            self.rooms ^= {id}
        else:
            self.rooms.clear()
        return None

    def _dragged_rooms(self, draft: Reshaper, room: Room, gesture: Gesture) -> MoveRooms:
        """Return the move of all the selected rooms, or of `room` alone if it is not selected."""
        ids = self.rooms & draft.map.rooms.keys() if room.id in self.rooms else [room.id]
        selection = Selection(draft.level, ids)
        (x, y), (from_x, from_y), (to_x, to_y) = (
            selection.in_place.middle,
            gesture.first,
            gesture.last,
        )
        return MoveRooms(selection, Placing((x + to_x - from_x, y + to_y - from_y)))


class PasteTool(Tool):
    name, key = "Paste", ""
    hint = "Click to put the rooms down. Q turns them, and X mirrors them. Esc stops."

    def __init__(self, selection: Selection) -> None:
        self.selection, self.placing = selection, selection.in_place

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        return preview_of(draft.level, self.selection, self.placing_at(gesture.last), Region())

    def placing_at(self, cell: Cell) -> Placing:
        return replace(self.placing, middle=cell)


def preview_of(level: Level, selection: Selection, placing: Placing, leaving: Region) -> Preview:
    """Return the cells that some rooms would cover, in red if they do not fit."""
    cells = selection.cells_at(placing)
    return Preview(Region(filter(level.box.holds, cells)), removes=not fits(level, cells, leaving))


class WordsTool(Tool):
    name, key = "Words", "A"
    hint = "Click a room, a thing or a doorway to write about it. Click rock for the whole level."

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        return _outline_of(draft, self._part_to_write_about(draft, gesture))

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Ask for the words of the part under the pointer, and edit nothing."""
        return AskForWords(self._part_to_write_about(draft, gesture))

    @staticmethod
    def _part_to_write_about(draft: Reshaper, gesture: Gesture) -> Room | Thing | Passage | None:
        part = part_at(draft, gesture.points[-1])
        return draft.room_at(part) if isinstance(part, tuple) else part


def part_at(draft: Reshaper, point: Point) -> Pointed:
    """Return what is at a point: a passage, the stairs' cell, the top thing, a room or None."""
    cell = cell_at(point)
    passage = passage_at(draft, point, AT_AN_EDGE)
    things = draft.things_at(cell)
    if passage and not (things and passage.traits.leaps):
        return passage
    if cell in draft.ends and draft.room_at(cell):
        return cell
    return things[-1] if things else draft.room_at(cell)


def _outline_of(draft: Reshaper, part: Pointed) -> Preview:
    if isinstance(part, Passage) and not part.traits.leaps:
        return Preview(edges=[Edge(*it.ends) for it in draft.map.doorway(part).passages])
    if isinstance(part, Passage):
        return Preview(Region(part.ends))
    if isinstance(part, Room):
        return Preview(part.ground)
    return Preview(Region([part.at if isinstance(part, Thing) else part]) if part else Region())


def _remove(draft: Reshaper, part: Pointed) -> None:
    """Remove a thing, or wall up a passage's whole doorway. Leave rooms and stairs alone."""
    if isinstance(part, Thing):
        draft.remove(part)
    elif isinstance(part, Passage):
        for passage in draft.map.doorway(part).passages:
            draft.wall(*passage.ends)


def _drag(draft: Reshaper, part: Pointed, gesture: Gesture) -> None:
    """Move a thing, stairs, a gate's end or a doorway to where the gesture ends."""
    if isinstance(part, Thing):
        draft.move(part, gesture.last)
    elif isinstance(part, tuple):
        move_stairs(draft, part == draft.ends[0], gesture.last)
    elif isinstance(part, Passage) and part.traits.leaps:
        draft.wall(*part.ends)
        a, b = (gesture.last if end == gesture.first else end for end in part.ends)
        open_gate(draft, replace(part, a=a, b=b))
    elif isinstance(part, Passage):
        _move_doorway(draft, part, gesture.points[-1])


def _move_doorway(draft: Reshaper, passage: Passage, point: Point) -> None:
    """Move a passage's whole doorway to the wall at `point`, with any lever that bars it."""
    doorway = draft.map.doorway(passage)
    owner = draft.map.owner
    if not (edges := _edges_for(draft, passage, point)):
        raise ThinwallError(
            "A doorway can go only on a wall between two rooms, and must fit on it."
        )
    levers = [
        it for cell in doorway.cells for it in draft.things_at(cell) if doorway.is_barred_by(it)
    ]
    sides = list(map(owner, passage.ends))
    _remove(draft, passage)
    for old, edge in zip(doorway.passages, edges, strict=True):
        turned = owner(edge.a) == sides[1] or owner(edge.b) == sides[0]
        a, b = edge[::-1] if turned else edge
        draft.set_passage(replace(old, a=a, b=b))
    for lever in levers:
        draft.move(lever, next((it for it in edges[0] if owner(it) == owner(lever.at)), edges[0].a))


def _edges_for(draft: Reshaper, passage: Passage, point: Point) -> list[Edge]:
    """Return the edges that a passage's doorway would take at `point`, or none if it cannot fit."""
    doorway = draft.map.doorway(passage)
    owner = draft.map.owner
    if not (edge := border_at(draft, point)):
        return []
    (ax, ay), (bx, by) = edge
    across, down = abs(ay - by), abs(ax - bx)
    for back in range(doorway.width):
        shifts = [((n - back) * across, (n - back) * down) for n in range(doorway.width)]
        edges = [Edge((ax + x, ay + y), (bx + x, by + y)) for x, y in shifts]
        on_the_border = all(list(map(owner, it)) == list(map(owner, edge)) for it in edges)
        if on_the_border and all(
            draft.passage_between(*it) in (None, *doorway.passages) for it in edges
        ):
            return edges
    return []
