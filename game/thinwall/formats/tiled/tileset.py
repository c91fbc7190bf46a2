"""The tiles that one map needs, each put together from pieces of the atlas."""

from math import isqrt
from typing import Any

from PIL import Image

from thinwall.art.atlas import Atlas
from thinwall.art.tiles import TILE, AnyTile

# Atlas tiles, bottom first, each with its offset in pixels.
Stack = tuple[tuple[AnyTile, int, int], ...]


class Tileset:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._ids: dict[Stack, int] = {}

    def stacked(self, stack: Stack) -> int:
        """The map's id for the tile that looks like `stack`."""
        return self._ids.setdefault(stack, len(self._ids) + 1)

    def plain(self, *tiles: AnyTile) -> int:
        return self.stacked(tuple((tile, 0, 0) for tile in tiles))

    def picture(self) -> Image.Image:
        columns, rows = self._shape()
        sheet = Image.new("RGBA", (columns * TILE, rows * TILE))
        for number, stack in enumerate(self._ids):
            corner = number % columns * TILE, number // columns * TILE
            for tile, x, y in stack:
                piece = self._atlas.tile(tile).crop((-x, -y, TILE - x, TILE - y))
                sheet.alpha_composite(piece, corner)
        return sheet

    def entry(self, picture: str) -> dict[str, Any]:
        columns, rows = self._shape()
        return {
            "firstgid": 1,
            "name": "thinwall",
            "image": picture,
            "imagewidth": columns * TILE,
            "imageheight": rows * TILE,
            "tilewidth": TILE,
            "tileheight": TILE,
            "columns": columns,
            "tilecount": columns * rows,
            "margin": 0,
            "spacing": 0,
        }

    def _shape(self) -> tuple[int, int]:
        columns = isqrt(len(self._ids)) + 1
        return columns, -(-len(self._ids) // columns)
