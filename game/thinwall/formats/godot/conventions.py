"""What every part of a Godot scene agrees on: its scale, its physics layers and users' fields."""

import json
from math import isfinite

from thinwall.art.theme.sheet import TILE
from thinwall.geometry.grid import Cell, Point
from thinwall.level.model.extras import Extras

# The bits of physics layers 1 to 4.
WALLS, DOORS, THINGS, ROOMS = 1, 2, 4, 8

_MOST_DIGITS = 18  # Godot keeps 64 bits


def pixels(point: Point, origin: Point = (0, 0)) -> Point:
    """From a place in cells, as seen from another."""
    return (point[0] - origin[0]) * TILE, (point[1] - origin[1]) * TILE


def middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def users_fields(extras: Extras) -> dict[str, object]:
    """A number that is too large for Godot becomes text, and so loses no digit."""
    return {
        name: json.loads(raw, parse_int=_whole_number, parse_float=_fraction)
        for name, raw in extras
    }


def _whole_number(text: str) -> int | str:
    return int(text) if len(text.lstrip("-")) <= _MOST_DIGITS else text


def _fraction(text: str) -> float | str:
    return float(text) if isfinite(float(text)) else text
