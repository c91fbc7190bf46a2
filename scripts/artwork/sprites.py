"""Turning a drawing in letters into a tile."""

from textwrap import dedent

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from artwork.colour import OUTLINE, Colour, rgb, shade, solid
from artwork.themes import Theme
from thinwall.art.theme.sheet import TILE

_FIXED = {
    "k": "#16111a",  # black
    "w": "#8a5a34", "W": "#b47c46", "v": "#5a3822",  # wood
    "i": "#565a6c", "I": "#a4acc0",  # iron
    "y": "#e8a828", "Y": "#fff0a0", "o": "#f06a20",  # gold and fire
    "b": "#b0a690", "B": "#ece4cc",  # bone
    "r": "#b8323a", "R": "#e85a48", "q": "#781f34",  # red
    "s": "#f4c8a0", "S": "#cc9070",  # skin
    "u": "#34548c", "U": "#5480b8",  # blue
}  # fmt: skip


def inks(theme: Theme, accent: str | None = None) -> dict[str, Colour]:
    """Return colours by letter: the fixed inks, c for cap, f face, m moss and g accent.

    Their capitals are lighter, and d, e, n and h are darker.
    """
    colours = {letter: rgb(code) for letter, code in _FIXED.items()}
    own = {"c": theme.cap, "f": theme.face, "m": theme.moss, "g": accent or theme.gate}
    for letter, code in own.items():
        colours[letter] = rgb(code)
        colours[letter.upper()] = shade(rgb(code), 0.6 if letter == "g" else 0.25)
    for letter, darker in zip("cfmg", "denh", strict=True):
        colours[darker] = shade(colours[letter], -0.36)
    return colours


def sprite(
    drawing: str,
    colours: dict[str, Colour],
    at: tuple[int, int] | None = None,
    outline: int = 255,
    shadow: bool = False,
) -> Image.Image:
    """Draw a text drawing on a tile, with its top left `at` a pixel or in the lower middle."""
    rows = dedent(drawing).strip("\n").splitlines()
    width = max(map(len, rows))
    left, top = at or ((TILE - width) // 2, min(20 - len(rows), (TILE - len(rows)) // 2 + 2))
    figure = blank()
    for y, row in enumerate(rows, top):
        for x, letter in enumerate(row, left):
            if letter in colours:
                figure.putpixel((x, y), solid(colours[letter]))
    tile = blank()
    if shadow:
        bottom = top + len(rows)
        ImageDraw.Draw(tile).ellipse(
            (left, bottom - 3, left + width, bottom + 1), solid(OUTLINE, 80)
        )
    tile.paste(solid(OUTLINE, outline), mask=_widened(figure.getchannel("A")))
    return Image.alpha_composite(tile, figure)


def haloed(tile: Image.Image, colour: Colour) -> Image.Image:
    glow = Image.new("RGBA", tile.size, solid(colour))
    glow.putalpha(
        tile.getchannel("A").filter(ImageFilter.GaussianBlur(2)).point(lambda a: a // 40 * 26)
    )
    return Image.alpha_composite(glow, tile)


def blank(side: int = TILE) -> Image.Image:
    return Image.new("RGBA", (side, side))


def _widened(mask: Image.Image) -> Image.Image:
    wide = mask
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        wide = ImageChops.lighter(wide, mask.crop((dx, dy, dx + TILE, dy + TILE)))
    return wide
