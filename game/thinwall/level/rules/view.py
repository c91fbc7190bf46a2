"""How far the player sees: all that the torch reaches, and beyond it what shines or lies open."""

from thinwall.geometry.grid import Box, Cell
from thinwall.level.model.chamber import STRONGROOM, Chamber
from thinwall.level.model.furnished_map import FurnishedMap
from thinwall.level.model.passage import Shut
from thinwall.level.model.scenery import OPEN
from thinwall.level.rules.sight import visible

FAR = 16  # cells
_LAMPLIGHT = 2


def in_view(level: FurnishedMap, eye: Cell, torch: int, shut: Shut) -> set[Cell]:
    """Return the cells that the player sees from `eye`: in line of sight, and lit."""
    return lit_among(visible(level, eye, max(torch, FAR), shut), level, eye, torch)


def lit_among(cells: set[Cell], level: FurnishedMap, eye: Cell, torch: float) -> set[Cell]:
    """Return those of the cells in line of sight that have light enough to be seen."""
    things = level.things_in(Box.at(eye).grown(FAR + _LAMPLIGHT))
    lamps = [Box.at(it.at).grown(_LAMPLIGHT) for it in things if it.traits.light]

    def is_by_open_terrain(x: int, y: int) -> bool:
        around = (x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
        return OPEN in map(level.seat, around)

    return {
        cell
        for cell in cells
        if (cell[0] - eye[0]) ** 2 + (cell[1] - eye[1]) ** 2 <= torch * (torch + 1)
        or is_by_open_terrain(*cell)
        or any(lamp.holds(cell) for lamp in lamps)
    }


def room_cells_near(level: FurnishedMap, cell: Cell) -> set[Cell]:
    """Return the cells of the room at `cell`, furniture included, that lie within `FAR` of it."""
    room = level.seat(cell)
    box = level.room(room).ground.box.grown(1).within(Box.at(cell).grown(FAR))
    return {near for near in box.cells() if level.seat(near) == room}


def chamber_cells(level: FurnishedMap, chamber: Chamber, eye: Cell) -> set[Cell]:
    """Return the cells of a chamber, its things and its strongroom, within `FAR` of `eye`."""
    cells = {*chamber.floor, *(thing.at for thing in chamber.things)}
    for way in (way for cell in chamber.needed for way in level.passages_at(cell)):
        for room in filter(None, map(level.room_at, way.ends)):
            if room.vault == STRONGROOM and way.is_portcullis:
                cells.update(it for it in room.ground.box.cells() if level.seat(it) == room.id)
    return set(filter(Box.at(eye).grown(FAR).holds, cells))
