"""The sheets in assets/terrain. art/painted/terrain.py says how one is laid out."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from math import pi, sin

from PIL import Image

from artwork.colour import CLEAR, OUTLINE, Pixel, mix, rgb, shade, solid
from artwork.noise import cloud, speck, stones
from thinwall.art.painted.terrain import PERIOD
from thinwall.art.theme.sheet import TILE

_SIDE = PERIOD * TILE

Depth = Callable[[int, int], float]
"""How far inside the patch a pixel is, given as steps across and down from the one being drawn."""


def terrain_sheets() -> Iterator[tuple[str, Image.Image]]:
    for name in _PATCHES:
        yield name, _sheet(partial(_patch, name))
    yield "bridge", _sheet(_bridge)


def _patch(name: str, shape: int, x: int, y: int) -> Pixel:
    paint, ragged = _PATCHES[name]
    return paint(x, y, _depth(shape, x, y, ragged))


def _sheet(pixel: Callable[[int, int, int], Pixel]) -> Image.Image:
    sheet = Image.new("RGBA", (16 * TILE, PERIOD * PERIOD * TILE))
    for shape, x, y in product(range(16), range(_SIDE), range(_SIDE)):
        row = y // TILE * PERIOD + x // TILE
        sheet.putpixel((shape * TILE + x % TILE, row * TILE + y % TILE), pixel(shape, x, y))
    return sheet


def _depth(shape: int, x: int, y: int, ragged: float) -> Depth:
    def depth(dx: int, dy: int) -> float:
        inside = _inside(shape, x % TILE + dx, y % TILE + dy, square=not ragged)
        rough = cloud((x + dx) % _SIDE, (y + dy) % _SIDE, 8, _SIDE, "shore") - 0.5
        return inside + rough * ragged * max(0, 1 - (inside / 10) ** 2)

    return depth


@cache
def _inside(shape: int, x: int, y: int, square: bool) -> float:
    """Return about how many pixels a point is inside a terrain's edge, square or rounded."""
    u, v = (min(max((part + 0.5) / TILE, 0), 1) for part in (x, y))
    quarters = (1 - u, 1 - v), (u, 1 - v), (1 - u, v), (u, v)
    if square:
        outside = (min(a, b) for bit, (a, b) in enumerate(quarters) if not shape >> bit & 1)
        return (0.5 - max(outside, default=0)) * TILE
    return (sum(a * b for bit, (a, b) in enumerate(quarters) if shape >> bit & 1) - 0.46) * TILE


def _ripple(x: int, y: int, seed: str) -> bool:
    wave = (y + round(1.2 * sin(2 * pi * x / 16 + y // 6 * 2))) % _SIDE
    return wave % 6 == 0 and speck((x + wave * 5) % _SIDE // 6, wave, seed) > 0.72


def _water(x: int, y: int, depth: Depth) -> Pixel:
    """Return a pixel of deep water. It is much darker than any floor, since it stops a step."""
    if (here := depth(0, 0)) < 0:
        return solid(rgb("#1c4880"), 130) if here > -1.6 else CLEAR
    colour = mix(rgb("#1e4c8c"), rgb("#102c68"), round(min(here, 9) / 3) / 3)
    colour = shade(colour, -0.12 * (cloud(x, 2 * y % _SIDE, 24, _SIDE, "deep") > 0.55))
    if here < 1.1 and speck(x // 2, y // 2, "foam") > 0.45:
        return solid(rgb("#b4dcec"))
    return solid(mix(colour, rgb("#78b0f0"), 0.4) if _ripple(x, y, "water") else colour)


def _shallows(x: int, y: int, depth: Depth) -> Pixel:
    """Return a pixel of shallows: pale, and blue enough to stay so by torchlight."""
    if (here := depth(0, 0)) < 0:
        return solid(OUTLINE, 46) if here > -1.8 else CLEAR
    if here < 1 or _ripple(x, y, "shallows"):
        return solid(rgb("#d0ecff"), 190)
    return solid(rgb("#68a4f4"), 185 if here > 4 else 150)


def _chasm(x: int, y: int, depth: Depth) -> Pixel:
    if (here := depth(0, 0)) < 0:
        return solid(rgb("#d8c8b0"), 90) if here > -1.2 else CLEAR
    void = rgb("#0c0a18")
    if down := next((up for up in range(1, 11) if depth(0, -up) < 0), 0):
        cliff = shade(rgb("#806870"), -0.3 if speck(x // 2, 0, "cliff") < 0.35 else 0)
        return solid(mix(cliff, void, (down + 2 * speck(x // 2, 1, "cliff")) / 11))
    mist = cloud(x, y, 32, _SIDE, "mist") + cloud(x, 2 * y % _SIDE, 12, _SIDE, "wisps") / 2
    haze = mix(void, rgb("#2c2648"), max(0, round(6 * mist - 2.5 + (x + y) % 2 / 2)) / 6)
    return solid(rgb("#3c3040") if here < 1.5 else haze)


def _lava(x: int, y: int, depth: Depth) -> Pixel:
    if (here := depth(0, 0)) < 0:
        return solid(rgb("#24100c"), 220 if here > -1.8 else 90) if here > -3.4 else CLEAR
    tone, edge, _ = stones(x, y, 16, _SIDE, "crust")
    flow = cloud(x, (2 * y + round(9 * cloud(x, y, 24, _SIDE, "bend"))) % _SIDE, 24, _SIDE, "flow")
    if tone > 0.8 and edge > 3 and here > 4:  # a raft of crust, with a hot rim
        return solid(rgb("#a82c10" if edge < 4.4 else "#601810"))
    heat = min(flow + 0.15, 0.2 + here / 7)
    return solid(rgb(("#e84c14", "#ff8420", "#ffb838", "#ffe880")[min(3, int(heat * 4.2))]))


def _grass(x: int, y: int, depth: Depth) -> Pixel:
    for down in range(8, -1, -1):  # the nearest blade is in front
        for lean in (-1, 0, 1):
            dx = -lean * (down > 3)
            root = (x + dx) % _SIDE, (y + down) % _SIDE
            chance = speck(*root, "blade")
            is_blade = chance > 0.87 and int(chance * 999) % 3 - 1 == lean
            if is_blade and _turf(x + dx, y + down, depth(dx, down)) > 0:
                return solid(mix(rgb("#24501e"), rgb("#9cc850"), down / 9 + (chance - 0.93) * 3))
    turf = _turf(x, y, depth(0, 0))
    return solid(rgb("#16301a"), min(210, round(40 * turf))) if turf > 0 else CLEAR


def _turf(x: int, y: int, inside: float) -> float:
    """Return how far a pixel is inside grass, whose clumps overrun or fall short of its cells."""
    clumps = cloud(x % _SIDE, y % _SIDE, 12, _SIDE, "clumps") - 0.5
    return inside + 30 * clumps * max(0, 1 - (inside / 11) ** 2)


def _moss(x: int, y: int, depth: Depth) -> Pixel:
    """Return a pixel of moss, in magentas that become the theme's own green."""
    here = depth(0, 0) + 7 * (speck(x // 2, y, "fringe") - 0.6)
    here -= 16 * max(0, cloud(x, y, 12, _SIDE, "bare") - 0.6)
    if here < 0:
        return CLEAR
    value = (
        235 if speck(x, y, "tuft") > 0.93 else 200 if cloud(x, y, 4, _SIDE, "nap") > 0.45 else 170
    )
    return value, 0, value, 175 if here > 3 else 105


def _rug(x: int, y: int, depth: Depth) -> Pixel:
    if (here := depth(0, 0) - 2) < 0:
        return solid(OUTLINE, 70) if here > -1 else CLEAR
    if 1 < here < 3:
        return solid(rgb("#d8a848" if (x + y) % 4 else "#a87830"))
    lozenge = abs(x % 12 - 6) + abs(y % 12 - 6)
    return solid(rgb("#a84048" if here > 4 and lozenge in (1, 5) else "#802834"))


def _bridge(shape: int, x: int, y: int) -> Pixel:
    """Return a pixel of a bridge. The bits of `shape` are its open sides: N, E, S and W."""
    north, east, south, west = (bool(shape >> bit & 1) for bit in range(4))
    u, v = x % TILE, y % TILE
    gaps = [
        gap
        for gap, joins in zip(
            (v - 1, 22 - u, 19 - v, u - 1), (north, east, south, west), strict=True
        )
        if not joins
    ]
    edge = min(gaps, default=9)
    if edge < 0:
        return solid(OUTLINE, 200 if edge == -1 else 80)
    along, across = (v, u) if north + south > east + west else (u, v)
    if edge < 2:
        return solid(rgb("#d0a060" if along % 12 in (5, 6) else "#94643a" if edge else "#5a3822"))
    wood = shade(rgb("#a07444"), speck((x if along == u else y) // 4, 0, "plank") * 0.24 - 0.16)
    return solid(
        shade(wood, -0.5 if along % 4 == 3 else -0.12 * (speck(along, across // 5, "grain") > 0.8))
    )


_PATCHES: dict[str, tuple[Callable[[int, int, Depth], Pixel], float]] = {
    "water": (_water, 6),
    "shallows": (_shallows, 8),
    "chasm": (_chasm, 7),
    "lava": (_lava, 6),
    "grass": (_grass, 8),
    "moss": (_moss, 12),
    "rug": (_rug, 0),
}
