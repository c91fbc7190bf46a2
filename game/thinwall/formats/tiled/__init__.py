"""A Tiled JSON map, with its tileset's picture beside it."""

from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import Any

import msgspec

from thinwall.art.scene import Scene
from thinwall.art.tiles import TILE, Swatch
from thinwall.common.wording import as_text
from thinwall.formats.job import Files, Job
from thinwall.formats.tiled.objects import object_layers
from thinwall.formats.tiled.thick import thick_layers
from thinwall.formats.tiled.thin import thin_layers
from thinwall.formats.tiled.tileset import Tileset


def files(job: Job) -> Files:
    # Tiled reads "a:b.png" as an address, not as a file.
    picture = job.path.with_name(f"{as_text(job.path.stem).replace(':', '-')}-tiles.png")
    scene = Scene(job.level)
    tileset = Tileset(scene.atlas)

    @cache
    def tile_layers() -> dict[str, list[int]]:
        return (thick_layers if job.thick else thin_layers)(scene, tileset)

    def map_file() -> Iterator[bytes]:
        yield msgspec.json.encode(_map(job, scene, tile_layers(), tileset, picture.name))

    def picture_file() -> Iterator[bytes]:
        tile_layers()  # they decide which tiles the set has
        file = BytesIO()
        tileset.picture().save(file, "PNG")
        yield file.getvalue()

    return {job.path: map_file(), picture: picture_file()}


def _map(
    job: Job, scene: Scene, tiles: dict[str, list[int]], tileset: Tileset, picture: str
) -> dict[str, Any]:
    level = job.level
    width, height = (2 * side + 1 if job.thick else side for side in (level.width, level.height))
    objects = object_layers(level, job.thick)
    layers: list[dict[str, Any]] = [
        {"type": "tilelayer", "name": name, "width": width, "height": height, "data": data}
        for name, data in tiles.items()
    ]
    layers += [
        {"type": "objectgroup", "name": name, "draworder": "index", "objects": shapes}
        for name, shapes in objects.items()
    ]
    for number, layer in enumerate(layers, 1):
        layer |= {"id": number, "x": 0, "y": 0, "opacity": 1, "visible": layer["name"] in tiles}
    return {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.0",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "compressionlevel": -1,
        "width": width,
        "height": height,
        "tilewidth": TILE,
        "tileheight": TILE,
        "backgroundcolor": "#" + bytes(scene.atlas.swatch[Swatch.ROCK]).hex(),
        "nextlayerid": len(layers) + 1,
        "nextobjectid": sum(map(len, objects.values())) + 1,
        "properties": [
            {"name": "seed", "type": "string", "value": level.seed},
            {"name": "style", "type": "string", "value": level.style},
            {"name": "title", "type": "string", "value": level.title},
        ],
        "tilesets": [tileset.entry(picture)],
        "layers": layers,
    }
