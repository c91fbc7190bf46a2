"""The ink map of only what has been seen."""

from collections.abc import Sequence
from typing import TypeVar

from PIL import Image, ImageDraw

from thinwall.arcade.ground import KnownGround
from thinwall.art.ink.borders import REACH
from thinwall.art.ink.drawing import Figure, Page, rectangle
from thinwall.art.ink.map import InkMap, placed
from thinwall.art.scene import Scene
from thinwall.art.views import View
from thinwall.formats.paper.printing import pixels_of
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards
from thinwall.level.model.kinds import Kind
from thinwall.level.model.room import ROCK

T = TypeVar("T")

_PAPER = 226, 220, 206  # darker than the floor, so that it is plain where the seen floor ends
_RUNS_ON = 3  # cells, for which unseen floor is drawn and then covered, so that it gets no wall
_WALL = 0.12  # cells, by which a wall reaches over its edge


class InkGround(KnownGround):
    _block_pixels = 384  # larger, as each costs a page
    reach = REACH + _RUNS_ON

    def _background(self, view: View) -> tuple[int, int, int]:
        return _PAPER

    def _picture(self, box: Box, cell_size: int, view: View) -> Image.Image:
        """Draw the seen part of the box in ink, with blank paper where it opens on the unseen."""
        scene, around = self.scene, box.grown(self.reach + REACH)
        seen = set(filter(around.holds, scene.seen or ()))
        unseen = _open_to(scene, seen)
        paper = Figure([rectangle(*around)], "#" + bytes(_PAPER).hex())
        drawing = [paper, *InkMap(_Veiled(scene, seen | unseen)).draw(box, grid=False)]
        picture = pixels_of(
            Page(*box.times(cell_size).size, [placed(drawing, box, 0, 0, cell_size)])
        )
        cover = ImageDraw.Draw(mask := Image.new("1", picture.size))
        near_unseen = {it for cell in unseen for it in Box.at(cell).grown(2).cells()}
        by_a_wall = {it for cell in seen for it in Box.at(cell).grown(1).cells()} - unseen
        for cells, ink, grown in (
            (near_unseen - by_a_wall, 1, 0),
            (seen, 0, round(_WALL * cell_size)),
        ):
            for x, y in cells:
                part = Box.at((x - box.left, y - box.top)).times(cell_size).grown(grown)
                cover.rectangle((part.left, part.top, part.right - 1, part.bottom - 1), ink)
        picture.paste(_PAPER, mask=mask)
        return picture


def _open_to(scene: Scene, seen: set[Cell]) -> set[Cell]:
    """Return the unseen ground that no wall parts from `seen`, as far as `_RUNS_ON` cells."""
    known = ring = set(seen)
    for _ in range(_RUNS_ON):
        steps = ((cell, towards(cell, way)) for cell in ring for way in DIRECTIONS)
        ring = {
            b
            for a, b in steps
            if b not in known and scene.owner(b) and not scene.wall_between(a, b)
        }
        known = known | ring
    return known - seen


class _Veiled(Scene):
    """A scene in which all but some cells are rock."""

    def __init__(self, scene: Scene, known: set[Cell]) -> None:
        vars(self).update(vars(scene))
        self._known = known

    def owner(self, cell: Cell) -> int:
        return super().owner(cell) if cell in self._known else ROCK

    def owners(self, box: Box) -> list[Sequence[int]]:
        return self._only_known(box, super().owners(box), ROCK)

    def terrain(self, box: Box) -> list[Sequence[Kind | None]]:
        return self._only_known(box, super().terrain(box), None)

    def _only_known(self, box: Box, rows: list[Sequence[T]], other: T) -> list[Sequence[T]]:
        return [
            [it if (x, y) in self._known else other for x, it in enumerate(row, box.left)]
            for y, row in enumerate(rows, box.top)
        ]
