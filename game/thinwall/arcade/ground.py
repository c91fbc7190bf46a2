"""Floors and walls near the camera, drawn once and kept.

The buffer is a little larger than the view and wraps round at its edges. As the camera moves, only
the blocks that come into view are drawn, over those that left it. So a frame costs the same on a
map of any size.
"""

import time
from collections.abc import Iterable
from itertools import chain
from math import dist, inf
from typing import NamedTuple

from arcade import ArcadeContext
from arcade.gl import Framebuffer
from PIL import Image, ImageDraw

from thinwall.arcade.fog import Fog
from thinwall.arcade.gpu import fill_viewport_with, new_buffer
from thinwall.arcade.sprites import SpriteLayer
from thinwall.art.paint import LEAST_FOR_TILES, paint
from thinwall.art.painted import placement
from thinwall.art.painted.corners import corners
from thinwall.art.scene import Scene
from thinwall.art.schematic.picture import rock_colour
from thinwall.art.theme.sheet import TILE
from thinwall.art.views import View
from thinwall.geometry.grid import Box, Cell

_MOST_IN_A_BATCH = 2  # blocks on each side of the first


class _Slot(NamedTuple):
    """Where a block goes, and how it is to look."""

    buffer: Framebuffer
    viewport: tuple[int, int, int, int]
    cell_size: int
    view: View


class GroundLayer:
    """The whole picture of a level, at any scale, as the exports paint it."""

    _block_pixels = 144

    def __init__(self, ctx: ArcadeContext, scene: Scene) -> None:
        self._ctx, self.scene = ctx, scene
        self._buffer: Framebuffer | None = None
        self._held: dict[Cell, Cell] = {}
        """The block that each slot of the buffer holds."""
        self._stale: set[Cell] = set()
        self._drawn_as: tuple[Framebuffer, int, View] | None = None
        self._side = 1
        self._up_to_date: Box | None = None
        """The blocks of the last update, if nothing has changed since."""
        self.behind = False
        """Whether the last update ran out of time, with blocks still to draw."""

    def update(self, camera: Box, cell_size: int, view: View, seconds: float = inf) -> Framebuffer:
        """Draw the stale blocks in `camera`, from the middle out, and return the buffer.

        It stops after `seconds`, but not before the first block. `camera` is in the pixels of a
        picture with cells of `cell_size`.
        """
        self._side = max(2, self._block_pixels // cell_size)
        pixels = self._side * cell_size
        buffer = self._buffer_for(camera, pixels)
        columns, rows = buffer.width // pixels, buffer.height // pixels
        if self._drawn_as != (buffer, cell_size, view):
            self._drawn_as = buffer, cell_size, view
            self.forget()

        blocks = camera.in_blocks(pixels)
        if blocks == self._up_to_date:
            return buffer
        deadline = time.perf_counter() + seconds
        middle = (blocks.left + blocks.right - 1) / 2, (blocks.top + blocks.bottom - 1) / 2
        rock = (*self._background(view), 255)
        wanted = set()
        for block in blocks.cells():
            place = block[0] % columns, block[1] % rows
            if self._held.get(place) != block:
                buffer.clear(
                    color=rock, viewport=(place[0] * pixels, place[1] * pixels, pixels, pixels)
                )
                self._held[place] = block
                self._stale.add(block)
            if block in self._stale and self._has_content(Box.at(block).times(self._side)):
                wanted.add(block)
        for first in sorted(wanted, key=lambda block: dist(block, middle)):
            if first not in wanted:
                continue
            # With no hurry, blocks side by side are drawn as one, which saves work at their seams.
            batch = (
                _batch_round(first, wanted, (columns, rows)) if seconds == inf else Box.at(first)
            )
            left, top = batch.left % columns * pixels, batch.top % rows * pixels
            viewport = left, top, *batch.times(pixels).size
            self._draw(batch.times(self._side), _Slot(buffer, viewport, cell_size, view))
            wanted.difference_update(batch.cells())
            self._stale.difference_update(batch.cells())
            if time.perf_counter() >= deadline:
                break
        self.behind = bool(wanted)
        self._up_to_date = None if wanted else blocks
        return buffer

    def _buffer_for(self, camera: Box, block: int) -> Framebuffer:
        """Return a buffer for the view: the old one if it will do, as a new one must be drawn."""
        wanted = [side // block + 2 for side in camera.size]
        if self._buffer:
            held = [side / block for side in self._buffer.size]
            if all(
                it % 1 == 0 and least <= it <= 3 * least
                for it, least in zip(held, wanted, strict=True)
            ):
                return self._buffer
            wanted = [blocks + blocks // 4 for blocks in wanted]  # the camera may be zooming out
        self._buffer = new_buffer(self._ctx, (wanted[0] * block, wanted[1] * block), wraps=True)
        return self._buffer

    def changed(self, cells: Iterable[Cell]) -> None:
        """Mark these cells, and the walls around them, to be drawn again."""
        side, self._up_to_date = self._side, None
        self._stale.update(
            ((x + dx) // side, (y + dy) // side)
            for x, y in cells
            for dx in (-1, 1)
            for dy in (-1, 1)
        )

    def box_changed(self, box: Box) -> None:
        """Mark the blocks that hold this box of cells to be drawn again."""
        self._up_to_date = None
        self._stale.update(box.in_blocks(self._side).cells())

    def forget(self) -> None:
        """Discard every block that has been drawn, as for another level."""
        self._up_to_date = None
        self._held.clear()

    def all_changed(self) -> None:
        """Mark every block to be drawn again, keeping its old picture until then."""
        self._up_to_date = None
        self._stale.update(self._held.values())

    def _background(self, view: View) -> tuple[int, int, int]:
        return rock_colour(self.scene, view)

    def _has_content(self, box: Box) -> bool:
        on_map = box.grown(1).within(self.scene.layout.box)
        return on_map.width > 0 and on_map.height > 0

    def _draw(self, box: Box, slot: _Slot) -> None:
        picture = self._picture(box, slot.cell_size, slot.view).convert("RGBA")
        slot.buffer.color_attachments[0].write(picture.tobytes(), viewport=slot.viewport)

    def _picture(self, box: Box, cell_size: int, view: View) -> Image.Image:
        return paint(self.scene, box, cell_size, view)


class KnownGround(GroundLayer):
    """The picture of only what has been seen, with its walls."""

    reach = 1
    """How many cells away a cell can show, or change the look of others."""

    def _has_content(self, box: Box) -> bool:
        seen, around = self.scene.seen, box.grown(self.reach)
        return super()._has_content(box) and (seen is None or not seen.isdisjoint(around.cells()))

    def _picture(self, box: Box, cell_size: int, view: View) -> Image.Image:
        """Paint the box, and cover all but the seen cells and their walls with rock."""
        picture = super()._picture(box, cell_size, view)
        if self.scene.seen is not None:
            fog = Image.new("1", picture.size, 1)
            wall = round(cell_size * (0.3 if view == "painted" else 0.08))
            draw = ImageDraw.Draw(fog)
            for x, y in self.scene.seen.intersection(box.grown(1).cells()):
                clear = Box.at((x - box.left, y - box.top)).times(cell_size).grown(wall)
                draw.rectangle((clear.left, clear.top, clear.right - 1, clear.bottom - 1), 0)
            picture.paste(rock_colour(self.scene, view), mask=fog)
        return picture


class SpriteGround(GroundLayer):
    """The ground underfoot, made of sprites. Doors and the like are left to a layer above it."""

    _block_pixels = 96  # smaller, as most steps have some drawn again

    def __init__(self, ctx: ArcadeContext, scene: Scene, fog: Fog | None) -> None:
        super().__init__(ctx, scene)
        self.layer = SpriteLayer(scene.atlas)
        self._fog = fog

    @property
    def is_flat(self) -> bool:
        """Tell whether the ground was last drawn flat, with the doors and things in it."""
        return self._drawn_as is not None and is_flat(*self._drawn_as[1:])

    def _has_content(self, box: Box) -> bool:
        return self._fog.reaches(box) if self._fog else True

    def _draw(self, box: Box, slot: _Slot) -> None:
        """Draw a box into its slot: flat, or as sprites whose walls are noted in any fog."""
        buffer, viewport, cell_size, view = slot
        if is_flat(cell_size, view):
            if super()._has_content(box):
                super()._draw(box, slot)
            return
        scene = self.scene
        with_far_edges = Box(box.left, box.top, box.right + 1, box.bottom + 1)
        looks = list(corners(scene, with_far_edges._replace(top=box.top - 1)))
        if self._fog:
            self._fog.follow_walls(with_far_edges, looks)
        self.layer.show(
            chain(
                placement.floors(scene, box),
                placement.decorations(scene, box),
                placement.covers(scene, with_far_edges, looks),
                placement.thresholds(scene, with_far_edges),
                placement.walls(scene, with_far_edges, looks),
            ),
            cell_size,
        )
        buffer.clear(color=(*rock_colour(scene, view), 255), viewport=viewport)
        buffer.use()
        buffer.viewport = viewport
        fill_viewport_with(self._ctx, box.times(TILE))
        self.layer.draw()


def is_flat(cell_size: int, view: View) -> bool:
    """Tell whether a view is drawn in plain colours, without tiles, at this cell size."""
    return view != "painted" or cell_size < LEAST_FOR_TILES


def _batch_round(block: Cell, wanted: set[Cell], slots: tuple[int, int]) -> Box:
    """Return a box of `wanted` blocks round `block`, not crossing the edge of the buffer."""
    x, y = block
    left, top = x - x % slots[0], y - y % slots[1]
    bounds = (
        Box.at(block)
        .grown(_MOST_IN_A_BATCH)
        .within(Box(left, top, left + slots[0], top + slots[1]))
    )
    box = Box.at(block)
    for side, step in (("left", -1), ("right", 1), ("top", -1), ("bottom", 1)) * _MOST_IN_A_BATCH:
        grown = box._replace(**{side: getattr(box, side) + step}).within(bounds)
        if wanted.issuperset(grown.cells()):
            box = grown
    return box
