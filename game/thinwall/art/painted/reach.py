"""How far round an edit the painted picture changes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from thinwall.geometry.grid import Box, Cell
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.editing.edits import (
    Edit,
    SetPassage,
    SetThing,
    Transfer,
    cells_touched,
)
from thinwall.level.model.doorway import Doorway

_OF_A_SLOPE, _OF_MOSS = 2, 3  # cells
_PATCH = 16  # cells. Changes that are further apart are kept apart.


class Change(NamedTuple):
    cells: Box
    looks: Box
    """A box round all that may look different."""
    alters_ways: bool = True
    """False if only things that stop nobody have come or gone."""


def changes_by(edits: Iterable[Edit], layout: EditableMap) -> Iterator[Change]:
    """Yield what some edits have changed, once they have been made."""
    cells: set[Cell] = set()
    rooms = set()
    for edit in edits:
        touched = set(cells_touched(edit))
        things = [it for it in edit[1:] if it] if isinstance(edit, SetThing) else []
        if things and not any(it.traits.solid or it.is_goal for it in things):
            yield from (Change(Box.at(cell), Box.at(cell), alters_ways=False) for cell in touched)
            continue
        cells |= touched
        if isinstance(edit, Transfer):
            rooms |= {edit.before, edit.after}
        elif isinstance(edit, SetPassage):  # the doorways beside it may be wider or narrower
            near = (way for cell in touched for way in layout.passages_in(Box.at(cell).grown(1)))
            cells.update(
                cell for way in near if way.traits.widens for cell in layout.doorway(way).cells
            )
        else:
            rooms.update(map(layout.seat, touched))
    for box in _boxes_round(layout.with_solids_beside(cells)):
        yield Change(box, box.grown(_OF_MOSS))
    for room in filter(None, map(layout.rooms.get, rooms)):
        # A carpet, the circle round a lair's stairs and a chamber's walls depend on the whole room.
        if room.ground and (room.shape == "rectangle" or room.lair or room.id in layout.chambers):
            box = room.ground.box
            yield Change(
                box if room.id in layout.chambers else Box.at(room.ground.first), box.grown(1)
            )


def changes_of_doorway(doorway: Doorway) -> Iterator[Change]:
    """Yield what changes when a doorway opens or shuts. A secret door is part of the wall."""
    for box in _boxes_round(doorway.cells):
        yield Change(box, box.grown(_OF_A_SLOPE) if doorway.first.traits.secret else box)


def _boxes_round(cells: Iterable[Cell]) -> Iterator[Box]:
    """Group cells by squares of 16, and yield the bounding box of each group."""
    patches: dict[Cell, list[Cell]] = {}
    for x, y in cells:
        patches.setdefault((x // _PATCH, y // _PATCH), []).append((x, y))
    return map(Box.around, patches.values())
