"""The pointer and the tool in hand. The window passes on what the pointer does, in cells."""

from collections.abc import Callable, Mapping

from thinwall.common.errors import ThinwallError
from thinwall.editor.clipboard import clipping_of, selection_in
from thinwall.editor.document import Document
from thinwall.editor.tools.digging import BrushTool, GrowRoomTool, RectangleTool
from thinwall.editor.tools.hallway import HallwayTool
from thinwall.editor.tools.locks import LockTool
from thinwall.editor.tools.select import PasteTool, SelectTool, WordsTool, part_at
from thinwall.editor.tools.terrain import TerrainTool
from thinwall.editor.tools.things import GateTool, StairsTool, ThingsTool
from thinwall.editor.tools.tool import Gesture, MoveRooms, Preview, Question, Tool
from thinwall.editor.tools.vaults import VaultTool
from thinwall.editor.tools.walls import DoorwayTool, WallTool
from thinwall.generation.recipes.vault import Vault
from thinwall.generation.rerolling import reroll_in
from thinwall.generation.stories import tell
from thinwall.geometry.grid import Point
from thinwall.geometry.pointing import cell_at
from thinwall.level.editing.renumbering import order_with, renumbered, walking_order
from thinwall.level.editing.whole_rooms import Placing, Selection, moved, pasted
from thinwall.level.model.room import Room

_JUST_INSIDE = 0.001


class Session:
    def __init__(self, document: Document, vaults: Mapping[str, Vault] | None = None) -> None:
        self.document = document
        self._select = SelectTool()
        grow = GrowRoomTool()
        self.tools: list[Tool] = [
            self._select,
            BrushTool(),
            RectangleTool(),
            grow,
            HallwayTool(),
            WallTool(),
            DoorwayTool(),
            TerrainTool(),
            VaultTool(vaults),
            ThingsTool(),
            LockTool(),
            GateTool(),
            StairsTool(),
            WordsTool(),
        ]
        self.tool: Tool = self._select if document.level.rooms else grow
        self.pointer: Point | None = None
        self.gesture: Gesture | None = None
        """From the press to the release; or for a tool that joins two, until the second click."""
        self._held = False

    def choose(self, tool: Tool) -> None:
        """Take up a tool, and drop any gesture."""
        self.tool, self.gesture = tool, None

    def copy(self) -> str:
        """Return the selected rooms as text for the clipboard, which any editor can paste."""
        return clipping_of(self._selection)

    def paste(self, text: str) -> None:
        """Take up the rooms in the clipboard's text, to be put down by a click."""
        self.choose(PasteTool(selection_in(text)))

    def turn(self, how: Callable[[Placing], Placing]) -> None:
        """Turn or mirror the rooms that are being pasted, or else the selected ones in place."""
        if isinstance(self.tool, PasteTool):
            self.tool.placing = how(self.tool.placing)
        else:
            self.document.replace(moved(selection := self._selection, how(selection.in_place)))

    def renumber(self, typed: str | None = None) -> None:
        """Give the selected room the number that was typed. With None, number all rooms anew."""
        level = self.document.level
        if typed is None:
            ids = walking_order(level)
        elif not typed.strip().isdecimal() or not 1 <= int(typed[:20]) <= len(level.rooms):
            raise ThinwallError(f"A room's number is from 1 to {len(level.rooms)}.")
        else:
            ids = order_with(level, self.selected[0].id, int(typed))
        self._select.rooms = {ids[room.id] for room in self.selected}
        self.document.replace(renumbered(level, ids))

    @property
    def _selection(self) -> Selection:
        """Return the selected rooms as a `Selection`, or raise if there are none."""
        if not self.selected:
            raise ThinwallError("First select some rooms, with the Select tool.")
        return Selection(self.document.level, (room.id for room in self.selected))

    @property
    def selected(self) -> list[Room]:
        rooms = self.document.draft.map.rooms
        return [rooms[id] for id in sorted(self._select.rooms & rooms.keys())]

    def reroll(self) -> None:
        """Grow and furnish the selected rooms anew, or raise if there are none."""
        if not self.selected:
            raise ThinwallError("First select some rooms, with the Select tool.")
        with self.document.stroke() as draft:
            reroll_in(draft, [room.id for room in self.selected])

    def retell(self) -> None:
        """Tell the selected rooms' story anew. With none selected, the whole story."""
        self.document.replace(tell(self.document.level, [it.id for it in self.selected] or None))

    def cancel(self) -> bool:
        """Drop the paste or the gesture, or else the selection. Return whether there was any."""
        if isinstance(self.tool, PasteTool):
            self.choose(self._select)
            return True
        had = bool(self.gesture or self.selected)
        if not self.gesture:
            self._select.rooms.clear()
        self.gesture = None
        return had

    def would_pan(self, point: Point) -> bool:
        """Tell whether a drag from `point` should move the view, having nothing else to do."""
        part = part_at(self.document.draft, self._clamped_to_map(point))
        return self.tool is self._select and part is None

    def move(self, point: Point | None) -> None:
        """Move the pointer, and extend any gesture that is under way."""
        on_map = point and self.document.draft.map.box.holds(cell_at(point))
        self.pointer = point if on_map else None
        if self.gesture and point:
            earlier = self.gesture.points[: 1 if self.tool.joins_two else None]
            if len(earlier) > 1 and cell_at(earlier[-1]) == cell_at(self._clamped_to_map(point)):
                earlier = earlier[:-1]
            self.gesture = self.gesture._replace(points=(*earlier, self._clamped_to_map(point)))

    def press(self, point: Point, erases: bool = False) -> None:
        """Begin or continue a gesture at `point`. Pressing the other button drops the gesture."""
        if self.gesture and erases != self.gesture.erases:
            self.gesture = None
            return
        self._held = self.gesture is not None
        if self.gesture or self.document.draft.map.box.holds(cell_at(point)):
            self.gesture = self.gesture or Gesture((point,), erases)
        self.pointer = point

    def release(self, point: Point) -> Question:
        """Use the tool and return its question, or raise `ThinwallError` and change nothing."""
        self.move(point)
        if not (gesture := self.gesture):
            return None
        clicked = gesture.first == gesture.last and not gesture.erases
        if self.tool.joins_two and clicked and not self._held:
            return None
        self.gesture = None
        if isinstance(self.tool, PasteTool):
            self._put_pasted_rooms_down(self.tool, gesture)
            return None
        with self.document.stroke() as draft:
            question = self.tool.use(draft, gesture)
        if isinstance(question, MoveRooms):
            self.document.replace(moved(*question))
            return None
        return question

    def _put_pasted_rooms_down(self, tool: PasteTool, gesture: Gesture) -> None:
        """Paste and select the rooms, unless the gesture erases. Go back to the Select tool."""
        if not gesture.erases:
            placing = tool.placing_at(gesture.last)
            level, self._select.rooms = pasted(self.document.level, tool.selection, placing)
            self.document.replace(level)
        self.choose(self._select)

    def outline(self) -> Preview:
        """Return a preview of what the tool would do with the gesture, or at the pointer."""
        gesture = self.gesture or (self.pointer and Gesture((self._clamped_to_map(self.pointer),)))
        return self.tool.outline(self.document.draft, gesture) if gesture else Preview()

    def _clamped_to_map(self, point: Point) -> Point:
        width, height = self.document.draft.map.box.size
        x, y = point
        return min(max(x, 0), width - _JUST_INSIDE), min(max(y, 0), height - _JUST_INSIDE)
