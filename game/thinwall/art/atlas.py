"""A theme's picture of tiles."""

from functools import cache

from PIL import Image

from thinwall.art.tiles import TILE, AnyTile, Swatch, Tile, floor_tile, top_left
from thinwall.system.resources import ASSETS

Colour = tuple[int, int, int]


class Atlas:
    def __init__(self, theme: str) -> None:
        with Image.open(ASSETS / "atlas" / f"{theme}.png") as file:
            self.image = file.convert("RGBA")
        self._tiles: dict[AnyTile, Image.Image] = {}
        stripes = (self.tile(Tile.SWATCH).crop((n * 4, 0, n * 4 + 1, 1)) for n in Swatch)
        self.swatch = tuple(map(_average, stripes))
        """The theme's colours, by `Swatch`."""

    def tile(self, tile: AnyTile) -> Image.Image:
        if tile not in self._tiles:
            if isinstance(tile, str):
                with Image.open(ASSETS / "tiles" / f"{tile}.png") as file:
                    self._tiles[tile] = file.convert("RGBA")
            else:
                x, y = top_left(tile)
                self._tiles[tile] = self.image.crop((x, y, x + TILE, y + TILE))
        return self._tiles[tile]

    def floor_colour(self, floor: int) -> Colour:
        return _average(self.tile(floor_tile(floor, (0, 0))))


@cache
def atlas(theme: str) -> Atlas:
    return Atlas(theme)


def _average(image: Image.Image) -> Colour:
    red, green, blue, _ = image.resize((1, 1), Image.Resampling.BOX).tobytes()
    return red, green, blue
