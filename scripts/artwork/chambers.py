"""The tiles of a chamber. Greys become the theme's stone, and magentas the colour of its lock."""

from collections.abc import Iterator

from PIL import Image, ImageDraw, ImageOps

from artwork.colour import OUTLINE, Colour, solid
from artwork.noise import speck
from artwork.sprites import blank, haloed, sprite

Inks = dict[str, Colour]

_OWN, _SUN = (255, 0, 255), (255, 236, 150)
_ARROW = "...RR... ..RRRR.. .RRRRRR. RRRRRRRR ..RRRR.. ..RRRR.. ..rrrr.."
_SEAL = "..hhhhh.. .hgggggh. hgGGGGGgh hgGkkkGgh hgGkkkGgh hgGkkkGgh hgGGGGGgh .hgggggh. ..hhhhh.."


def chamber_tiles(ink: Inks) -> Iterator[tuple[str, Image.Image]]:
    yield "push_block", _block(ink)
    yield "sunk_block", _sunk(ink)
    yield "plate", _plate(ink, pressed=False)
    yield "pressed_plate", _plate(ink, pressed=True)
    yield "falling_mirror", (mirror := _mirror(ink))
    yield "rising_mirror", ImageOps.mirror(mirror)
    yield "round_stone", _round_stone(ink)
    yield "wheeled_falling_mirror", (wheeled := _wheeled_mirror(ink))
    yield "wheeled_rising_mirror", ImageOps.mirror(wheeled)
    yield "sun_lamp", _lamp(ink)
    yield "sun_eye", _eye(ink, lit=False)
    yield "lit_eye", _eye(ink, lit=True)
    yield "square", _corner_of_squares()
    yield "seal", sprite("\n".join(_SEAL.split()), ink, (8, 9))
    for way, turn in zip("nwse", (0, 90, 180, 270), strict=True):
        yield f"beam_{way}", _beam().rotate(turn)
        yield f"arrow_{way}", sprite("\n".join(_ARROW.split()), ink, (8, 5)).rotate(turn)


def _block(ink: Inks) -> Image.Image:
    """Draw a block's tile. Its top has the square of a plate cut in it."""
    draw = ImageDraw.Draw(tile := blank())
    draw.rectangle((2, 1, 21, 21), solid(ink["f"]), solid(OUTLINE))
    draw.rectangle((3, 2, 20, 15), solid(ink["C"]))
    draw.line((3, 16, 20, 16), solid(ink["F"]))
    draw.line((3, 20, 20, 20), solid(ink["e"]))
    draw.line([(20, 2), (20, 15), (3, 15)], solid(ink["c"]))
    for x, y in ((x, y) for x in range(4, 20) for y in range(3, 15) if speck(x, y, "chip") > 0.93):
        draw.point((x, y), solid(ink["c"]))
    draw.rectangle((8, 5, 15, 12), solid(ink["c"]), solid(ink["f"]))
    draw.line([(9, 6), (14, 6)], solid(ink["d"]))
    return tile


def _sunk(ink: Inks) -> Image.Image:
    draw = ImageDraw.Draw(tile := blank())
    draw.rounded_rectangle((0, 0, 23, 23), 2, solid(ink["F"]), solid(ink["e"]))
    draw.rectangle((7, 8, 16, 16), outline=solid(ink["f"]))
    return tile


def _plate(ink: Inks, pressed: bool) -> Image.Image:
    """Draw a plate's tile. A pressed one glows round whatever stands on it."""
    draw = ImageDraw.Draw(tile := blank())
    if pressed:
        draw.rounded_rectangle((0, 0, 23, 23), 3, solid(ink["G"]))
        return tile
    draw.rounded_rectangle((2, 3, 21, 21), 3, solid(ink["h"]), solid(OUTLINE))
    draw.rounded_rectangle((3, 4, 20, 19), 2, solid(ink["g"]))
    draw.rectangle((5, 6, 18, 17), solid(ink["e"]))
    draw.rectangle((8, 8, 15, 15), outline=solid(ink["G"]))
    return haloed(tile, _OWN)


def _mirror(ink: Inks) -> Image.Image:
    draw = ImageDraw.Draw(tile := blank())
    draw.rectangle((2, 2, 21, 21), solid(ink["f"]), solid(OUTLINE))
    draw.rectangle((3, 3, 20, 18), solid(ink["d"]))
    return _with_glass(tile, ink)


def _wheeled_mirror(ink: Inks) -> Image.Image:
    """Draw a mirror on a round base, so that it is seen to roll as a round stone does."""
    draw = ImageDraw.Draw(tile := blank())
    draw.ellipse((1, 1, 22, 22), solid(ink["w"]), solid(OUTLINE))
    draw.ellipse((4, 4, 19, 19), solid(ink["d"]), solid(ink["W"]))
    for wheel in (15, 1, 22, 8), (1, 15, 8, 22):
        draw.ellipse(wheel, solid(ink["I"]), solid(OUTLINE))
    return _with_glass(tile, ink)


def _round_stone(ink: Inks) -> Image.Image:
    draw = ImageDraw.Draw(tile := blank())
    draw.ellipse((4, 17, 21, 23), solid(OUTLINE, 90))
    draw.ellipse((2, 1, 21, 20), solid(ink["f"]), solid(OUTLINE))
    draw.ellipse((3, 2, 19, 17), solid(ink["c"]))
    draw.ellipse((5, 3, 15, 12), solid(ink["C"]))
    draw.arc((3, 4, 20, 14), 10, 170, solid(ink["f"]))
    return tile


def _with_glass(tile: Image.Image, ink: Inks) -> Image.Image:
    draw = ImageDraw.Draw(tile)
    draw.line((4, 3, 19, 19), solid(OUTLINE), 7)
    draw.line((4, 3, 19, 19), (110, 190, 240, 255), 4)
    draw.line((5, 4, 18, 18), (240, 252, 255, 255), 1)
    for corner in (2, 1, 6, 5), (17, 17, 21, 21):
        draw.ellipse(corner, solid(ink["y"]), solid(OUTLINE))
    return tile


def _stand(ink: Inks) -> Image.Image:
    draw = ImageDraw.Draw(tile := blank())
    draw.polygon([(8, 14), (15, 14), (18, 21), (5, 21)], solid(ink["F"]), solid(OUTLINE))
    return tile


def _lamp(ink: Inks) -> Image.Image:
    draw = ImageDraw.Draw(tile := _stand(ink))
    draw.regular_polygon((12, 11, 9), 8, fill=solid(ink["y"]), outline=solid(OUTLINE))
    draw.ellipse((7, 6, 16, 15), solid(ink["Y"]))
    draw.ellipse((9, 8, 14, 13), (255, 255, 246, 255))
    return haloed(tile, _SUN)


def _eye(ink: Inks, lit: bool) -> Image.Image:
    draw = ImageDraw.Draw(tile := _stand(ink))
    draw.ellipse((2, 4, 21, 17), solid(ink["G" if lit else "g"]), solid(OUTLINE))
    draw.ellipse((5, 6, 18, 15), solid(ink["Y" if lit else "e"]))
    draw.ellipse((9, 8, 14, 13), (255, 255, 246, 255) if lit else solid(ink["G"]))
    if not lit:
        draw.rectangle((11, 10, 12, 11), solid(OUTLINE))
    return haloed(tile, _SUN if lit else _OWN)


def _corner_of_squares() -> Image.Image:
    draw = ImageDraw.Draw(tile := blank())
    draw.line((6, 12, 17, 12), solid(OUTLINE, 70))
    draw.line((12, 6, 12, 17), solid(OUTLINE, 70))
    return tile


def _beam() -> Image.Image:
    """Draw a beam of light from the middle of a tile to its top."""
    draw = ImageDraw.Draw(tile := blank())
    draw.rectangle((9, 0, 14, 11), solid(_SUN, 70))
    draw.rectangle((10, 0, 13, 11), solid(_SUN, 150))
    draw.rectangle((11, 0, 12, 12), (255, 255, 240, 255))
    return tile
