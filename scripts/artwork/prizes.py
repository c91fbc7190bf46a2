"""Tools, gems and the relic's light."""

from collections.abc import Iterator

from PIL import Image, ImageDraw

from artwork import furniture
from artwork.colour import OUTLINE, Colour, solid
from artwork.sprites import blank, haloed, sprite

_GREEN = {"E": (190, 255, 230), "j": (70, 225, 170), "J": (24, 150, 120)}
_GEM = "..EEEjj.. .EEjjjjJ. EEjjEjjJJ JjjjjjjJJ .JjjjjJJ. ..JjjJJ.. ...JJJ... ....J...."
_PICK = """
    ....IIIIIi.... ..IIIiWwiiii.. .Iii..Ww..iii. Ii....Ww....ii i.....Ww.....i ......Ww......
    ......Ww...... ......Ww...... ......Ww...... ......Ww...... ......Ww...... ......wv......
"""
_PLANK = """
    ...........WWw. .........WWWWww .......WWWWiwwv .....WWWWwwwvv. ...WWWWwwwvv...
    .WWWWwwwvv..... WWiwwwvv....... wwwwvv......... .wvv...........
"""
_PURSE = """
    ..WW.WWw.. ...WWww... ...yYyy... ..WWWwww.. .WWWwwwwv. WWWwyYwwwv WWwyywwwwv
    WWwwyywwvv .Wwwwwwvv. ..vvvvvv..
"""
_SPARK = "..Y.. ..Y.. YYBYY ..Y.. ..Y.."


def prize_tiles(ink: dict[str, Colour]) -> Iterator[tuple[str, Image.Image]]:
    def drawn(drawing: str, at: tuple[int, int] | None = None, outline: int = 255) -> Image.Image:
        return sprite("\n".join(drawing.split()), ink | _GREEN, at, outline)

    for name, drawing in ("pick", _PICK), ("plank", _PLANK), ("purse", _PURSE):
        yield name, haloed(drawn(drawing), ink["Y"])
    yield "gem", haloed(drawn(_GEM), _GREEN["j"])
    high = haloed(drawn(_GEM, (8, 3)), _GREEN["j"])
    yield "walled_gem", Image.alpha_composite(high, _low_wall(ink))
    yield (
        "stranded_gem",
        Image.alpha_composite(_rock(ink), haloed(drawn(_GEM, (8, 6)), _GREEN["j"])),
    )
    yield "heart", haloed(haloed(sprite(furniture.HEART, ink, (6, 6)), ink["Y"]), ink["R"])
    yield "spark", haloed(drawn(_SPARK, (10, 10), outline=0), ink["o"])


def _low_wall(ink: dict[str, Colour]) -> Image.Image:
    """Draw a tile with bricks in front, and bars above them."""
    draw = ImageDraw.Draw(tile := blank())
    draw.rectangle((1, 12, 22, 22), solid(ink["e"]), solid(OUTLINE))
    for row, top in enumerate((13, 16, 19)):
        for left in range(2 - 3 * (row % 2), 22, 6):
            brick = max(2, left), top, min(21, left + 4), top + 1 + (row == 2)
            draw.rectangle(brick, solid(ink["c" if row else "C"]))
    for x in 2, 6, 17, 21:
        draw.line((x, 2, x, 11), solid(ink["I"]))
    draw.rectangle((1, 0, 22, 2), solid(ink["c"]), solid(OUTLINE))
    return tile


def _rock(ink: dict[str, Colour]) -> Image.Image:
    draw = ImageDraw.Draw(tile := blank())
    draw.ellipse((3, 11, 21, 21), solid(ink["f"]), solid(OUTLINE))
    draw.ellipse((4, 10, 20, 17), solid(ink["c"]))
    return tile
