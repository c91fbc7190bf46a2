"""Universal VTT: for MapTool, and for Foundry, Roll20 and Owlbear Rodeo through their importers."""

from base64 import b64encode
from collections.abc import Iterator
from math import pi
from typing import Any

import msgspec

from thinwall.formats.job import Files, Job
from thinwall.formats.tabletop.table import FOUNDRY_GRID, LEAST_GRID, Tabletop
from thinwall.geometry.grid import Cell, Point
from thinwall.level.model.doorway import Doorway

_ADVICE = """\
Doors open in Foundry. In MapTool each is a barrier: remove it when the door is opened.
In Roll20, paste this .uvtt file's text into the GM Notes of the picture, then run !uvtt.
A secret door imports as a short wall, so players see no door.
In Foundry, set that wall's door type to secret. In MapTool, remove it once it is found.
Locks, drops, gates and the edges of water, chasms and lava stop no token: you judge those."""


def files(job: Job) -> Files:
    """Return the Universal VTT file, with its text key and its picture."""
    table = Tabletop(job)
    key, picture = table.beside(job.path, job.path.suffix[1:].lower())
    advice = import_advice(table)
    return {job.path: document(table), key: table.key(advice), picture: table.picture_file()}


def import_advice(table: Tabletop) -> Iterator[str]:
    yield f"A square is {table.cell_size} pixels. MapTool reads that from the file."
    if table.cell_size < LEAST_GRID:
        yield "Foundry has no grid so fine, so make the scene gridless."
    elif table.cell_size != FOUNDRY_GRID:
        size = table.cell_size
        yield f"In Foundry, import with a padding of 0, then set the grid size to {size}."
    yield _ADVICE


def document(table: Tabletop) -> Iterator[bytes]:
    """Yield the Universal VTT JSON, picture included. Secret doors and columns become walls."""
    level, picture = table.level, table.picture
    # The format has no secret doors, and as a portal one would show players a door's icon.
    doors = [doorway for doorway in table.doorways if doorway.first.has_leaf]
    walls = table.lines(table.walls())
    walls += [list(map(table.place, it.ends)) for it in doors if it.first.traits.secret]
    # Foundry's importer and Roll20's skip `objects_line_of_sight`, so columns go with the walls.
    walls += [_square_outline_inside(thing.at) for thing in level.things if thing.traits.hides]
    fields = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point((0, 0)),
            "map_size": _point((level.width, level.height)),
            "pixels_per_grid": table.cell_size,
        },
        "line_of_sight": [list(map(_point, line)) for line in walls],
        "objects_line_of_sight": [],
        "portals": [_portal(door) for door in doors if not door.first.traits.secret],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [
            {
                "position": _point(at),
                "range": 3,
                "intensity": 0.6,
                "color": f"ff{colour}",
                "shadows": True,
            }
            for at, colour in table.lights()
        ],
    }
    yield msgspec.json.encode(fields).removesuffix(b"}") + b',"image":"'
    rest = b""
    for piece in picture:  # base64 goes by threes
        rest += piece
        whole = len(rest) // 3 * 3
        yield b64encode(rest[:whole])
        rest = rest[whole:]
    yield b64encode(rest) + b'"}'


def _square_outline_inside(cell: Cell) -> list[Point]:
    x, y = cell
    left, top, right, bottom = x + 0.25, y + 0.25, x + 0.75, y + 0.75
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _point(place: Point) -> dict[str, float]:
    return {"x": round(place[0], 3), "y": round(place[1], 3)}


def _portal(door: Doorway) -> dict[str, Any]:
    """Return a door's portal. It is closed, as importers take an open one for a window."""
    (x0, y0), (x1, y1) = door.ends
    return {
        "position": _point(((x0 + x1) / 2, (y0 + y1) / 2)),
        "bounds": [_point(end) for end in door.ends],
        "rotation": pi / 2 if x0 == x1 else 0,
        "closed": True,
        "freestanding": False,
    }
