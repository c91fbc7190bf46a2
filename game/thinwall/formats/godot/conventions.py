"""What the parts of a Godot scene share: its scale, physics layers, areas and users' fields."""

import json
from math import isfinite

from thinwall.art.theme.sheet import TILE
from thinwall.formats.godot.tscn import Node, vector
from thinwall.geometry.grid import Cell, Point, middle_of_cell
from thinwall.level.model.extras import Extras

# The bits of physics layers 1 to 4.
WALLS, DOORS, THINGS, ROOMS = 1, 2, 4, 8

_MOST_DIGITS = 18  # Godot keeps 64 bits


def pixels(point: Point, origin: Point = (0, 0)) -> Point:
    """Convert a point in cells to pixels, measured from `origin`."""
    return (point[0] - origin[0]) * TILE, (point[1] - origin[1]) * TILE


def name_at(word: str, cell: Cell) -> str:
    """Name a node after its cell, so that it keeps its name when other things come and go."""
    return f"{word.title().replace(' ', '').replace('_', '')}_{cell[0]}_{cell[1]}"


def add_area(parent: Node, name: str, cell: Cell, /, **properties: object) -> Node:
    """Add and return an Area2D that notices whoever steps on a cell. It touches no wall."""
    position = vector(pixels(middle_of_cell(cell)))
    area = parent.add(name, "Area2D", position=position, collision_layer=THINGS, **properties)
    shape = area.file.resource("RectangleShape2D", size=vector((TILE / 2, TILE / 2)))
    area.add("Shape", "CollisionShape2D", shape=shape)
    return area


def users_fields(extras: Extras) -> dict[str, object]:
    """Decode a user's fields. A number too large for Godot becomes text, and loses no digit."""
    return {
        name: json.loads(raw, parse_int=_int_or_text, parse_float=_float_or_text)
        for name, raw in extras
    }


def _int_or_text(text: str) -> int | str:
    """Return the integer in `text`, or the text itself if it has too many digits for Godot."""
    return int(text) if len(text.lstrip("-")) <= _MOST_DIGITS else text


def _float_or_text(text: str) -> float | str:
    """Return the number in `text`, or the text itself if the number is not finite."""
    return float(text) if isfinite(float(text)) else text
