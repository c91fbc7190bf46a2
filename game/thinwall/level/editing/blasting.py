"""What an explosion does to a map."""

from math import ceil, dist, floor

from thinwall.geometry.grid import EAST, SOUTH, Box, Point, middle_of_cell, towards
from thinwall.level.editing.draft import Draft
from thinwall.level.model.base_map import BaseMap
from thinwall.level.model.passage import Passage


def blast(draft: Draft, layout: BaseMap, middle: Point, radius: float) -> None:
    """Turn rock into floor, and thin walls into gaps, within so many cells of a point.

    `layout` is the draft's own map. Doors, things and terrain stay, but not a secret door.
    """
    x, y = middle
    box = Box(floor(x - radius), floor(y - radius), ceil(x + radius), ceil(y + radius))
    cells = list(box.grown(1).within(layout.box).cells())
    rock = [cell for cell in cells if not layout.seat(cell) and not draft.things_at(cell)]
    with draft.change():
        draft.dig([cell for cell in rock if dist(middle_of_cell(cell), middle) <= radius])
        for a, b in ((cell, towards(cell, way)) for cell in cells for way in (EAST, SOUTH)):
            one, other = layout.owner(a), layout.owner(b)
            edge = (a[0] + b[0] + 1) / 2, (a[1] + b[1] + 1) / 2
            if one and other and one != other and dist(edge, middle) <= radius:
                there = layout.passage_between(a, b)
                if not there or (there.traits.secret and not there.lock):
                    draft.set_passage(Passage(a, b, "gap"))
