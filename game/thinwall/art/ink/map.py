"""Any part of a level in ink. A cell is the unit.

Nothing here depends on the seed or the order of rooms, so the players' map cannot give them away.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from operator import or_

from thinwall.art.gm_marks import GmMarks
from thinwall.art.ink.borders import FINE, PLAIN, REACH
from thinwall.art.ink.drawing import (
    BLACK,
    WHITE,
    Element,
    Figure,
    Group,
    Polyline,
    circle,
    rectangle,
)
from thinwall.art.ink.hatching import hatching
from thinwall.art.ink.labels import InkLabel, labels
from thinwall.art.ink.placing import placed_signs
from thinwall.art.ink.rooms import Outlines
from thinwall.art.ink.signs import sign
from thinwall.art.ink.terrain import floor_terrain, open_terrain, wash
from thinwall.art.marks import Mark
from thinwall.art.painted.decor import hash_place
from thinwall.art.scene import Scene
from thinwall.geometry.grid import Box, Cell
from thinwall.level.model.kinds import RUNE, TERRAIN, Kind
from thinwall.level.model.room import ROCK

_WALL = 0.15  # and a little more on a small map, as its lettering is
_BRINK, _SHADOW, _GRID = 0.055, "#e4e1db", "#77716a"
_ROCK, _ROCK_BAND = "#c4bfb6", 1.3  # in place of hatching whose strokes would run together
_SPILL = 2  # cells by which hatching and ripples reach beyond their own


class InkMap:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.gm = scene.secrets == "shown"
        self._labels: dict[float, list[InkLabel]] = {}

    @cached_property
    def extent(self) -> Box:
        """Return the box round the undisguised rooms and open terrain, with a cell of margin."""
        level, hidden = self.scene.level, self.scene.disguises
        ground = [room.ground for room in level.rooms if room.id not in hidden]
        ground += [region for name, region in level.terrain.items() if TERRAIN[name].open]
        boxes = [region.box for region in ground if region]
        corners = [corner for box in boxes for corner in (box[:2], (box.right - 1, box.bottom - 1))]
        return Box.around(corners).grown(1)

    @cached_property
    def _gm_marks(self) -> GmMarks:
        return GmMarks(self.scene)

    def marks(self, box: Box | None = None) -> list[Mark]:
        """Return the marks to draw in `box`. The players' map leaves out locks and levers."""
        secrets = self.scene.secrets
        marks = self._gm_marks.within(box) if self.gm else self.scene.marks(box)
        return [
            mark
            for mark in marks
            if mark.kind is not RUNE
            and mark.is_main
            and (self.gm or not mark.lock or _is_in_plain_sight(mark, secrets == "unmarked"))
        ]

    def terrain(self, box: Box) -> dict[Kind, list[Cell]]:
        """Return the cells of each kind of terrain in `box`, with the kinds in drawing order."""
        cells: dict[str, list[Cell]] = {name: [] for name in TERRAIN}
        for y, row in enumerate(self.scene.terrain(box), box.top):
            for x, kind in enumerate(row, box.left):
                if kind:
                    cells[kind.name].append((x, y))
        return {TERRAIN[name]: found for name, found in cells.items() if found}

    def labels(self, size: float) -> list[InkLabel]:
        """Return the labels at this size of lettering. A players' map has none."""
        if size not in self._labels:
            self._labels[size] = labels(self.scene, self.marks(), size) if self.gm else []
        return self._labels[size]

    def draw(
        self, box: Box, lettering: float = 0.72, grid: bool = True, detail: int = FINE
    ) -> list[Element]:
        """Return the drawing of the cells in `box`. What spills beyond them must be clipped.

        `detail` is how many points a curve has within an edge. With none, litter is left out,
        and the hatching is a plain band.
        """
        scene = self.scene
        around = box.grown(_SPILL)
        outlines = Outlines(scene, around, detail)
        terrain = self.terrain(around.grown(REACH))
        walls = outlines.lines(outlines.walls)
        on_floor: list[Element] = [
            Group([Figure(walls, stroke=_SHADOW, width=0.3)], (), 0.13, 0.16)
        ]
        for kind, cells in terrain.items():
            if not kind.open:
                on_floor += floor_terrain(scene, kind, cells, around, detail)
        if detail:
            on_floor.append(self._litter(around))
        if grid:
            on_floor.append(self._grid(box.grown(1)))
        floor = outlines.outline(lambda ground: ground[0] > ROCK)
        near = [
            it
            for it in self.labels(lettering)
            if box.grown(8).holds((int(it.at[0]), int(it.at[1])))
        ]
        return [
            *(
                self._hatching(outlines, around)
                if detail
                else [Figure(walls, "", _ROCK, _ROCK_BAND)]
            ),
            Figure(outlines.outline(lambda ground: ground[0]), WHITE),
            *([Group(on_floor, floor)] if floor else []),
            *(open_terrain(kind, cells, outlines) for kind, cells in terrain.items() if kind.open),
            Figure(outlines.lines(outlines.brinks), stroke=BLACK, width=_BRINK),
            Figure(walls, stroke=BLACK, width=min(max(lettering / 4.5, _WALL), 1.4 * _WALL)),
            *(item for label in near for item in label.leader_line()),
            *(sign(*it) for it in placed_signs(self.marks(around), outlines)),
            *(item for label in near for item in label.items()),
        ]

    def sketch(self, box: Box, width: float) -> list[Element]:
        """Return a drawing of only ground and walls, `width` thick, for a very small map."""
        outlines = Outlines(self.scene, box, PLAIN)
        kinds = (kind for kind in self.terrain(box) if kind.open)
        return [
            *(Figure(outlines.outline_of(kind), wash(kind)) for kind in kinds),
            Figure(outlines.outline(lambda ground: ground[0] > ROCK), _SHADOW),
            Figure(outlines.lines(outlines.walls), stroke=BLACK, width=width),
        ]

    def _hatching(self, outlines: Outlines, box: Box) -> Iterator[Element]:
        """Return the hatching of the rock behind the walls in `box`."""
        backed = (it for it in outlines.walls if not (it.one[0] and it.other[0]))
        return hatching(
            at
            for it in backed
            if box.holds(it.b)
            for at in self._behind(outlines, it.ends, it.b if it.one[0] else it.a)
        )

    @staticmethod
    def _behind(
        outlines: Outlines, ends: tuple[Cell, Cell], rock: Cell
    ) -> Iterator[tuple[float, float]]:
        """Yield three points just inside the rock behind a wall."""
        (ax, ay), (bx, by) = ends
        dx, dy = (rock[0] + 0.5 - (ax + bx) / 2) * 0.5, (rock[1] + 0.5 - (ay + by) / 2) * 0.5
        (x0, y0), (x1, y1) = map(outlines.place, ends)
        return ((x0 + (x1 - x0) * t + dx, y0 + (y1 - y0) * t + dy) for t in (0, 0.5, 1))

    def _grid(self, box: Box) -> Figure:
        """Return the dotted grid lines, along each edge that has floor on either side."""
        floor = [[seat > ROCK for seat in row] for row in self.scene.owners(box.grown(1))]
        lines: list[Polyline] = []
        for y, (above, below) in enumerate(pairwise(floor[:-1]), box.top):
            lines += ([(a, y), (b, y)] for a, b in _stretches(above[1:-1], below[1:-1], box.left))
        columns = list(zip(*floor, strict=True))
        for x, (left, right) in enumerate(pairwise(columns[:-1]), box.left):
            lines += ([(x, a), (x, b)] for a, b in _stretches(left[1:-1], right[1:-1], box.top))
        return Figure(lines, stroke=_GRID, width=0.03, dash=(0.025, 0.1))

    def _litter(self, box: Box) -> Figure:
        """Return a figure of pebbles along the walls, and a few cracks in the open floor."""
        scene = self.scene
        lines: list[Polyline] = []
        for x, y in box.cells():
            chance = hash_place(x, y, 11)
            if (
                chance % 6
                or (seat := scene.owner((x, y))) <= ROCK
                or scene.layout.terrain_kind((x, y))
            ):
                continue
            across, down = x + 0.25 + (chance >> 8 & 31) / 62, y + 0.25 + (chance >> 13 & 31) / 62
            if any(scene.owner(near) != seat for near in Box.at((x, y)).grown(1).cells()):
                lines += [circle(across, down, 0.08, 5), circle(across + 0.2, down + 0.1, 0.04, 4)]
            elif chance % 5 == 0:
                lines.append(
                    [
                        (across - 0.3, down - 0.1),
                        (across - 0.1, down),
                        (across, down - 0.08),
                        (across + 0.25, down + 0.15),
                    ]
                )
        return Figure(lines, stroke=_GRID, width=0.03)


def placed(
    items: list[Element],
    window: tuple[float, float, float, float],
    x: float,
    y: float,
    scale: float,
) -> Group:
    """Clip a map to `window`, scale it, and put the window's top left corner at (x, y)."""
    return Group(items, [rectangle(*window)], x - window[0] * scale, y - window[1] * scale, scale)


def _stretches(one: Sequence[bool], other: Sequence[bool], first: int) -> Iterator[Cell]:
    """Yield the start and end of each stretch where either sequence is true, from `first`."""
    either = bytes(map(or_, one, other))
    return ((first + it.start(), first + it.end()) for it in re.finditer(b"\1+", either))


def _is_in_plain_sight(mark: Mark, on_a_tabletop: bool) -> bool:
    """Tell whether players see a lock's opener: a plate or eye always, a lever on a tabletop."""
    return bool(mark.kind.seal) and (on_a_tabletop or not mark.kind.taken)
