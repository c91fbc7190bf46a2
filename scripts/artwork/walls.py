"""Wall tiles: a light cap along the edges, a dark face below it, and a shadow on the floor.

Roughness repeats with the tile, and a variant's own fades out at the tile's sides, so any two
tiles meet without a seam.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import product
from math import hypot, pi, sin

from PIL import Image

from artwork.colour import CLEAR, OUTLINE, Colour, Pixel, mix, rgb, shade, solid
from artwork.noise import cloud, speck, stones
from artwork.themes import Theme
from thinwall.art.theme.sheet import TILE, Corner
from thinwall.level.rules.slopes import Slope

_MIDDLE_X, _MIDDLE_Y = 11.5, 10.5  # the cap sits a pixel high, to leave room for the face
_HALF_WIDTH = 3
_FACE = 7


Stone = Callable[[int, int], bool]
Depth = Callable[[int, int], float]


def wall(theme: Theme, corner: Corner, variant: int) -> Image.Image:
    stone = partial(_is_stone, theme.masonry, corner, variant)
    return _tile(theme, stone, partial(_depth, corner), variant)


def sloping_wall(theme: Theme, corner: Corner, slope: Slope, variant: int) -> Image.Image:
    def depth(x: int, y: int) -> float:
        beyond = 1.15 * _past(slope, x, y)
        return 0 if corner[3 - slope.cut if beyond > 0 else slope.cut] else abs(beyond)

    def stone(x: int, y: int) -> bool:
        away = abs(_past(slope, x, y)) + _roughness(theme.masonry, variant, x, y)
        return away < _HALF_WIDTH or depth(x, y) > 0

    return _tile(theme, stone, depth, variant)


def skirt(theme: Theme, slope: Slope) -> Image.Image:
    """Draw the face of a slope, where it hangs down into the next tile."""
    image = Image.new("RGBA", (TILE, TILE))
    for x, y in product(range(TILE), range(_FACE + 3)):
        above = (
            up for up in range(y + 1, _FACE + 4) if _past(slope, x, TILE + y - up) > -_HALF_WIDTH
        )
        if (down := next(above, 0)) and _past(slope, x, TILE + y) < 0:
            shadow = solid(OUTLINE, (150, 84, 36)[max(0, down - _FACE - 1)])
            image.putpixel((x, y), solid(_face(theme, x, down, 0)) if down <= _FACE else shadow)
    return image


@cache
def _past(slope: Slope, x: int, y: int) -> float:
    """Return a pixel's distance from a slope's middle line, negative in the cut quarter."""
    place = complex(
        (x - _MIDDLE_X) * (1 if slope.cut & 1 else -1),
        (y - _MIDDLE_Y) * (1 if slope.cut & 2 else -1),
    )
    nearest = min(_middle_line(slope), key=lambda point: abs(point - place))
    inside = (place - nearest).real + (place - nearest).imag > 0
    return abs(nearest - place) * (-1 if inside else 1)


@cache
def _middle_line(slope: Slope) -> list[complex]:
    """Return points along a slope's middle line, measured across and down the cut quarter."""
    first, last = complex(TILE / 2, 0), complex(0, TILE / 2 + (1 if slope.cut & 2 else -1))
    second = first + (-4 + 4j if slope.runs_across else -6)
    third = last + (4 - 4j if slope.runs_down else -6j)
    curve = (
        (1 - t) ** 3 * first + 3 * (1 - t) * t * ((1 - t) * second + t * third) + t**3 * last
        for t in (n / 40 for n in range(41))
    )
    return [
        *curve,
        *(end + way * n / 2 for end, way in ((first, 1), (last, 1j)) for n in range(30)),
    ]


def _tile(theme: Theme, stone: Stone, depth: Depth, variant: int) -> Image.Image:
    image = Image.new("RGBA", (TILE, TILE))
    places = product(range(TILE), repeat=2)
    image.putdata([_pixel(theme, stone, depth(x, y), variant, x, y) for y, x in places])
    return image


def block(theme: Theme, with_face: bool) -> Image.Image:
    """Draw a wall that fills a whole tile, for the thick form of a Tiled map."""
    image = Image.new("RGBA", (TILE, TILE))
    for y in range(TILE):
        for x in range(TILE):
            down = y - (TILE - _FACE) + 1 if with_face else 0
            colour = _face(theme, x, down, 0) if down > 0 else shade(_cap(theme, x, y, 0), -0.15)
            image.putpixel((x, y), solid(colour))
    return image


def _pixel(theme: Theme, is_stone: Stone, depth: float, variant: int, x: int, y: int) -> Pixel:
    def stone(dx: int, dy: int) -> bool:
        return is_stone(x + dx, y + dy)

    if stone(0, 0):
        depth += _roughness(theme.masonry, variant, y, x) * 1.1 * (depth > 0)
        if depth > _HALF_WIDTH - 0.4:
            return solid(_rock(theme, x, y, depth))
        colour = _cap(theme, x, y, variant)
        if not stone(0, -1) or not stone(-1, 0):
            return solid(shade(colour, 0.2))
        return solid(shade(colour, -0.16) if not stone(0, 1) or not stone(1, 0) else colour)
    down = next((up for up in range(1, _FACE + 4) if stone(0, -up)), None)
    if down and down <= _FACE:
        return solid(_face(theme, x, down, variant))
    if down:
        return solid(OUTLINE, (150, 84, 36)[down - _FACE - 1] if y < TILE - 1 else 50)
    for away, alpha in ((1, 190), (2, 72), (3, 32)):
        if stone(away, 0) or stone(-away, 0) or stone(0, away):
            return solid(OUTLINE, alpha)
        if stone(away, -_FACE) or stone(-away, -_FACE):
            return solid(OUTLINE, alpha // 2)
    return CLEAR


@cache
def _is_stone(masonry: bool, corner: Corner, variant: int, x: int, y: int) -> bool:
    dx, dy = x - _MIDDLE_X, y - _MIDDLE_Y
    if not corner[(dy > 0) * 2 + (dx > 0)]:
        return True
    # A lone wall that ends above an opening stops short, or its face would all but close it.
    trim = 4 if corner.north and not (corner.east or corner.south or corner.west) else 0
    length = (lambda a, b: max(abs(a), abs(b))) if masonry else hypot
    upright, level = 99.0, 99.0
    if corner.north or corner.south:
        beyond = 0 if corner.north and corner.south else dy + trim if corner.north else -dy
        upright = length(dx, max(0, beyond))
    if corner.east or corner.west:
        beyond = 0 if corner.east and corner.west else dx if corner.west else -dx
        level = length(dy, max(0, beyond))
    distance = min(upright, level)
    inside_bend = (corner.east if dx > 0 else corner.west) and (
        corner.south if dy > 0 else corner.north
    )
    if inside_bend and not masonry:
        distance -= max(0, 7 - abs(upright - level)) ** 2 / 28  # a rounded fillet
    return distance + _roughness(masonry, variant, x, y) < _HALF_WIDTH


def _roughness(masonry: bool, variant: int, x: int, y: int) -> float:
    if masonry:
        return 0
    own = sin(pi * (x % TILE + 0.5) / TILE) * sin(pi * (y % TILE + 0.5) / TILE) * (0 <= y < TILE)
    shared, varied = cloud(x, y, 4, TILE, "edge"), cloud(x, y, 4, TILE, variant)
    bulge = (cloud(x, y, 8, TILE, (variant, "bulge")) - 0.55) * own
    return ((shared - 0.5) * (1 - own) + (varied - 0.5) * own) * 2.6 + bulge * 4


def _depth(corner: Corner, x: int, y: int) -> float:
    """Return how far a pixel is from the nearest floor cell."""
    dx, dy = x - _MIDDLE_X, y - _MIDDLE_Y
    quarters = zip(corner[:4], ((-1, -1), (1, -1), (-1, 1), (1, 1)), strict=True)
    return min(hypot(max(0, -dx * i), max(0, -dy * j)) for floor, (i, j) in quarters if floor)


def _cap(theme: Theme, x: int, y: int, variant: int) -> Colour:
    cap = rgb(theme.cap)
    if theme.masonry:
        if x % 8 == 7 or y % 8 == 6:
            return shade(cap, -0.26)
        return shade(cap, speck((x + 1) // 8 % 3, (y + 2) // 8 % 3, variant) * 0.16 - 0.12)
    tone, edge, _ = stones(x, y, 6, TILE, variant)
    return shade(cap, -0.24 if edge < 0.6 else round(tone * 2) * 0.07 - 0.11)


def _face(theme: Theme, x: int, down: int, variant: int) -> Colour:
    if theme.masonry:
        joint = down == 4 or (x + 4 * (down > 4)) % 8 == 3
        relief = -0.3 if joint else speck((x + 4 * (down > 4) + 4) // 8, down > 4, variant) * 0.1
    else:
        column = speck((x + (down > 3 + x % 3)) // 2, 0, variant)
        relief = -0.32 if column < 0.25 else 0.1 if column > 0.72 else 0
    return shade(shade(rgb(theme.face), relief), -0.4 if down == 1 else -0.055 * (down - 2))


def _rock(theme: Theme, x: int, y: int, depth: float) -> Colour:
    """Return the colour of a pixel of the boulders behind a wall's cap, fading to solid rock."""
    tone, edge, down = stones(x, y, 8, TILE, "rock")
    lit = 0.12 if edge < 1 or depth < _HALF_WIDTH + 0.7 else 0.36 + tone * 0.16 - down * 0.3
    fade = round(min(1, (11 - depth) / 6) * 4) / 4
    return mix(rgb(theme.rock), mix(rgb(theme.face), rgb(theme.cap), 0.3), lit * max(0, fade))
