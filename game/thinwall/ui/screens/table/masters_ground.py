"""The game master's map, with a grid on its floor and a veil over what the players have not seen.

Both are painted into the ground that is kept. Drawn afresh, they would be two fifths of a frame.
"""

from arcade import ArcadeContext
from PIL import Image, ImageDraw

from thinwall.arcade.ground import KnownGround
from thinwall.art.scene import Scene
from thinwall.art.views import View
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.ui.screens.table.overlay import LEAST_FOR_A_GRID

_VEIL, _GRID = (6, 4, 12, 140), (255, 255, 255, 28)


class MastersGround(KnownGround):
    def __init__(self, ctx: ArcadeContext, scene: Scene) -> None:
        super().__init__(ctx, scene)
        level = scene.level
        self._floor = Region.union(
            [*(room.ground for room in level.rooms), *level.terrain.values()]
        )
        self._floor |= Region(thing.at for thing in level.things)
        self._veiled = self._floor

    def show_as_revealed(self, revealed: Region) -> None:
        """Veil all the floor but these cells."""
        before, self._veiled = self._veiled, self._floor - revealed
        self.changed((before - self._veiled) | (self._veiled - before))

    def _picture(self, box: Box, cell_size: int, view: View) -> Image.Image:
        picture = super()._picture(box, cell_size, view).convert("RGB")
        draw = ImageDraw.Draw(picture, "RGBA")
        if cell_size >= LEAST_FOR_A_GRID:
            for left, top, right, bottom in _strips(self._floor, box, cell_size):
                draw.line((left, top, right - 1, top), _GRID)
                for x in range(left, right, cell_size):
                    draw.line((x, top + 1, x, bottom - 1), _GRID)
        for left, top, right, bottom in _strips(self._veiled, box, cell_size):
            draw.rectangle((left, top, right - 1, bottom - 1), _VEIL)
        return picture


def _strips(cells: Region, box: Box, cell_size: int) -> list[Box]:
    """Return each row of `cells` that lies in `box`, in the pixels of that box's picture."""
    return [
        Box(left - box.left, y - box.top, right - box.left, y + 1 - box.top).times(cell_size)
        for y, left, right in cells.within(box).runs()
    ]
