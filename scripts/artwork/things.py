"""Every tile that is not a floor or a wall."""

from collections.abc import Iterator
from functools import reduce
from math import atan2, cos, hypot, pi, sin

from PIL import Image, ImageDraw, ImageOps

from artwork import drawings
from artwork.colour import OUTLINE, Colour, mix, rgb, shade, solid
from artwork.noise import cloud, speck
from artwork.sprites import blank, haloed, inks, sprite
from artwork.themes import Theme
from thinwall.art.theme.sheet import CIRCLE, FRAMES, TILE, Tile, player_tile
from thinwall.geometry.grid import EAST, NORTH, SOUTH, WEST

Tiles = Iterator[tuple[int, Image.Image]]


def doorways(theme: Theme) -> Tiles:
    ink = inks(theme)
    posts_h = [sprite(drawings.POST, ink, (x, 9)) for x in (0, 20)]
    post_top = "\n".join(drawings.SHORT_POST.split()[:4])
    posts_v = [sprite(drawings.SHORT_POST, ink, (7, 1)), sprite(post_top, ink, (7, 20))]
    lintel = sprite(drawings.LINTEL, ink, (1, 5))
    yield Tile.ARCH_H, _stack(*posts_h, lintel)
    yield Tile.ARCH_V, _stack(*posts_v, sprite("\n".join(drawings.SIDE_ARCH.split()), ink, (6, 1)))
    frame = [sprite("\n".join(drawings.TALL_POST.split()), ink, (x, 4)) for x in (0, 20)]
    frame.append(sprite(drawings.TALL_LINTEL, ink, (1, 1)))
    yield Tile.DOOR_H, _stack(sprite(drawings.DOOR_H, ink, (4, 4)), *frame)
    yield Tile.DOOR_V, _stack(posts_v[0], sprite(drawings.DOOR_V, ink, (8, 5)), posts_v[1])
    yield Tile.OPEN_DOOR_H, _stack(sprite(drawings.OPEN_DOOR_H, ink, (4, 10)), *frame)
    yield Tile.OPEN_DOOR_V, _stack(sprite(drawings.OPEN_DOOR_V, ink, (16, 3)), *posts_v)
    yield Tile.TELL_H, sprite(drawings.TELL_H, ink, (7, 8), outline=0)
    yield Tile.TELL_V, sprite(drawings.TELL_V, ink, (9, 7), outline=0)
    yield Tile.BREACH_H, sprite(drawings.RUBBLE[0], ink, (6, 12), outline=120)
    yield Tile.BREACH_V, sprite(drawings.RUBBLE[1], ink, (6, 11), outline=120)
    for tile, stones in (
        (Tile.THRESHOLD_H, [(4, 12, 11, 19), (13, 12, 19, 19)]),
        (Tile.THRESHOLD_V, [(4, 9, 10, 17), (12, 9, 19, 17)]),
    ):
        image = blank()
        for stone in stones:
            ImageDraw.Draw(image).rectangle(stone, solid(ink["c"], 150), solid(OUTLINE, 70))
        yield tile, image


def landmarks(theme: Theme) -> Tiles:
    ink = inks(theme)
    yield Tile.STAIRS, _stairs_down(ink)
    yield Tile.CHEST, haloed(sprite(drawings.CHEST, ink), ink["y"])
    yield Tile.EMPTY_CHEST, sprite(drawings.EMPTY_CHEST, ink, shadow=True)
    yield Tile.FOOTPRINT, sprite(drawings.FOOTPRINT, ink, outline=150)
    yield Tile.TICK, sprite(drawings.TICK, inks(theme, "#58d868"))

    gate = blank()
    for y in range(TILE):
        for x in range(TILE):
            out, angle = hypot(x - 11.5, (y - 12) * 1.08), atan2(y - 12, x - 11.5)
            swirl = sin(2 * angle + out * 0.95)
            if out < 7.6:
                letter = "G" if out < 1.8 or swirl > 0.7 else "g" if swirl > -0.2 else "h"
            else:
                letter = "k" if not 8.4 < out < 10.6 else "G" if cos(8 * angle) > 0.7 else "d"
            if out < 11.4:
                gate.putpixel((x, y), solid(ink[letter]))
    yield Tile.GATE, gate
    yield Tile.START, sprite(drawings.STAIRS_UP, ink, (2, 3))


def _stairs_down(ink: dict[str, Colour]) -> Image.Image:
    """Draw steps that narrow as they go down under an arch, and are lit from below."""
    draw = ImageDraw.Draw(tile := blank())
    draw.rounded_rectangle(
        (1, 1, 22, 22), 8, solid(ink["c"]), solid(OUTLINE), corners=(True, True, False, False)
    )
    draw.arc((2, 2, 21, 19), 180, 360, solid(ink["C"]), 2)
    draw.rounded_rectangle((4, 4, 19, 22), 6, solid(OUTLINE), corners=(True, True, False, False))
    treads = (
        (9, 9, 1, "#fff6c0"),
        (8, 11, 1, "#ffd860"),
        (6, 13, 2, "#f4b440"),
        (5, 16, 2, "#dc9c48"),
    )
    draw.ellipse((8, 6, 15, 12), solid(rgb("#a85c18")))
    for left, top, height, colour in treads:
        draw.rectangle((left, top, 23 - left, top + height - 1), solid(rgb(colour)))
    draw.rectangle((3, 19, 20, 22), solid(mix(ink["C"], rgb("#f4c870"), 0.45)))
    return haloed(tile, ink["y"])


def decorations(theme: Theme) -> Tiles:
    ink = inks(theme)
    for n in (0, 1):
        yield Tile.PEBBLES + n, sprite(drawings.PEBBLES[n], ink, outline=50)
        yield Tile.CRACK + n, _faded(sprite(drawings.CRACKS[n], ink, outline=0), 110)
        yield Tile.GRASS + n, sprite(drawings.GRASS[n], ink, outline=60)
        yield Tile.RUBBLE + n, sprite(drawings.RUBBLE[n], ink, outline=110)
        yield Tile.BONES + n, _faded(sprite(drawings.BONES[n], ink, outline=130), 215)
        yield Tile.COINS + n, sprite(drawings.COINS[n], ink, outline=130)
        yield Tile.MOSS + n, _moss(theme, n)
    for tile, (prop, colour) in ((Tile.GLOW, theme.glow), (Tile.OTHER_GLOW, theme.other_glow)):
        image = sprite(
            drawings.PROPS[prop], inks(theme, colour), outline=50
        )  # only what is of use has a halo
        yield tile, image
        yield tile + 1, ImageOps.mirror(image)


def player(theme: Theme) -> Tiles:
    ink = inks(theme)
    for frame in range(FRAMES):
        bob = frame > 0
        for facing, body, left, legs in (
            (SOUTH, drawings.PLAYER_DOWN, 6, 9),
            (NORTH, drawings.PLAYER_UP, 2, 9),
            (EAST, drawings.PLAYER_RIGHT, 6, 9),
        ):
            image = _stack(
                sprite(drawings.LEGS[frame], ink, (legs, 17), shadow=True),
                sprite(body, ink, (left, 3 - bob)),
            )
            yield player_tile(facing, frame), image
            if facing == EAST:
                yield player_tile(WEST, frame), ImageOps.mirror(image)


def circle(theme: Theme) -> Image.Image:
    """Draw a ring of runes around a seven-pointed star, worn and dull."""
    side = CIRCLE * TILE
    image, middle = blank(side), side / 2 - 0.5
    draw, groove = ImageDraw.Draw(image), solid(shade(rgb(theme.cap), -0.2), 130)

    def around(turns: float, radius: float) -> tuple[float, float]:
        return middle + radius * sin(2 * pi * turns), middle - radius * cos(2 * pi * turns)

    draw.ellipse((2, 2, side - 3, side - 3), solid(OUTLINE, 110), groove, 2)
    draw.ellipse((14, 14, side - 15, side - 15), solid(OUTLINE, 150), groove)
    draw.line([around(3 * n / 7, 45) for n in range(8)], groove)
    for n in range(28):
        x, y = around(n / 28, 51)
        strokes = [(x + speck(n, i, "x") * 6 - 3, y + speck(n, i, "y") * 6 - 3) for i in range(4)]
        draw.line(strokes, groove)
    return image


def swatch(theme: Theme) -> Image.Image:
    image = blank()
    stripes = theme.rock, theme.torch, theme.memory, theme.glow[1], theme.other_glow[1], theme.gate
    for number, colour in enumerate(stripes):
        image.paste(solid(rgb(colour)), (4 * number, 0, 4 * number + 4, TILE))
    return image


def _moss(theme: Theme, variant: int) -> Image.Image:
    image = blank()
    for y in range(TILE):
        for x in range(TILE):
            # Ragged, and out to the tile's sides, so that neighbouring patches run together.
            drift = cloud(x, y, 8, TILE, ("moss", variant)) * 1.3 + speck(x, y, variant) * 0.45
            depth = drift - 0.62 - (hypot(x - 11.5, y - 11.5) / 15) ** 3
            if depth > 0:
                colour = shade(rgb(theme.moss), 0.12 if speck(x, y, "tuft") > 0.85 else -0.15)
                image.putpixel((x, y), solid(colour, 170 if depth > 0.25 else 85))
    return image


def _stack(*layers: Image.Image) -> Image.Image:
    return reduce(Image.alpha_composite, layers)


def _faded(image: Image.Image, alpha: int) -> Image.Image:
    image.putalpha(image.getchannel("A").point(lambda value: value * alpha // 255))
    return image
