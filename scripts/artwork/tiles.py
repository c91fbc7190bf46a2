"""The tiles in assets/tiles, which all themes share. art/theme/atlas.py tints them."""

from collections.abc import Iterator
from itertools import product
from math import hypot

from PIL import Image, ImageDraw, ImageOps

from artwork import drawings, furniture
from artwork.chambers import chamber_tiles
from artwork.colour import OUTLINE, solid
from artwork.noise import cloud, speck
from artwork.prizes import prize_tiles
from artwork.sprites import blank, haloed, inks, sprite
from artwork.stakes import stake_tiles
from artwork.themes import THEMES
from artwork.wayside import wayside_tiles
from thinwall.art.theme.sheet import TILE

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
        yield (
            name,
            sprite("\n".join(rows), _INK, (12 - len(rows[0]) // 2, 21 - len(rows)), shadow=True),
        )
    yield from chamber_tiles(_INK)
    yield from prize_tiles(_INK)
    yield from stake_tiles(_INK)
    yield from wayside_tiles(_INK)
    yield "marker", sprite(drawings.MARKER, _INK, shadow=True)
    yield "lever", (lever := sprite(furniture.LEVER, _INK, shadow=True))
    yield "pulled_lever", ImageOps.mirror(lever)
    yield "cog", sprite(furniture.COG, _INK, (8, 9))
    yield "pedestal", (pedestal := sprite(furniture.PEDESTAL, _INK, (4, 14), shadow=True))
    heart = haloed(sprite(furniture.HEART, _INK, (6, 3)), _INK["R"])
    yield "relic", Image.alpha_composite(pedestal, heart)
    for name, drawing in furniture.FINDS.items():
        yield name, sprite(drawing, _INK)
    yield "way_on", sprite("\n".join(furniture.WAY_ON.split()), _INK, (8, 7))
    yield "secret_way", sprite("\n".join(furniture.SECRET_WAY.split()), _INK, (8, 7))
    yield "sunbeam", _sunbeam()
    yield "rubble_h", _rubble(upright=False)
    yield "rubble_v", _rubble(upright=True)
    for number, rune in enumerate(furniture.RUNES):
        yield f"rune_{number}", _rune(rune)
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


def _rune(drawing: str) -> Image.Image:
    tile = blank()
    ImageDraw.Draw(tile).ellipse((6, 6, 17, 18), solid(OUTLINE), solid(_INK["g"]))
    return Image.alpha_composite(tile, sprite("\n".join(drawing.split()), _INK, (10, 10), 0))


def _sunbeam() -> Image.Image:
    """Draw a shaft of daylight, 5 cells by 7. It falls on the fourth cell of the sixth row."""
    image, foot = Image.new("RGBA", (5 * TILE, 7 * TILE)), (3.5 * TILE, 5.6 * TILE)
    for x, y in product(range(image.width), range(image.height)):
        rise = foot[1] - y
        aside = x - foot[0] + 0.42 * rise
        pool = 1 - hypot((x - foot[0]) / 34, rise / 22)
        shaft = (1 - abs(aside) / (32 - rise / 9)) * min(
            1, 1.6 * (1 - rise / foot[1]), 1 + rise / 14
        )
        rays = min(1, 2.5 * shaft) * (0.35 + cloud(round(aside) + 64, 0, 4, 256, "rays"))
        light = max(0, rays) * (rise < foot[1] and rise > -14) * 0.8 + (pool > 0) * min(
            0.7, 4 * pool
        )
        mote = light > 0.3 and speck(x, y, "mote") > 0.994
        image.putpixel((x, y), (255, 250, 214, 200 if mote else round(light * 4) * 13))
    return image


def _ledge() -> Image.Image:
    """Draw a ledge that leads down the page: a lip, a cliff in shadow, and an arrow over both."""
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


# Each stone's place along the wall and across it, and its width and height.
_STONES = (
    (1, 10, 5, 4), (6, 15, 3, 2), (8, 8, 3, 2), (12, 13, 2, 2), (15, 7, 2, 1),
    (16, 16, 3, 2), (18, 10, 5, 4), (11, 18, 1, 1), (4, 6, 1, 1),
)  # fmt: skip


def _rubble(upright: bool) -> Image.Image:
    """Draw what is left of a wall. Its greys become each theme's stone."""
    draw = ImageDraw.Draw(tile := blank())
    for along, across, width, height in _STONES:
        left, top = (across - 1, along) if upright else (along, across)
        right, bottom = left + width - 1, top + height - 1
        draw.rounded_rectangle((left - 1, top, right + 1, bottom + 1), 1, (*OUTLINE, 170))
        draw.rectangle((left, top, right, bottom), (135, 135, 135, 255))
        draw.rectangle((left, top, right - (width > 2), top + height // 3), (190, 190, 190, 255))
    return tile
