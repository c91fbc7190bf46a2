"""The object layers of a Tiled map: the level's geometry, in pixels, y down."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from thinwall.art.tiles import TILE
from thinwall.cavern.level import Level
from thinwall.cavern.passage import Passage
from thinwall.cavern.room import Room
from thinwall.geometry.contours import contour, straight_runs
from thinwall.geometry.grid import Cell, Edge

Point = tuple[float, float]
Object = dict[str, Any]


def object_layers(level: Level, thick: bool) -> dict[str, list[Object]]:
    """Walls are two-point lines, as arcade drops the last point of a closed one."""
    ids = count(1)
    scale, shift = (2 * TILE, TILE / 2) if thick else (TILE, 0)

    def shape(form: str, points: Sequence[Point], kind: str, /, **properties: int | str) -> Object:
        x, y = points[0]
        relative = [{"x": (px - x) * scale, "y": (py - y) * scale} for px, py in points]
        return {
            "id": next(ids),
            "name": "",
            "type": kind,
            "x": x * scale + shift,
            "y": y * scale + shift,
            "width": 0,
            "height": 0,
            "rotation": 0,
            "visible": True,
            form: True if form == "point" else relative,
            "properties": [
                {
                    "name": name,
                    "type": "int" if isinstance(value, int) else "string",
                    "value": value,
                }
                for name, value in properties.items()
            ],
        }

    def passage(way: Passage) -> Object:
        line = [_middle(way.a), _middle(way.b)] if way.traits.leaps else Edge(way.a, way.b).ends
        a, b = level.owner(way.a), level.owner(way.b)
        return shape("polyline", line, way.kind, kind=way.kind, room_a=a, room_b=b)

    def room(room: Room) -> Object:
        about: dict[str, int | str] = {"room": room.id, "shape": room.shape, "host": room.host or 0}
        return shape("polygon", contour(room.ground), room.role, **about) | {"name": str(room.id)}

    return {
        "walls": [shape("polyline", run, "wall") for run in straight_runs(level.walls())],
        "passages": list(map(passage, level.passages)),
        "rooms": list(map(room, level.rooms)),
        "start": [shape("point", [_middle(level.start)], "start") | {"name": "start"}],
        "exit": [shape("point", [_middle(level.exit)], "exit") | {"name": "exit"}],
    }


def _middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5
