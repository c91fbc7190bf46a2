"""The object layers of a Tiled map: the level's geometry, in pixels, y down."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any
from zlib import crc32

from thinwall.art.marks import Mark
from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import TILE
from thinwall.formats.tiled.properties import properties, with_users_fields
from thinwall.formats.tiles.tileset import Tileset
from thinwall.geometry.contours import contour
from thinwall.geometry.grid import Point, middle_of_cell
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.kinds import FITTINGS, PORTCULLIS, THINGS
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.level.rules.outlines import Tracing

Object = dict[str, Any]

MOST_ID = 999_999_999
SHOWN = "features", "things", "locks"
"""The layers whose objects are tiles."""
NOT_SOLID = "passages", "rooms"
"""The layers of shapes that can be walked through. Importers make a collider of every shape, so
SuperTiled2Unity is told by the layer's `unity:ignore`, and YATI by each one's `godot_node_type`.
"""


def object_layers(scene: Scene, tileset: Tileset, thick: bool) -> dict[str, Iterator[Object]]:
    """Return the objects of each layer. They are made as they are read, which must be in order."""
    level = scene.level
    scale, shift = (2 * TILE, TILE / 2) if thick else (TILE, 0)

    tracing = Tracing(level, sloped=scene.atlas.has_slopes and not thick)

    def shape(form: str, points: Sequence[Point], kind: str, /, **about: int | str) -> Object:
        x, y = points[0]
        relative = [
            {"x": round((px - x) * scale, 2), "y": round((py - y) * scale, 2)} for px, py in points
        ]
        return {
            "name": "",
            "type": kind,
            "x": round(x * scale + shift, 2),
            "y": round(y * scale + shift, 2),
            "width": 0,
            "height": 0,
            "rotation": 0,
            "visible": True,
            form: True if form == "point" else relative,
            # Unless an object has this property, YATI warns that it does not know the type.
            "properties": properties(
                **about | {"godot_node_type": about.get("godot_node_type", "")}
            ),
        }

    def tile(mark: Mark, kind: str, /, **about: int | str) -> Object:
        """Return a mark's tile object, placed by its bottom left. A wide door is stretched."""
        length = TILE if mark.lock else TILE * mark.width
        upright = mark.cells[0][1] == mark.cells[-1][1]
        width, height = (TILE, length) if upright else (length, TILE)
        x, y = (part * scale + shift for part in mark.middle)
        own = shape("point", [mark.middle], kind, kind=kind, **about)
        del own["point"]
        return own | {
            "gid": tileset.id_of(mark),
            "x": x - width / 2,
            "y": y + height / 2,
            "width": width,
            "height": height,
        }

    def passage_object(doorway: Doorway) -> Object:
        way = doorway.first
        leap = [middle_of_cell(way.a), middle_of_cell(way.b)]
        line = leap if way.traits.leaps else list(map(tracing.place, doorway.ends))
        a, b = level.owner(way.a), level.owner(way.b)
        own = shape(
            "polyline",
            line,
            way.kind,
            kind=way.kind,
            room_a=a,
            room_b=b,
            lock=way.lock or "",
            one_way=way.one_way,
            **({"cells_wide": doorway.width} if doorway.width > 1 else {}),
            godot_node_type="line",
        )
        return with_users_fields(own, doorway.extras)

    def room_object(room: Room) -> Object:
        about: dict[str, int | str] = {"room": room.id, "shape": room.shape, "host": room.host or 0}
        about |= {"title": room.name, "description": room.description, "vault": room.vault or ""}
        own = shape("polygon", contour(room.ground), room.role, **about, godot_node_type="area")
        return with_users_fields(own | {"name": f"room {room.id}"}, room.extras)

    def sign(lock: str | None) -> dict[str, str]:
        return {"sign": scene.signs[lock]} if lock in scene.signs else {}

    def thing_object(thing: Thing) -> Object:
        mark = Mark(thing.traits, (thing.at,), lock=thing.opens)
        own = tile(
            mark, thing.kind, opens=thing.opens or "", solid=thing.traits.solid, **sign(thing.opens)
        )
        return with_users_fields(own, thing.extras)

    marks = [mark for mark in scene.marks() if mark.is_main]
    locks = [it for it in marks if not is_feature(it) and it.kind.name in FITTINGS]
    bearing = {mark.cells: mark.lock for mark in locks if mark.lock}
    named = (room for room in level.rooms if room.name)
    layers: dict[str, Iterable[Object]] = {
        # In the thick form, doors and stairs are a layer of tiles.
        **(
            {}
            if thick
            else {"features": (tile(mark, mark.kind.name) for mark in filter(is_feature, marks))}
        ),
        "things": map(thing_object, level.things),
        "locks": [
            tile(it, it.kind.name, lock=bearing.get(it.cells) or "", **sign(it.lock))
            for it in locks
        ],
        "walls": (  # two-point lines, as arcade drops the last point of a closed one
            shape("polyline", side, kind)
            for points, kind in tracing.outlines()
            for side in map(sorted, pairwise(points))
        ),
        "passages": map(passage_object, level.doorways()),
        "rooms": map(room_object, level.rooms),
        "names": (
            shape("point", [middle_of_cell(it.centre)], "name", room=it.id) | {"name": it.name}
            for it in named
        ),
        "start": [shape("point", [middle_of_cell(level.start)], "start") | {"name": "start"}],
        "exit": [shape("point", [middle_of_cell(level.exit)], "exit") | {"name": "exit"}],
    }
    return _with_ids(layers)


def _with_ids(layers: dict[str, Iterable[Object]]) -> dict[str, Iterator[Object]]:
    """Give each object an id that depends on it alone, so that it lasts when others change."""
    taken = set()

    def with_id(layer: str, it: Object) -> Object:
        kind_and_place = it["type"], it["x"], it["y"], it.get("polyline")
        what = layer, it["name"] if layer == "rooms" else kind_and_place
        id = crc32(repr(what).encode()) % MOST_ID + 1
        while id in taken:
            id = id % MOST_ID + 1
        taken.add(id)
        return {"id": id} | it

    return {name: map(partial(with_id, name), objects) for name, objects in layers.items()}


def is_feature(mark: Mark) -> bool:
    """Tell whether a mark is a doorway, a gate or stairs, and not a thing or a lock."""
    return not (mark.lock or mark.kind is PORTCULLIS or THINGS.get(mark.kind.name) is mark.kind)
