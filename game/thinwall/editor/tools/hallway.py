"""Joining two places with a hallway."""

from math import dist
from random import Random
from typing import NamedTuple

from thinwall.common.errors import ThinwallError
from thinwall.editor.tools.tool import Gesture, Option, Preview, Question, Tool, area_of
from thinwall.generation.digging.lanes import squares_over
from thinwall.generation.digging.wide_routes import edges_of
from thinwall.geometry.grid import Cell, Edge
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.model.passage import Passage, PassageKind

_DETOUR = 12  # cells beyond its two ends, within which a hallway may go round things


class End(NamedTuple):
    room: int
    porch: Region
    """Rock that the room takes, so that its wall is flat at the doorway."""
    edges: list[Edge]
    """The doorway's edges, each from the room outwards."""


class Course(NamedTuple):
    cells: Region
    """The hallway's floor. It is empty if the two rooms meet."""
    ends: list[End]


class HallwayTool(Tool):
    name, key = "Hallway", "H"
    hint = "Drag from one place to another, or click one and then the other."
    joins_two = True

    def __init__(self) -> None:
        self.width = Option("Width", (1, 2, 3, 4, 5), 1)
        self.ends: Option[PassageKind] = Option("Ends", ("arch", "door"), "door")

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        """Preview the hallway and its doorways, or mark its ends as refused if none fits."""
        if gesture.first == gesture.last or gesture.erases:
            return Preview(Region([gesture.last]), removes=gesture.erases)
        if not (course := self._planned_course(draft, gesture)):
            return Preview(Region([gesture.first, gesture.last]), removes=True)
        cells = Region.union([course.cells, *(end.porch for end in course.ends)])
        return Preview(cells, [edge for end in course.ends for edge in end.edges])

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Dig a hallway between the gesture's ends, or fill the one there if it erases."""
        if gesture.erases:
            if (room := draft.room_at(gesture.last)) and room.hallway:
                draft.fill(room.ground)
        elif course := self._planned_course(draft, gesture):
            dig_course(draft, course, self.ends.value)
        else:
            raise ThinwallError("There is no space for a hallway that wide between those places.")
        return None

    def _planned_course(self, draft: Reshaper, gesture: Gesture) -> Course | None:
        here = _place_at(draft, gesture.first)
        there = _place_at(draft, gesture.last)
        return course_between(draft, here, there, self.width.value)


def _place_at(draft: Reshaper, cell: Cell) -> Region:
    """Return `cell` as a region, or for a piece of furniture the nearest floor of its room."""
    seat = draft.map.seat(cell)
    if seat > 0 and not draft.map.owner(cell):
        cell = min(draft.map.rooms[seat].ground, key=lambda floor: dist(floor, cell))
    return Region([cell])


def course_between(draft: Reshaper, here: Region, there: Region, width: int) -> Course | None:
    """Return the shortest hallway from `here` to `there` that avoids other rooms, or None."""
    editable = draft.map
    area = area_of(draft, (here | there).box.grown(_DETOUR))
    sides = [
        area & Region.union(editable.rooms[id].ground for id in editable.owners(it) if id)
        for it in (here, there)
    ]
    if sides[0] & sides[1]:
        return None
    others = (area & editable.floor) - sides[0] - sides[1]
    solids = area.among(it.at for it in editable.things.values()) - editable.floor
    rock = area - editable.floor - solids
    for spare in rock - rock.near(others), rock:
        ground = (spare | sides[0] | sides[1] | rock & (here | there)).fitting(width)
        firsts, lasts = (_squares_at(ground, it, width) for it in (here, there))
        path = ground.path(firsts, lasts, len(ground), Random(0))
        if path and (course := _course_along(draft, path, sides, spare, width)):
            return course
    return None


def dig_course(draft: Reshaper, course: Course, kind: PassageKind) -> None:
    """Dig a hallway and its doorways. It joins any hallway it ends at, and bridges open terrain."""
    editable = draft.map
    dug = Region.union([course.cells, *(end.porch for end in course.ends)])
    bridge = dug & editable.open_terrain
    for end in course.ends:
        draft.dig(end.porch, end.room)
    id = draft.add_room(course.cells, "hallway", "hallway") if course.cells else None
    for end in course.ends if id else course.ends[:1]:
        if id and editable.rooms[end.room].hallway:
            draft.merge(end.room, id)
            id = end.room
        else:
            for edge in end.edges:
                draft.set_passage(Passage(*edge, "arch" if edge.b in bridge else kind))
    if bridge:
        draft.lay("bridge", bridge)


def _squares_at(ground: Region, cells: Region, width: int) -> Region:
    """Return the places in `ground` at or near `cells` where a hallway `width` wide could end."""
    if len(cells) > 1:
        return ground & cells
    over = squares_over(cells.first, width)
    return ground.within(over) or ground.within(over.grown(width))


def _course_along(
    draft: Reshaper, path: list[Cell], sides: list[Region], rock: Region, width: int
) -> Course | None:
    """Return the course along a path of squares, cut to the part between two rooms, or None."""
    ends = []
    taken = Region()
    for side in sides:
        if side:
            place = _last_in(side, path, width)
            if place == len(path) - 1:
                return None
            path = path[place:]
            heading = path[1][0] - path[0][0], path[1][1] - path[0][1]
            square = Region(path[:1]).swept(width)
            if len(rooms := draft.map.owners(square) - {0}) != 1:
                return None
            ends.append(End(rooms.pop(), square - side, edges_of(path[0], heading, width)))
            taken |= square
        path = path[::-1]
    cells = Region(path).swept(width) - taken
    if len(ends) == 2 and ends[0].porch & ends[1].porch:
        return None
    if not cells:
        meet = len(ends) == 2 and set(ends[0].edges) == set(ends[1].edges)
        return Course(cells, ends) if meet else None
    cells = _straightened(ends, rock - taken, width) or cells
    opens = all(edge.b in cells for end in ends for edge in end.edges)
    if opens and cells.in_one_piece and not cells & draft.map.floor:
        return Course(cells, ends)
    return None


def _last_in(room: Region, path: list[Cell], width: int) -> int:
    """Return the index of the path's last square that steps onto a cell of the room, or 0."""
    for place in range(len(path) - 1, 0, -1):
        x, y = path[place]
        before = path[place - 1]
        if any(edge.b in room for edge in edges_of(before, (x - before[0], y - before[1]), width)):
            return place
    return 0


def _straightened(ends: list[End], rock: Region, width: int) -> Region:
    """Return a wide hallway's cells, rerouted to leave each doorway by a whole square, or none."""
    if len(ends) < 2 or width == 1:
        return Region()
    ground = rock.fitting(width)
    first, last = (ground.among([_square_beyond(end.edges[0], width)]) for end in ends)
    return Region(ground.path(first, last, len(ground), Random(0))).swept(width)


def _square_beyond(edge: Edge, width: int) -> Cell:
    (ax, ay), (x, y) = edge
    return x - (width - 1) * (x < ax), y - (width - 1) * (y < ay)
