"""A small map of what has been seen."""

from arcade import ArcadeContext
from arcade.gl import Framebuffer, Texture2D
from PIL import ImageColor

from thinwall.arcade import gpu
from thinwall.arcade.fog import Fog
from thinwall.geometry.grid import Box, Cell
from thinwall.level.model.kinds import TERRAIN

_COLOURS = "black", *(kind.colour for kind in TERRAIN.values())
_TERRAIN_COLOURS = [part / 255 for colour in _COLOURS for part in ImageColor.getrgb(colour)]


class Minimap:
    def __init__(self, ctx: ArcadeContext, fog: Fog) -> None:
        self._ctx, self._fog = ctx, fog
        self._buffer: Framebuffer | None = None
        self._drawn: object = None

    def cells_shown(self, size: tuple[int, int], cell_size: int, middle: Cell) -> Box:
        """Return the cells to show in `size` pixels: the whole map, or the part round `middle`."""
        whole = self._fog.cells.box

        def visible_range(pixels: int, at: int, first: int, past: int) -> tuple[int, int]:
            count = max(1, pixels // cell_size)
            start = min(max(at - count // 2, first), past - count)
            start = (first + past - count) // 2 if count > past - first else start
            return start, start + count

        left, right = visible_range(size[0], middle[0], whole.left, whole.right)
        top, bottom = visible_range(size[1], middle[1], whole.top, whole.bottom)
        return Box(left, top, right, bottom)

    def picture(self, cells: Box, cell_size: int, player: Cell | None) -> Texture2D:
        """Return the picture of some cells, top row first. It is drawn only when it has changed."""
        size = cells.times(cell_size).size
        if not self._buffer or self._buffer.size != size:
            self._buffer = gpu.new_buffer(self._ctx, size)
        self._fog.cells.use(0)
        if self._drawn != (state := (cells, size, player, self._fog.cells.writes)):
            self._drawn = state
            line = max(1, cell_size // 3) / cell_size
            shader = gpu.program(self._ctx, "cover.vert", "minimap.frag")
            left, top, right, bottom = cells
            shader["part"] = left, top, cells.width, cells.height
            shader["inner"] = left + line, top + line, right - line, bottom - line
            shader["player"], shader["line"] = player or (left - 9, top - 9), line
            shader["terrain"] = _TERRAIN_COLOURS
            with self._buffer.activate(), self._ctx.enabled_only():
                gpu.draw_rectangle(shader)
        return self._buffer.color_attachments[0]
