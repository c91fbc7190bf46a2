"""The object layers of a Tiled map: the level's geometry, in pixels, y down."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from thinwall.art.tiles import TILE
from thinwall.cavern.level import Level
from thinwall.cavern.passage import Passage
from thinwall.cavern.room import Room
from thinwall.cavern.things import Thing
from thinwall.cavern.walls import has_wall
from thinwall.geometry.contours import contour, straight_runs
from thinwall.geometry.grid import Cell, Edge

Point = tuple[float, float]
Object = dict[str, Any]

_TYPES = {bool: "bool", int: "int", str: "string"}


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
                    "type": _TYPES[type(value)],
                    "value": value,
                }
                for name, value in properties.items()
            ],
        }

    def passage(way: Passage) -> Object:
        line = [_middle(way.a), _middle(way.b)] if way.traits.leaps else Edge(way.a, way.b).ends
        a, b = level.owner(way.a), level.owner(way.b)
        return shape(
            "polyline",
            line,
            way.kind,
            kind=way.kind,
            room_a=a,
            room_b=b,
            lock=way.lock or "",
            one_way=way.one_way,
        )

    def room(room: Room) -> Object:
        about: dict[str, int | str] = {"room": room.id, "shape": room.shape, "host": room.host or 0}
        about |= {"title": room.name, "description": room.description, "vault": room.vault or ""}
        return shape("polygon", contour(room.ground), room.role, **about) | {"name": str(room.id)}

    def thing(thing: Thing) -> Object:
        about: dict[str, int | str] = {"opens": thing.opens or "", "solid": thing.traits.solid}
        return shape("point", [_middle(thing.at)], thing.kind, kind=thing.kind, **about)

    barriers: dict[str, list[Edge]] = {"wall": [], "brink": []}
    for edge in level.walls():
        barriers["wall" if has_wall(level, *edge) else "brink"].append(edge)
    return {
        "walls": [
            shape("polyline", run, kind)
            for kind, edges in barriers.items()
            for run in straight_runs(edges)
        ],
        "passages": list(map(passage, level.passages)),
        "rooms": list(map(room, level.rooms)),
        "things": list(map(thing, level.things)),
        "start": [shape("point", [_middle(level.start)], "start") | {"name": "start"}],
        "exit": [shape("point", [_middle(level.exit)], "exit") | {"name": "exit"}],
    }


def _middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5
