"""A Tiled map, as JSON or XML, with its theme's tileset beside it."""

from collections.abc import Iterator
from typing import Any

from msgspec.json import encode

from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import TILE, Swatch
from thinwall.formats.job import Files, Job
from thinwall.formats.tiled.objects import MOST_ID, NOT_SOLID, SHOWN, object_layers
from thinwall.formats.tiled.properties import properties, with_users_fields
from thinwall.formats.tiled.thick import thick_layers
from thinwall.formats.tiles.layers import thin_layers
from thinwall.formats.tiles.picture import picture_beside, picture_file
from thinwall.formats.tiles.tileset import COLUMNS, Tileset, tileset_of


def files(job: Job, xml: bool = False) -> Files:
    """Return the Tiled map, as TMX if `xml` and else as JSON, and its tileset's picture."""
    picture = picture_beside(job.path)
    scene = Scene(job.level)
    tileset = tileset_of(scene.atlas)

    def map_file() -> Iterator[bytes]:
        tiled = _map_json(job, scene, tileset, picture.name)
        job.progress(0.8)
        if xml:
            from thinwall.formats.tiled.tmx import as_xml  # late, as xml.sax is slow to import

            yield from as_xml(tiled)
        else:
            yield from _as_json(tiled)

    return {job.path: map_file(), **picture_file(picture, tileset)}


def _as_json(tiled: dict[str, Any]) -> Iterator[bytes]:
    """Yield a map as JSON in pieces, so that its objects are never all in memory."""

    def opened(fields: dict[str, Any], last: str) -> bytes:
        """Return an object's text, up to where the items of its list `last` begin."""
        others = {name: value for name, value in fields.items() if name != last}
        return encode(others | {last: []}).removesuffix(b"]}")

    yield opened(tiled, "layers")
    for number, layer in enumerate(tiled["layers"]):
        yield b"," * bool(number)
        if "objects" not in layer:
            yield encode(layer)
            continue
        yield opened(layer, "objects")
        yield from (b"," * bool(place) + encode(it) for place, it in enumerate(layer["objects"]))
        yield b"]}"
    yield b"]}"


def _map_json(job: Job, scene: Scene, tileset: Tileset, picture: str) -> dict[str, Any]:
    level = job.level
    width, height = (2 * side + 1 if job.thick else side for side in (level.width, level.height))
    job.progress(0)
    tiles = thick_layers(scene, tileset) if job.thick else thin_layers(scene, tileset)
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
        "nextobjectid": MOST_ID + 1,
        "properties": properties(seed=level.seed, style=level.style, title=level.title),
        "tilesets": [_tileset_json(tileset, picture)],
        "layers": layers,
    }
    return with_users_fields(tiled, level.extras)


def _tileset_json(tileset: Tileset, picture: str) -> dict[str, Any]:
    return {
        "firstgid": 1,
        "name": "thinwall",
        "image": picture,
        "imagewidth": COLUMNS * TILE,
        "imageheight": tileset.rows * TILE,
        "tilewidth": TILE,
        "tileheight": TILE,
        "columns": COLUMNS,
        "tilecount": tileset.rows * COLUMNS,
        "margin": 0,
        "spacing": 0,
        "tiles": [
            {
                "id": id - 1,
                "properties": properties(
                    kind=it.kind, collides=it.collides, **{"walls": it.walls} if it.walls else {}
                ),
            }
            for id, it in tileset.entries.items()
        ],
    }
