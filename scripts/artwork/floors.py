"""Floors: quiet patterns in a ramp of four colours. Each gives a step of the ramp, 0 to 3."""

from collections.abc import Callable

from PIL import Image

from artwork.colour import rgb, shade, solid
from artwork.noise import cloud, speck, stones
from thinwall.art.theme.sheet import FLOOR_PATCH, TILE

_PERIOD = FLOOR_PATCH * TILE


def floor_patch(pattern: str, colour: str) -> Image.Image:
    ramp = [solid(shade(rgb(colour), by)) for by in (-0.3, -0.14, -0.04, 0.04)]
    image = Image.new("RGBA", (_PERIOD, _PERIOD))
    step = _PATTERNS[pattern]
    image.putdata([ramp[step(x, y, colour)] for y in range(_PERIOD) for x in range(_PERIOD)])
    return image


def unknown() -> Image.Image:
    """Draw the grey mist that covers what has not been seen."""
    side, image = 256, Image.new("L", (256, 256))

    def grey(x: int, y: int) -> int:
        sag = round(24 * cloud(x, y, 64, side, "sag"))
        drift = cloud(x, (2 * y + sag) % side, 64, side, "drift")
        wisps = cloud(x, (3 * y + 2 * sag) % side, 32, side, "wisps")
        fine = cloud(x, 2 * y % side, 8, side, "fine")
        dither = ((x + y) % 2 * 2 + y % 2) / 4
        return 70 + 14 * int(6 * drift + 3.5 * wisps + fine + dither)

    image.putdata([grey(x, y) for y in range(side) for x in range(side)])
    return image


def _mottle(x: int, y: int, seed: str) -> float:
    broad, fine = cloud(x, y, 16, _PERIOD, seed), cloud(x, 2 * y, 6, _PERIOD, seed)
    return 0.55 * broad + 0.35 * fine + 0.1 * speck(x, y, 0)


def _earth(x: int, y: int, seed: str) -> int:
    if speck(x // 2, y, "grit") > 0.988:
        return 3
    if speck(x // 2, (y - 1) % _PERIOD, "grit") > 0.988:
        return 0
    value = _mottle(x, y, seed)
    return 1 if value < 0.41 else 2 if value < 0.64 else 3


def _gravel(x: int, y: int, seed: str) -> int:
    tone, edge, down = stones(x, y, 6, _PERIOD, seed)
    if tone > 0.72 and edge > 1:
        return 3 if down < 0.15 else 0
    return 1 if _mottle(x, y, seed) < 0.48 else 2


def _paving(grain: int) -> Callable[[int, int, str], int]:
    def step(x: int, y: int, seed: str) -> int:
        tone, edge, down = stones(x, y, grain, _PERIOD, seed)
        buried = cloud(x, y, 24, _PERIOD, (seed, "dust"))
        if edge < 1.1 and buried < 0.68:
            return 0 if buried < 0.45 else 1
        if edge < 2.6 and down < -0.2 and buried < 0.5:
            return 3
        return 1 if tone * 0.3 + _mottle(x, y, seed) * 0.7 < 0.42 else 2

    return step


def _courses(width: int, height: int, stagger: int) -> Callable[[int, int, str], int]:
    def step(x: int, y: int, seed: str) -> int:
        row, down = divmod(y, height)
        column, across = divmod((x + row * stagger) % _PERIOD, width)
        wear = _mottle(x, y, seed)
        if across == 0 or down == 0:
            return 0 if wear < 0.6 else 1
        if down == 1 and wear > 0.45:
            return 3
        return 1 if speck(column, row, seed) * 0.45 + wear * 0.55 < 0.43 else 2

    return step


def _tiles(x: int, y: int, seed: str) -> int:
    dark = (x // 12 + y // 12) % 2
    if x % 12 == 0 or y % 12 == 0:
        return 1 - dark
    return 2 - dark + (_mottle(x, y, seed) > 0.66)


def _mosaic(x: int, y: int, seed: str) -> int:
    if x % TILE == 0 or y % TILE == 0:
        return 0
    ring = abs(x % TILE - 12) + abs(y % TILE - 12)
    if _mottle(x, y, seed) < 0.34:
        return 1
    return 3 if ring in (9, 10) or ring < 2 else 1 if ring < 9 else 2


_PATTERNS = {
    "earth": _earth,
    "gravel": _gravel,
    "cobbles": _paving(12),
    "slabs": _paving(24),
    "flags": _courses(24, 24, 0),
    "bricks": _courses(16, 8, 8),
    "planks": _courses(48, 6, 18),
    "tiles": _tiles,
    "mosaic": _mosaic,
}
