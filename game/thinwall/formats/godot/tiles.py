"""A Godot scene's tile layers, and single tiles as sprites."""

from base64 import b64encode
from collections.abc import Sequence
from struct import Struct

from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import TILE
from thinwall.formats.godot.conventions import pixels
from thinwall.formats.godot.tscn import PICTURE, Code, Node, vector
from thinwall.formats.tiles.layers import thin_layers
from thinwall.formats.tiles.tileset import COLUMNS, Tileset
from thinwall.geometry.grid import Point

_CELL = Struct("<hhHHHH")  # x, y, the source, the tile's column and row, and the alternative


def add_tile_layers(root: Node, scene: Scene, tileset: Tileset) -> None:
    """Add the tile layers, and a TileSet that lists unused tiles too, for painting in Godot."""
    size = Code(f"Vector2i({TILE}, {TILE})")
    listed = {"{}:{}/0".format(*_atlas_xy(id)): 0 for id in tileset.entries}
    source = root.file.resource(
        "TileSetAtlasSource", texture=PICTURE, texture_region_size=size, **listed
    )
    tile_set = root.file.resource("TileSet", tile_size=size, **{"sources/0": source})
    for name, ids in thin_layers(scene, tileset).items():
        data = _tile_map_data(ids, scene.level.width)
        root.add(name.capitalize(), "TileMapLayer", tile_map_data=data, tile_set=tile_set)


def add_sprite(
    parent: Node, name: str, id: int, at: Point = (0, 0), /, **properties: object
) -> None:
    """Add a Sprite2D of the tile `id`. `at` is in cells from the parent."""
    column, row = _atlas_xy(id)
    parent.add(
        name,
        "Sprite2D",
        position=vector(pixels(at)),
        texture=PICTURE,
        region_enabled=True,
        region_rect=Code(f"Rect2({column * TILE}, {row * TILE}, {TILE}, {TILE})"),
        region_filter_clip_enabled=True,
        **properties,
    )


def _atlas_xy(id: int) -> tuple[int, int]:
    return (id - 1) % COLUMNS, (id - 1) // COLUMNS


def _tile_map_data(ids: Sequence[int], width: int) -> Code:
    """Return Godot's packed data for a layer of tile ids, in which 0 is an empty cell."""
    cells = (
        _CELL.pack(at % width, at // width, 0, *_atlas_xy(id), 0) for at, id in enumerate(ids) if id
    )
    data = bytearray(2)  # the version
    for cell in cells:
        data += cell
    return Code(f'PackedByteArray("{b64encode(data).decode()}")')
