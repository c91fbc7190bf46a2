"""Universal VTT, for Foundry and MapTool, with a key for the game master beside it."""

import base64
from collections.abc import Iterator
from math import pi
from typing import Any

import msgspec

from thinwall.art.decor import lights
from thinwall.art.scene import Scene
from thinwall.cavern.level import Level
from thinwall.common.errors import ThinwallError
from thinwall.formats.contents import contents, title
from thinwall.formats.job import Files, Job
from thinwall.formats.png import MAX_PICTURE_SIDE, picture
from thinwall.geometry.contours import chained, straight_runs
from thinwall.geometry.grid import Box, Cell, Edge

# In pixels.
_FOUNDRY_GRID = 100  # Foundry's importer gives a scene this grid, whatever the file says.
_LEAST_GRID = 20  # Foundry takes nothing smaller.
_LARGEST_IMPORT = 16_383  # The importer turns the picture into WebP, which holds no more.

_ADVICE = """\
Doors open in Foundry. In MapTool each is a barrier: remove it when the door is opened.
A secret door imports as a wall one square long, so players see no door.
In Foundry, set that wall's door type to secret. In MapTool, remove it once it is found.
Locks, drops, gates and the edges of water, chasms and lava stop no token: you judge those.
Keys and treasure are not in the picture.
"""


def files(job: Job) -> Files:
    least = min(_LEAST_GRID, _LARGEST_IMPORT // max(job.level.width, job.level.height))
    size = job.fit_cell_size((_FOUNDRY_GRID, 50, 25, least), _LARGEST_IMPORT, MAX_PICTURE_SIDE)
    if size < least:
        raise ThinwallError(f"Use a --cell-size of {least} or more: tabletops need that much.")
    key = job.path.with_name(f"{job.path.stem}-{job.path.suffix[1:].lower()}-key.txt")
    lines = (f"{line}\n".encode() for line in _key(job.level, size))
    return {job.path: _map(job, size), key: lines}


def _map(job: Job, cell_size: int) -> Iterator[bytes]:
    level = job.level
    scene = Scene(level, "unmarked")
    # The format has no secret doors, and as a portal one would show players a door's icon.
    doors = [way for way in level.passages if way.traits.shuts or (way.lock and way.edge)]
    secret = [Edge(*door.ends) for door in doors if door.traits.secret]
    whole = Box(0, 0, level.width + 1, level.height + 1)
    walls = chained(straight_runs(set(scene.walls(whole)).difference(secret)))
    walls += [list(edge.ends) for edge in secret]
    pillars = (thing.at for thing in level.things if thing.traits.hides)
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point((0, 0)),
            "map_size": _point((level.width, level.height)),
            "pixels_per_grid": cell_size,
        },
        "line_of_sight": [list(map(_point, line)) for line in walls],
        "objects_line_of_sight": [list(map(_point, _round(cell))) for cell in pillars],
        "portals": [_portal(Edge(*door.ends)) for door in doors if not door.traits.secret],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": list(_lights(scene)),
        "image": base64.b64encode(b"".join(picture(job, scene, cell_size))).decode(),
    }
    yield msgspec.json.encode(document)


def _round(cell: Cell) -> list[tuple[float, float]]:
    """A closed line just inside a cell."""
    (x, y), near, far = cell, 0.25, 0.75
    return [
        (x + dx, y + dy)
        for dx, dy in ((near, near), (far, near), (far, far), (near, far), (near, near))
    ]


def _point(place: tuple[float, float]) -> dict[str, float]:
    return {"x": place[0], "y": place[1]}


def _portal(edge: Edge) -> dict[str, Any]:
    """Always closed: importers take an open portal for a window, which cannot be walked through."""
    (x0, y0), (x1, y1) = edge.ends
    return {
        "position": _point(((x0 + x1) / 2, (y0 + y1) / 2)),
        "bounds": [_point(end) for end in edge.ends],
        "rotation": pi / 2 if x0 == x1 else 0,
        "closed": True,
        "freestanding": False,
    }


def _lights(scene: Scene) -> Iterator[dict[str, Any]]:
    for (x, y), glow in lights(scene, scene.level.box):
        yield {
            "position": _point((x + 0.5, y + 0.5)),
            "range": 3,
            "intensity": 0.6,
            "color": "ff" + bytes(scene.atlas.swatch[glow]).hex(),
            "shadows": True,
        }


def _key(level: Level, cell_size: int) -> Iterator[str]:
    yield title(level)
    yield "For the game master. Squares are (column, row), from (0, 0) at the top left."
    yield "Room numbers and gate names are those on the picture made with --gm."
    yield f"\nA square is {cell_size} pixels. MapTool reads that from the file."
    if cell_size < _LEAST_GRID:
        yield "Foundry has no grid so fine, so make the scene gridless."
    elif cell_size != _FOUNDRY_GRID:
        yield f"In Foundry, import with a padding of 0, then set the grid size to {cell_size}."
    yield _ADVICE
    yield from contents(level)
