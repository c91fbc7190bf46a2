"""A theme's picture of tiles."""

import sys
from array import array
from base64 import b64decode
from functools import cache, lru_cache
from io import BytesIO
from itertools import count
from typing import Any

from PIL import Image, ImageColor, ImageDraw

from thinwall.art.fonts import font
from thinwall.art.theme.sheet import (
    COLUMNS,
    FIRST_SLOPE_ROW,
    ROWS,
    TILE,
    AnyTile,
    Piece,
    Signed,
    Sliver,
    Tile,
    Widened,
    along_floor,
    floor_tile,
    top_left,
)
from thinwall.art.theme.widening import widened
from thinwall.common.errors import ThinwallError
from thinwall.geometry.grid import Box
from thinwall.system.resources import ASSETS

Colour = tuple[int, int, int]

_FIRE, _DAY = (255, 112, 40), (255, 250, 225)
_PLATE = "#14101c"
_SLIVER = 9  # pixels along each side. The wall covers the rest, however it curves.
_STONE, _FULL = 160, 200  # the grey that is plain stone, and the magenta that is the plain colour
_SERIALS = count()


class Atlas:
    size = TILE
    """The most pixels a side at which its tiles are worth drawing."""
    has_decor = True
    """Whether moss, carpets and litter suit its floors."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.serial = next(_SERIALS)
        self.has_slopes = image.height >= ROWS * TILE
        self._tiles: dict[AnyTile, Image.Image] = {}
        self._resized: dict[int, Resized] = {}
        self._stone = average_colour(self.tile(Tile.BLOCK))
        stripes = (self.tile(Tile.SWATCH).crop((x, 0, x + 1, 1)) for x in range(0, TILE, 4))
        self.swatch = (*map(average_colour, stripes), _FIRE, _DAY)
        """The theme's colours, by `Swatch`."""

    def at_size(self, size: int) -> "Resized":
        """Return the cached set of this atlas's tiles at `size` pixels a side."""
        return self._resized.setdefault(size, Resized(self, size))

    def tile(self, tile: AnyTile) -> Image.Image:
        if tile not in self._tiles:
            if isinstance(tile, Piece):
                self._tiles[tile] = self._load_tinted_piece(tile)
            elif isinstance(tile, Sliver):
                self._tiles[tile] = self._cut_floor_corner(tile)
            elif isinstance(tile, Widened):
                self._tiles[tile] = widened(self.tile(tile.tile), tile)
            elif isinstance(tile, Signed):
                self._tiles[tile] = self._tile_with_letter_plate(tile)
            else:
                x, y = top_left(tile)
                self._tiles[tile] = self.image.crop((x, y, x + TILE, y + TILE))
        return self._tiles[tile]

    def tile_at(self, tile: AnyTile, size: int) -> Image.Image:
        """Return a tile at so many pixels a side. Pixel art stays sharp when it is enlarged."""
        image = self.tile(tile)
        how = Image.Resampling.BOX if size < image.width else Image.Resampling.NEAREST
        return image if size == image.width else image.resize((size, size), how)

    def _tile_with_letter_plate(self, signed: Signed) -> Image.Image:
        tile = self.tile(signed.tile).copy()
        letters = font("Galmuri9.ttf", 10)
        draw = ImageDraw.Draw(tile)
        left = TILE - round(letters.getlength(signed.sign)) - 3
        draw.fontmode = "1"
        draw.rectangle((left, TILE - 13, TILE - 1, TILE - 1), _PLATE, signed.colour)
        draw.text((left + 2, TILE - 2), signed.sign, "white", letters, "ls")
        return tile

    def _cut_floor_corner(self, sliver: Sliver) -> Image.Image:
        """Return a floor tile that is transparent but for a triangle in one corner."""
        tile = self.tile(sliver.floor).copy()
        side = _SLIVER * tile.width // TILE
        x, y = (0 if sliver.cut >> axis & 1 else tile.width - 1 for axis in (0, 1))
        mask = Image.new("L", tile.size)
        ImageDraw.Draw(mask).polygon([(x, y), (abs(x - side), y), (x, abs(y - side))], 255)
        tile.putalpha(mask)
        return tile

    def _load_tinted_piece(self, piece: Piece) -> Image.Image:
        x, y = piece.column * TILE, piece.row * TILE
        pixels = array("I", picture(piece.file).crop((x, y, x + TILE, y + TILE)).tobytes())
        own = ImageColor.getrgb(piece.colour or "white")[:3]
        colours = {pixel: _tinted(pixel, self._stone, own) for pixel in set(pixels)}
        return Image.frombytes("RGBA", (TILE, TILE), b"".join(map(colours.__getitem__, pixels)))

    def floor_colour(self, floor: int) -> Colour:
        return average_colour(self.tile(floor_tile(floor, (0, 0))))


class Resized(dict[AnyTile, Any]):
    """An atlas's tiles at so many pixels a side, as the cores of Pillow's images."""

    def __init__(self, atlas: Atlas, size: int) -> None:
        self._atlas, self._size = atlas, size
        self._strips: dict[tuple[int, int], Any] = {}

    def __missing__(self, tile: AnyTile) -> Any:
        self[tile] = self._atlas.tile_at(tile, self._size).im
        return self[tile]

    def strip(self, first: int, length: int) -> Any:
        """Return an image of `length` floor tiles in a row, starting with the tile `first`."""
        if (first, length) not in self._strips:
            size = self._size
            strip = self._strips[first, length] = Image.new("RGB", (length * size, size)).im
            for place in range(length):
                strip.paste(self[along_floor(first, place)], Box.at((place, 0)).times(size))
        return self._strips[first, length]


@cache
def atlas(theme: str) -> Atlas:
    return Atlas(picture(f"atlas/{theme}"))


@lru_cache(maxsize=8)
def own_atlas(tiles: str) -> Atlas:
    """Load a user's atlas from a PNG file given as a data URL."""
    try:
        return Atlas(read_sheet(b64decode(tiles.partition(",")[2])))
    except ValueError:
        raise ThinwallError("A theme is a PNG picture, and this is not one.") from None


def read_sheet(data: bytes) -> Image.Image:
    """Decode a theme's PNG file to RGBA. Raise if it is damaged or of the wrong size or mode."""
    try:
        with Image.open(BytesIO(data), formats=["PNG"]) as file:
            if file.mode.startswith("I"):  # Pillow would turn it white
                raise ThinwallError(
                    "This theme is 16-bit grey with no alpha channel. Save it as an RGBA PNG."
                )
            if file.size in ((COLUMNS * TILE, rows * TILE) for rows in (ROWS, FIRST_SLOPE_ROW)):
                sheet: Image.Image = file.convert("RGBA")
                return sheet
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise ThinwallError(
            "A theme is a PNG picture, and this is not one, or is damaged."
        ) from None
    raise ThinwallError(
        f"A theme is {COLUMNS * TILE}x{ROWS * TILE} pixels, not {file.width}x{file.height}. "
        "`thinwall theme caverns -o mine.png` writes one to repaint."
    )


@cache
def picture(name: str) -> Image.Image:
    """Load a PNG from the assets by name, as RGBA."""
    with Image.open(ASSETS / f"{name}.png") as file:
        image: Image.Image = file.convert("RGBA")
    return image


@lru_cache(maxsize=4096)
def _tinted(pixel: int, stone: Colour, own: Colour) -> bytes:
    """Recolour an RGBA pixel: a pure grey to a shade of `stone`, a pure magenta to one of `own`."""
    red, green, blue, alpha = unchanged = pixel.to_bytes(4, sys.byteorder)
    if red == green == blue:
        return bytes([*(min(255, part * red // _STONE) for part in stone), alpha])
    if red == blue and not green:
        glint = max(0, red - _FULL) * 3 // 2
        return bytes([*(min(255, part * min(red, _FULL) // _FULL + glint) for part in own), alpha])
    return unchanged


def average_colour(image: Image.Image) -> Colour:
    red, green, blue, _ = image.resize((1, 1), Image.Resampling.BOX).tobytes()
    return red, green, blue
