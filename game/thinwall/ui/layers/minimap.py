"""A small map of what has been explored, in the window's top right corner."""

from arcade.gl import Program, Texture2D
from PIL import Image, ImageColor

from thinwall.geometry.grid import Box
from thinwall.level.level import Level
from thinwall.level.model.kinds import TERRAIN
from thinwall.play.walking.walk import Walk
from thinwall.ui.layers.knowledge import Knowledge
from thinwall.ui.widgets.canvas import Canvas, program
from thinwall.ui.widgets.hud import Hud

_MOST_CELLS = 64, 56

_COLOURS = ["black", *(kind.colour for kind in TERRAIN.values()), *["black"] * 8][:8]
_TERRAIN_COLOURS = [part / 255 for colour in _COLOURS for part in ImageColor.getrgb(colour)]


def minimap_place(hud: Hud, level: Level) -> Box:
    field = hud.field
    cell = _cell_size(hud)
    width = cell * min(level.width + 2, _MOST_CELLS[0] + 2, field.width // 5 // cell)
    height = cell * min(level.height + 2, _MOST_CELLS[1] + 2, field.height * 2 // 7 // cell)
    right, top = field.right - hud.margin, field.top + hud.margin
    return Box(right - width, top, right, top + height)


def _cell_size(hud: Hud) -> int:
    return max(3, round(min(hud.field.width / 1280, hud.field.height / 660) * 3))


def minimap_picture(canvas: Canvas, hud: Hud, knowledge: Knowledge, walk: Walk) -> Texture2D:
    """It is made again only when it has changed, as its shader is dear without a GPU."""
    size = minimap_place(hud, walk.level).size

    def make() -> Image.Image:
        buffer = canvas.buffer("minimap", (max(1, size[0]), max(1, size[1])))
        buffer.use()
        knowledge.texture.use(0)
        with canvas.blending(False):
            canvas.rectangle(_shader(canvas, size, _cell_size(hud), walk))
        pixels = buffer.read(components=4)
        canvas.use_window()
        return Image.frombytes("RGBA", buffer.size, pixels)

    return canvas.texture("minimap", (size, knowledge, knowledge.writes, walk.position), make)


def _shader(canvas: Canvas, size: tuple[int, int], cell: int, walk: Walk) -> Program:
    """The whole level if it fits, and otherwise the part around the player."""
    level = walk.level
    columns = size[0] // cell
    rows = size[1] // cell
    left = min(max(walk.position[0] - columns // 2, -1), level.width + 1 - columns)
    top = min(max(walk.position[1] - rows // 2, -1), level.height + 1 - rows)
    shader = program(canvas.ctx, "cover.vert", "minimap.frag")
    shader["part"] = left, top, columns, rows
    line = max(1, cell // 3) / cell
    shader["player"], shader["line"] = walk.position, line
    shader["inner"] = left + line, top + line, left + columns - line, top + rows - line
    shader["terrain"] = _TERRAIN_COLOURS
    return shader
