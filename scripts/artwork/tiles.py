"""The tiles in assets/tiles, which all themes share. art/atlas.py tints them."""

from collections.abc import Iterator

from PIL import Image, ImageDraw, ImageOps

from artwork import drawings, furniture
from artwork.colour import OUTLINE, solid
from artwork.sprites import blank, haloed, inks, sprite
from artwork.themes import THEMES

_GREYS = {"C": 222, "c": 186, "d": 128, "F": 140, "f": 108, "e": 74}
_MAGENTAS = {"G": 255, "g": 200, "h": 130}
_INK = (
    inks(THEMES["caverns"])
    | {letter: (value, value, value) for letter, value in _GREYS.items()}
    | {letter: (value, 0, value) for letter, value in _MAGENTAS.items()}
)


def shared_tiles() -> Iterator[tuple[str, Image.Image]]:
    for name, drawing in furniture.SOLID.items():
        rows = drawing.split()
        yield name, sprite(drawing, _INK, (12 - len(rows[0]) // 2, 21 - len(rows)), shadow=True)
    yield "marker", sprite(drawings.MARKER, _INK, shadow=True)
    yield "lever", (lever := sprite(furniture.LEVER, _INK, shadow=True))
    yield "pulled_lever", ImageOps.mirror(lever)
    yield "cog", sprite(furniture.COG, _INK, (8, 9))
    for name, emblem in furniture.EMBLEMS.items():
        key = map(str.__add__, emblem.split(), furniture.KEY_SHAFT.split())
        yield f"key_{name}", haloed(sprite("\n".join(key), _INK, (5, 8)), (255, 0, 255))
        padlock = [*furniture.SHACKLE.split(), *emblem.split()]
        yield f"padlock_{name}", sprite("\n".join(padlock), _INK, (8, 8))
    yield "portcullis_h", sprite(furniture.PORTCULLIS_H, _INK, (4, 8), outline=150)
    yield "portcullis_v", sprite(furniture.PORTCULLIS_V, _INK, (10, 6), outline=200)
    yield (
        "raised_h",
        sprite("\n".join(furniture.PORTCULLIS_H.split()[-3:]), _INK, (4, 8), outline=90),
    )
    yield (
        "raised_v",
        sprite("\n".join(furniture.PORTCULLIS_V.split()[-3:]), _INK, (10, 6), outline=90),
    )
    for way, turn in zip("senw", (0, 90, 180, 270), strict=True):
        yield f"drop_{way}", _ledge().rotate(turn)


def _ledge() -> Image.Image:
    """Seen from above, leading down the page: a lip, a cliff in shadow, and an arrow over both."""
    tile = blank()
    draw = ImageDraw.Draw(tile)
    for y, alpha in enumerate((150, 100, 50), 20):
        draw.line((3, y, 20, y), solid(OUTLINE, alpha))
    for x in range(2, 22):
        lip = 10 + (x * 7 % 5 > 2)
        draw.line((x, lip, x, 19), solid(_INK["e" if x % 3 else "f"]))
        draw.line((x, 17 + x % 2, x, 19), solid(OUTLINE))
        draw.line((x, lip - 3, x, lip), solid(_INK["c"]))
        draw.point((x, lip), solid(_INK["C"]))
    arrow = "..YY..\n..YY..\n..YY..\n..YY..\nYYYYYy\n.YYYy.\n..Yy.."
    return Image.alpha_composite(tile, sprite(arrow, _INK, (9, 8)))
