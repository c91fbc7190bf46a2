"""Wide doorways, made from a theme's own tiles for narrow ones, so that every theme has them."""

from PIL import Image

from thinwall.art.theme.sheet import TILE, Piece, Tile, Widened

# In pixels.
_JAMB, _LINTEL = 5, 6
_KEPT, _REPEATED = 8, 8  # at each end of a tile that is lengthened, and from its middle
_SEAM = 20, 16, 28, 255


def widened(narrow: Image.Image, part: Widened) -> Image.Image:
    """Return one cell's tile of a wide doorway, made from the tile of a narrow one."""
    length, start = part.width * TILE, part.leaf * TILE
    if not part.upright:
        widen = _lengthened if isinstance(part.tile, Piece) else _with_two_leaves
        whole = widen(narrow, length)
        return whole.crop((start, 0, start + TILE, TILE))
    whole = _lengthened(narrow.transpose(Image.Transpose.TRANSPOSE), length)
    if part.tile == Tile.DOOR_V:
        seam = whole.crop((length // 2 - 1, 0, length // 2 + 1, TILE))
        whole.paste(_SEAM, (length // 2 - 1, 0), seam)
    return whole.crop((start, 0, start + TILE, TILE)).transpose(Image.Transpose.TRANSPOSE)


def _lengthened(tile: Image.Image, length: int) -> Image.Image:
    """Lengthen a tile to `length` pixels, by keeping its ends and repeating its middle."""
    whole = Image.new("RGBA", (length, TILE))
    for left in range(_KEPT, length - _KEPT, _REPEATED):
        whole.paste(tile.crop((_KEPT, 0, _KEPT + _REPEATED, TILE)), (left, 0))
    whole.paste(tile.crop((0, 0, _KEPT, TILE)))
    whole.paste(tile.crop((TILE - _KEPT, 0, TILE, TILE)), (length - _KEPT, 0))
    return whole


def _with_two_leaves(tile: Image.Image, length: int) -> Image.Image:
    """Stretch a doorway seen from the front into a mirrored double one, `length` pixels wide."""
    half = Image.new("RGBA", (length // 2, TILE))
    middle = TILE // 2
    top = (tile.crop((middle, 0, middle + 1, TILE)).getbbox() or (0, 0))[1]
    below, span = top + _LINTEL, half.width - _JAMB

    def stretched(right: int, upper: int, lower: int) -> Image.Image:
        piece = tile.crop((_JAMB, upper, right, lower))
        return piece.resize((span, piece.height), Image.Resampling.NEAREST)

    half.paste(tile.crop((0, 0, _JAMB, TILE)))
    half.paste(stretched(middle, 0, below), (_JAMB, 0))
    half.paste(stretched(TILE - _JAMB, min(below, TILE - 1), TILE), (_JAMB, below))
    whole = Image.new("RGBA", (length, TILE))
    whole.paste(half)
    whole.paste(half.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (half.width, 0))
    return whole
