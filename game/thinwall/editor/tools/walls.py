"""Thin walls, and the ways through them."""

from dataclasses import replace

from thinwall.common.errors import ThinwallError
from thinwall.editor.tools.tool import Gesture, Option, Preview, Question, Tool, border_at
from thinwall.geometry.grid import Box, Edge
from thinwall.geometry.pointing import edges_near
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.model.passage import Passage, PassageKind

_KINDS: dict[str, PassageKind] = {
    "arch": "arch",
    "gap": "gap",
    "door": "door",
    "secret": "secret",
    "drop": "arch",
}


class WallTool(Tool):
    name, key = "Split", "W"
    hint = "Click in a room to wall it in two. The right button, on a wall, merges two rooms."

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        """Preview the wall that would split a room, or the one that erasing would remove."""
        editable = draft.map
        if gesture.erases and (edge := border_at(draft, gesture.points[-1])):
            one, other = (editable.rooms[editable.owner(cell)].ground for cell in edge)
            return Preview(edges=one.edges_to(other), removes=True)
        if not gesture.erases and (part := self._part(draft, gesture)):
            return Preview(edges=part.edges_to(editable.rooms[editable.owner(part.first)].ground))
        return Preview(Region([gesture.last]), removes=True)

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Split a room with a thin wall, or merge the two rooms at a wall if erasing."""
        editable = draft.map
        if not gesture.erases:
            if not (part := self._part(draft, gesture)):
                raise ThinwallError("Click inside a room, where the wall should run.")
            draft.split(editable.owner(part.first), part)
        elif edge := border_at(draft, gesture.points[-1]):
            rooms = (editable.rooms[editable.owner(cell)] for cell in edge)
            survivor, other = sorted(rooms, key=lambda room: (not room.ordinary, -room.size))
            draft.merge(survivor.id, other.id)
        else:
            raise ThinwallError("Click the wall between two rooms.")
        return None

    @staticmethod
    def _part(draft: Reshaper, gesture: Gesture) -> Region:
        """Return the pointer's side of a room, if a straight wall ran along the nearest edge."""
        if not (room := draft.room_at(gesture.last)):
            return Region()
        inside = (edge for _, edge in edges_near(gesture.points[-1]) if edge.b in room.ground)
        if not (edge := next(inside, None)):
            return Region()
        (ax, ay), (bx, by) = edge
        left, top, right, bottom = room.ground.box
        half = Box(
            ax if bx < ax else left,
            ay if by < ay else top,
            bx if bx > ax else right,
            by if by > ay else bottom,
        )
        return room.ground.within(half).piece(edge.a)


class DoorwayTool(Tool):
    name, key = "Doorway", "D"
    hint = (
        "Click a wall between rooms, or drag along it. A drop leads away from the pointer's side."
    )

    def __init__(self) -> None:
        self.kind = Option("Kind", (*_KINDS, "wall"), "door")

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        edges = self._edges(draft, gesture)
        removes = gesture.erases or self.kind.value == "wall" or not edges
        return Preview(Region() if edges else Region([gesture.last]), edges, removes=removes)

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Put the chosen kind of doorway in each wall under the gesture, or wall it up."""
        if not (edges := self._edges(draft, gesture)):
            raise ThinwallError("A doorway goes in a thin wall, where two rooms touch.")
        kind = self.kind.value
        for edge in edges:
            old = draft.passage_between(*edge)
            if gesture.erases or kind == "wall":
                if old:
                    draft.wall(*edge)
            else:
                new = Passage(*edge, _KINDS[kind], one_way=kind == "drop")
                draft.set_passage(replace(new, lock=old.lock) if old else new)
        return None

    @staticmethod
    def _edges(draft: Reshaper, gesture: Gesture) -> list[Edge]:
        """Return the edges that a drag covers along one wall, or those of a clicked doorway."""
        if not (first := border_at(draft, gesture.points[0])):
            return []
        owner = draft.map.owner
        (ax, ay), (bx, by) = first
        if gesture.first == gesture.last and (there := draft.passage_between(*first)):
            passages = draft.map.doorway(there).passages
            return [
                Edge(*sorted(it.ends, key=lambda end: owner(end) != owner(first.a)))
                for it in passages
            ]
        across, down = abs(ay - by), abs(ax - bx)
        length = (gesture.last[0] - ax) * across + (gesture.last[1] - ay) * down
        edges = []
        step = 1 if length >= 0 else -1
        for along in range(0, length + step, step):
            x, y = along * across, along * down
            edge = Edge((ax + x, ay + y), (bx + x, by + y))
            if list(map(owner, edge)) != list(map(owner, first)):
                break
            edges.append(edge)
        return edges
