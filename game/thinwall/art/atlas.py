"""A theme's picture of tiles."""

from functools import cache

from PIL import Image, ImageColor

from thinwall.art.tiles import TILE, AnyTile, Piece, Tile, floor_tile, top_left
from thinwall.system.resources import ASSETS

Colour = tuple[int, int, int]

_FIRE = 255, 112, 40
_STONE, _FULL = 160, 200  # the grey that is plain stone, and the magenta that is the plain colour


class Atlas:
    def __init__(self, theme: str) -> None:
        self.image = _picture(f"atlas/{theme}")
        self._tiles: dict[AnyTile, Image.Image] = {}
        stripes = (self.tile(Tile.SWATCH).crop((x, 0, x + 1, 1)) for x in range(0, TILE, 4))
        self.swatch = (*map(_average, stripes), _FIRE)
        """The theme's colours, by `Swatch`."""

    def tile(self, tile: AnyTile) -> Image.Image:
        if tile not in self._tiles:
            if isinstance(tile, Piece):
                self._tiles[tile] = self._piece(tile)
            else:
                x, y = top_left(tile)
                self._tiles[tile] = self.image.crop((x, y, x + TILE, y + TILE))
        return self._tiles[tile]

    def _piece(self, piece: Piece) -> Image.Image:
        """Pure greys become the theme's stone, and pure magentas the piece's own colour."""
        x, y = piece.column * TILE, piece.row * TILE
        tile = _picture(piece.file).crop((x, y, x + TILE, y + TILE))
        stone, own = _average(self.tile(Tile.BLOCK)), ImageColor.getrgb(piece.colour or "white")

        def tinted(red: int, green: int, blue: int, alpha: int) -> tuple[int, ...]:
            if red == green == blue:
                return *(min(255, part * red // _STONE) for part in stone), alpha
            if red == blue and not green:
                glint = max(0, red - _FULL) * 3 // 2
                return *(min(255, part * min(red, _FULL) // _FULL + glint) for part in own), alpha
            return red, green, blue, alpha

        pixels = tile.tobytes()
        tile.putdata([tinted(*pixels[at : at + 4]) for at in range(0, len(pixels), 4)])
        return tile

    def floor_colour(self, floor: int) -> Colour:
        return _average(self.tile(floor_tile(floor, (0, 0))))


@cache
def atlas(theme: str) -> Atlas:
    return Atlas(theme)


@cache
def _picture(name: str) -> Image.Image:
    with Image.open(ASSETS / f"{name}.png") as file:
        picture: Image.Image = file.convert("RGBA")
    return picture


def _average(image: Image.Image) -> Colour:
    red, green, blue, _ = image.resize((1, 1), Image.Resampling.BOX).tobytes()
    return red, green, blue
