"""A Tiled map, as JSON or XML, with its theme's tileset beside it."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any

import msgspec

from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import TILE, Swatch
from thinwall.common.wording import as_text
from thinwall.formats.job import Files, Job
from thinwall.formats.tiled import tmx
from thinwall.formats.tiled.objects import NOT_SOLID, SHOWN, object_layers
from thinwall.formats.tiled.properties import properties, with_users_fields
from thinwall.formats.tiled.thick import thick_layers
from thinwall.formats.tiled.thin import thin_layers
from thinwall.formats.tiled.tileset import Tileset, tileset_of


def files(job: Job, xml: bool = False) -> Files:
    # Tiled reads "a:b.png" as an address, not as a file.
    picture = job.path.with_name(f"{as_text(job.path.stem).replace(':', '-')}-tiles.png")
    scene, sheet = Scene(job.level), BytesIO()
    tileset = tileset_of(scene.atlas)
    tileset.picture().save(sheet, "PNG")

    def map_file() -> Iterator[bytes]:
        tiled = _map(job, scene, tileset, picture.name)
        job.progress(0.8)
        yield from (
            (f"{line}\n".encode() for line in tmx.lines(tiled))
            if xml
            else [msgspec.json.encode(tiled)]
        )

    with suppress(OSError):  # a .tmx and a .tmj of one name share it
        if picture.stat().st_size == sheet.tell() and picture.read_bytes() == sheet.getvalue():
            return {job.path: map_file()}
    return {job.path: map_file(), picture: [sheet.getvalue()]}


def _map(job: Job, scene: Scene, tileset: Tileset, picture: str) -> dict[str, Any]:
    level = job.level
    width, height = (2 * side + 1 if job.thick else side for side in (level.width, level.height))
    job.progress(0)
    tiles = (thick_layers if job.thick else thin_layers)(scene, tileset)
    job.progress(0.5)
    objects = object_layers(scene, tileset, job.thick)
    layers: list[dict[str, Any]] = [
        {"type": "tilelayer", "name": name, "width": width, "height": height, "data": data}
        for name, data in tiles.items()
    ]
    layers += [
        {"type": "objectgroup", "name": name, "draworder": "index", "objects": shapes}
        for name, shapes in objects.items()
    ]
    for number, layer in enumerate(layers, 1):
        shown = layer["name"] in (*tiles, *SHOWN)
        layer |= {"id": number, "x": 0, "y": 0, "opacity": 1, "visible": shown}
        if layer["name"] in NOT_SOLID:
            layer["properties"] = properties(**{"unity:ignore": "Collision"})
    tiled = {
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
        "properties": properties(seed=level.seed, style=level.style, title=level.title),
        "tilesets": [tileset.described(picture)],
        "layers": layers,
    }
    return with_users_fields(tiled, level.extras)
