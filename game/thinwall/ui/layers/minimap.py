"""A small map of what has been explored, in the window's top right corner."""

import arcade
from PIL import ImageColor

from thinwall.cavern.kinds import TERRAIN
from thinwall.cavern.level import Level
from thinwall.play.walk import Walk
from thinwall.ui.layers.canvas import Canvas, program, upright
from thinwall.ui.layers.hud import EDGE, Hud
from thinwall.ui.layers.knowledge import Knowledge

_MOST_CELLS = 64, 56

_COLOURS = ["black", *(kind.colour for kind in TERRAIN.values()), *["black"] * 16][:16]
_TERRAIN_COLOURS = [part / 255 for colour in _COLOURS for part in ImageColor.getrgb(colour)]


def minimap_place(window: arcade.Window, hud: Hud, level: Level) -> arcade.Rect:
    cell = _cell_size(hud)
    width = cell * min(level.width + 2, _MOST_CELLS[0] + 2, window.width // 5 // cell)
    height = cell * min(level.height + 2, _MOST_CELLS[1] + 2, window.height // 4 // cell)
    right, top = window.width - hud.margin, window.height - hud.bar - hud.margin
    return arcade.LBWH(right - width, top - height, width, height)


def _cell_size(hud: Hud) -> int:
    return round(3 * hud.scale)


def draw_minimap(canvas: Canvas, hud: Hud, knowledge: Knowledge, walk: Walk) -> None:
    """The whole level if it fits, and otherwise the part around the player."""
    level, cell = walk.level, _cell_size(hud)
    x, y, width, height = minimap_place(canvas.window, hud, level).lbwh_int
    columns, rows = width // cell, height // cell
    left = min(max(walk.position[0] - columns // 2, -1), level.width + 1 - columns)
    top = min(max(walk.position[1] - rows // 2, -1), level.height + 1 - rows)
    shader = program(canvas.ctx, "cover.vert", "minimap.frag")
    shader["part"] = upright((left, top, columns, rows))
    shader["player"], shader["line"] = walk.position, max(1, cell // 3) / cell
    shader["terrain"] = _TERRAIN_COLOURS
    knowledge.texture.use(0)
    canvas.ctx.screen.viewport = x, y, width, height
    with canvas.ctx.enabled_only(canvas.ctx.BLEND):
        canvas.rectangles(shader)
    canvas.use_window()
    arcade.draw_lbwh_rectangle_outline(x - 0.5, y - 0.5, width + 1, height + 1, EDGE)
