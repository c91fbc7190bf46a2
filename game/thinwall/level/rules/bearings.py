"""The compass point of a doorway, which the key's exits and the story's clues must agree on."""

from thinwall.geometry.grid import Cell, compass_point, middle_of
from thinwall.level.model.base_map import BaseMap
from thinwall.level.model.doorway import Doorway


def side_of(layout: BaseMap, doorway: Doorway, near: Cell) -> str:
    """Return where a doorway lies from the middle of the room at `near`, or along a hallway."""
    room = layout.room(layout.owner(near))
    way = doorway.first
    cell = way.a if layout.owner(way.a) == room.id else way.b
    far = cell if way.traits.leaps else way.beyond(cell)
    box = room.ground.box
    return compass_point(cell if room.hallway else middle_of(box), far, box)
