"""Digging and filling: by brush, by rectangle, and a whole room at a click."""

from random import Random

from thinwall.common.errors import ThinwallError
from thinwall.editor.tools.tool import Gesture, Option, Preview, Question, Tool, area_of, brushed
from thinwall.generation.digging.growing import cells_wanted_by, reach_of
from thinwall.generation.recipes.recipe import style_recipe
from thinwall.generation.shapes import SHAPES
from thinwall.geometry.grid import Box, Edge
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.model.passage import Passage

_WIDER, _OWN_ROOM = "more floor", "a new room"
_ROOM_SIZES = {"small": 30, "medium": 80, "large": 170, "huge": 350}  # cells


class BrushTool(Tool):
    name, key = "Brush", "B"
    hint = "Drag to dig. The right button fills."

    def __init__(self) -> None:
        self.size = Option("Size", (1, 2, 3, 5, 8), 2)

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        return Preview(self._covered_cells(draft, gesture), removes=gesture.erases)

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Dig the cells under the stroke, or fill them with rock if it erases."""
        cells = self._covered_cells(draft, gesture)
        if gesture.erases:
            draft.fill(cells - Region(draft.ends) if draft.map.floor else cells)
        else:
            _dig(draft, cells, draft.map.owner(gesture.first))
        return None

    def _covered_cells(self, draft: Reshaper, gesture: Gesture) -> Region:
        return brushed(draft, gesture, self.size.value)


class RectangleTool(BrushTool):
    name, key = "Rectangle", "R"
    hint = "Drag from corner to corner to dig. The right button fills."

    def __init__(self) -> None:
        self.makes = Option("Digs", (_WIDER, _OWN_ROOM), _WIDER)

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Dig as the brush does, or else make a room that is walled off from those beside it."""
        if gesture.erases or self.makes.value == _WIDER:
            return super().use(draft, gesture)
        cells = self._covered_cells(draft, gesture)
        for piece in (cells - draft.map.floor - draft.solids(cells)).pieces():
            _add_room_with_arches(draft, piece, "rectangle")
        return None

    def _covered_cells(self, draft: Reshaper, gesture: Gesture) -> Region:
        return area_of(draft, Box.around([gesture.first, gesture.last]))


class GrowRoomTool(Tool):
    name, key = "Room", "G"
    hint = "Click rock to grow a room. The right button fills a whole room."

    def __init__(self) -> None:
        self.shape = Option("Shape", list(SHAPES), "cave")
        self.size = Option("Size", list(_ROOM_SIZES), "medium")

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        """Preview the room that would grow at the pointer, or the one that erasing would fill."""
        if gesture.erases:
            return Preview(_whole_room(draft, gesture), removes=True)
        cells = self._grown(draft, gesture)
        return Preview(cells or Region([gesture.last]), removes=not cells)

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Grow a room in the rock at the gesture, or fill the room there if it erases."""
        if gesture.erases:
            draft.fill(_whole_room(draft, gesture))
        elif cells := self._grown(draft, gesture):
            _add_room_with_arches(draft, cells, self.shape.value)
        else:
            raise ThinwallError("A room grows from rock.")
        return None

    def _grown(self, draft: Reshaper, gesture: Gesture) -> Region:
        """Return the cells of the room that would grow at the pointer, or none off rock."""
        size = _ROOM_SIZES[self.size.value]
        editable = draft.map
        origin = gesture.last
        area = area_of(draft, Box.at(origin).grown(reach_of(size)))
        free = area - editable.floor - editable.open_terrain
        free -= free.among(thing.at for thing in editable.things.values())
        if origin not in free:
            return Region()
        shape = SHAPES[self.shape.value]
        rng = Random(editable.next_room_id)  # the same shape is offered until a room is made
        wanted = cells_wanted_by(shape, style_recipe("caverns"), area, free, origin, size, rng)
        return (wanted & free | area.among([origin])).piece(origin)


def _add_room_with_arches(draft: Reshaper, cells: Region, shape: str) -> None:
    """Make a room, with an arch to each ordinary room that it touches."""
    id = draft.add_room(cells, shape)
    for other in sorted(draft.map.touching(id) & draft.map.ordinary.keys()):
        _open_between(draft, cells.edges_to(draft.map.rooms[other].ground))


def _whole_room(draft: Reshaper, gesture: Gesture) -> Region:
    """Return the cells of the room under the pointer, with its furniture."""
    editable = draft.map
    if (id := editable.seat(gesture.last)) <= 0:
        return Region()
    furniture = (it.at for it in editable.things.values() if editable.seat(it.at) == id)
    return editable.rooms[id].ground | Region(furniture)


def _dig(draft: Reshaper, cells: Region, begun_in: int) -> None:
    """Dig cells as floor of the room where the stroke began, with arches into others it enters."""
    editable = draft.map
    crossed = cells & editable.floor
    for piece in (cells - editable.floor - draft.solids(cells)).pieces():
        entered = editable.owners(piece.fringe(crossed))
        taker = begun_in if begun_in in entered else min(entered, default=None)
        draft.dig(piece, taker)
        for other in sorted(entered - {taker}):
            if taker and other not in editable.graph.neighbours([taker]):
                _open_between(draft, piece.edges_to(crossed & editable.rooms[other].ground), 3)


def _open_between(draft: Reshaper, border: list[Edge], width: int = 1) -> None:
    """Open an arch in the middle of a border, up to `width` wide where the border is straight."""
    middle = sorted(border)[len(border) // 2]
    (ax, ay), (bx, by) = middle
    across = abs(ay - by)
    down = abs(ax - bx)
    edges = [middle]
    for side in (1, -1):
        for along in range(side, side * width, side):
            x, y = along * across, along * down
            if (edge := Edge((ax + x, ay + y), (bx + x, by + y))) not in border:
                break
            edges.append(edge)
    for edge in edges[:width]:
        draft.set_passage(Passage(*edge, "arch"))
