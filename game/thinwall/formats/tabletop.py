"""Universal VTT, for Foundry and MapTool, with a key for the game master beside it."""

import base64
from collections.abc import Iterator
from math import pi
from typing import Any

import msgspec

from thinwall.art.decor import glow_at
from thinwall.art.notes import gate_names
from thinwall.art.scene import Scene
from thinwall.cavern.grid import Cell, Edge
from thinwall.cavern.level import Level
from thinwall.errors import ThinwallError
from thinwall.formats.job import Files, Job
from thinwall.formats.outlines import chained, straight_runs
from thinwall.formats.png import MAX_PICTURE_SIDE, picture
from thinwall.formats.text import title

_LEAST_GRID = 20  # pixels. Foundry takes nothing smaller.


def files(job: Job) -> Files:
    size = job.fit_cell_size((96, 72, 48, 24), comfortable=6144, limit=MAX_PICTURE_SIDE)
    if size < _LEAST_GRID:
        raise ThinwallError(
            f"Use a --cell-size of {_LEAST_GRID} or more: tabletops need that much."
        )
    key = job.path.with_name(f"{job.path.stem}-{job.path.suffix[1:].lower()}-key.txt")
    return {job.path: _map(job, size), key: (f"{line}\n".encode() for line in _key(job.level))}


def _map(job: Job, cell_size: int) -> Iterator[bytes]:
    level = job.level
    scene = Scene(level, "unmarked")
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point((0, 0)),
            "map_size": _point((level.width, level.height)),
            "pixels_per_grid": cell_size,
        },
        "line_of_sight": [
            list(map(_point, line)) for line in chained(straight_runs(level.walls()))
        ],
        "objects_line_of_sight": [],
        "portals": [_portal(Edge(way.a, way.b)) for way in level.passages if way.shuts],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": list(_lights(scene)),
        "image": base64.b64encode(b"".join(picture(job, scene, cell_size))).decode(),
    }
    yield msgspec.json.encode(document)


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
    for x, y in scene.level.grid.box.cells():
        if (glow := glow_at(scene, (x, y))) is not None:
            yield {
                "position": _point((x + 0.5, y + 0.5)),
                "range": 3,
                "intensity": 0.6,
                "color": "ff" + bytes(scene.atlas.swatch[glow]).hex(),
                "shadows": True,
            }


def _key(level: Level) -> Iterator[str]:
    def square(cell: Cell) -> str:
        return f"{cell} in room {level.owner(cell)}"

    yield title(level)
    yield "For the game master. Squares are (column, row), from (0, 0) at the top left."
    yield "Room numbers and gate names are those on the picture made with --gm."
    yield f"\nStart: {square(level.start)}\nStairs down: {square(level.exit)}"
    yield "\nSecret doors. They import as ordinary doors, so mark these secret:"
    doors = [way for way in level.passages if way.kind == "secret"]
    yield from [f"  between {square(way.a)} and {square(way.b)}" for way in doors] or ["  none"]
    yield "\nTreasure:"
    yield from [f"  {square(cell)}" for cell in level.treasures.values()] or ["  none"]
    yield "\nGates. Move a token that takes one to its other end:"
    gates = gate_names(level).items()
    yield from [f"  {name}: {square(way.a)} and {square(way.b)}" for way, name in gates] or [
        "  none"
    ]
