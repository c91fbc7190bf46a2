"""Where the minimap goes: in the window's top right corner."""

from thinwall.geometry.grid import Box
from thinwall.level.level import Level
from thinwall.ui.widgets.hud import Hud

_MOST_CELLS = 64, 56


def minimap_box(hud: Hud, level: Level) -> Box:
    field = hud.field
    cell = minimap_cell_size(hud)
    width = cell * min(level.width + 2, _MOST_CELLS[0] + 2, field.width // 5 // cell)
    height = cell * min(level.height + 2, _MOST_CELLS[1] + 2, field.height * 2 // 7 // cell)
    right, top = field.right - hud.margin, field.top + hud.margin
    return Box(right - width, top, right, top + height)


def minimap_cell_size(hud: Hud) -> int:
    return max(3, round(min(hud.field.width / 1280, hud.field.height / 660) * 3))
