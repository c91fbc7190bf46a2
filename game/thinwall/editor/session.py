"""The pointer and the tool in hand. The window passes on what the pointer does, in cells."""

from collections.abc import Mapping

from thinwall.common.errors import ThinwallError
from thinwall.editor.document import Document
from thinwall.editor.tools.digging import BrushTool, GrowRoomTool, RectangleTool
from thinwall.editor.tools.hallway import HallwayTool
from thinwall.editor.tools.locks import LockTool
from thinwall.editor.tools.select import SelectTool, WordsTool, can_be_dragged, part_at
from thinwall.editor.tools.terrain import TerrainTool
from thinwall.editor.tools.things import GateTool, StairsTool, ThingsTool
from thinwall.editor.tools.tool import Gesture, Preview, Question, Tool, cell_at
from thinwall.editor.tools.vaults import VaultTool
from thinwall.editor.tools.walls import DoorwayTool, WallTool
from thinwall.generation.recipes.vault import Vault
from thinwall.generation.rerolling import reroll_in
from thinwall.generation.stories import tell
from thinwall.geometry.grid import Point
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
        self.tool, self.gesture = tool, None

    @property
    def selected(self) -> list[Room]:
        rooms = self.document.draft.map.rooms
        return [rooms[id] for id in sorted(self._select.rooms & rooms.keys())]

    def reroll(self) -> None:
        if not self.selected:
            raise ThinwallError("First select some rooms, with the Select tool.")
        with self.document.stroke() as draft:
            reroll_in(draft, [room.id for room in self.selected])

    def retell(self) -> None:
        """Tell the selected rooms' story anew. With none selected, the whole story."""
        self.document.replace(tell(self.document.level, [it.id for it in self.selected] or None))

    def cancel(self) -> bool:
        """Drop the gesture, or else the selection, and return whether there was either."""
        had = bool(self.gesture or self.selected)
        if not self.gesture:
            self._select.rooms.clear()
        self.gesture = None
        return had

    def would_pan(self, point: Point) -> bool:
        """Tell whether a drag from `point` should move the view, having nothing else to do."""
        part = part_at(self.document.draft, self._clamped_to_map(point))
        return self.tool is self._select and not can_be_dragged(part)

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
        with self.document.stroke() as draft:
            return self.tool.use(draft, gesture)

    def outline(self) -> Preview:
        gesture = self.gesture or (self.pointer and Gesture((self._clamped_to_map(self.pointer),)))
        return self.tool.outline(self.document.draft, gesture) if gesture else Preview()

    def _clamped_to_map(self, point: Point) -> Point:
        width, height = self.document.draft.map.box.size
        x, y = point
        return min(max(x, 0), width - _JUST_INSIDE), min(max(y, 0), height - _JUST_INSIDE)
