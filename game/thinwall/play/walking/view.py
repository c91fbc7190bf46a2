"""How far the player sees: all that the torch reaches, and beyond it what shines or lies open."""

from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards
from thinwall.level.level import Level
from thinwall.level.model.chamber import STRONGROOM, Chamber
from thinwall.level.model.passage import Shut
from thinwall.level.rules.sight import visible

FAR = 16  # cells
_LAMPLIGHT = 2


def in_view(level: Level, eye: Cell, torch: int, shut: Shut) -> set[Cell]:
    things = level.things_in(Box.at(eye).grown(FAR + _LAMPLIGHT))
    lamps = [Box.at(it.at).grown(_LAMPLIGHT) for it in things if it.traits.light]

    def lies_open(cell: Cell) -> bool:
        return (kind := level.terrain_kind(cell)) is not None and kind.open

    return {
        cell
        for cell in visible(level, eye, max(torch, FAR), shut)
        if (cell[0] - eye[0]) ** 2 + (cell[1] - eye[1]) ** 2 <= torch * (torch + 1)
        or lies_open(cell)
        or any(lies_open(towards(cell, way)) for way in DIRECTIONS)
        or any(lamp.holds(cell) for lamp in lamps)
    }


def room_round(level: Level, cell: Cell) -> set[Cell]:
    """The room that holds `cell`, with its furniture, as far as one could see."""
    room = level.seat(cell)
    box = level.room(room).ground.box.grown(1).within(Box.at(cell).grown(FAR))
    return {near for near in box.cells() if level.seat(near) == room}


def all_of(level: Level, chamber: Chamber, eye: Cell) -> set[Cell]:
    """Its floor and its things, and the strongroom behind its portcullis."""
    cells = {*chamber.floor, *(thing.at for thing in chamber.things)}
    for way in (way for cell in chamber.needed for way in level.passages_at(cell)):
        for room in filter(None, map(level.room_at, way.ends)):
            cells.update(room.ground if room.vault == STRONGROOM and way.is_portcullis else ())
    return set(filter(Box.at(eye).grown(FAR).holds, cells))
