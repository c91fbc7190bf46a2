"""Terrain in ink. Each kind has a pale colour, and a pattern that tells it in black and white."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from thinwall.art.ink.borders import REACH, Borders, Finish
from thinwall.art.ink.drawing import (
    BLACK,
    Element,
    Figure,
    Group,
    Polyline,
    circle,
    paled,
    rectangle,
)
from thinwall.art.ink.rooms import Outlines
from thinwall.art.painted.decor import hash_place
from thinwall.art.scene import Scene
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards
from thinwall.level.model.kinds import Kind
from thinwall.level.model.room import ROCK

Pattern = Callable[[float, float, int], list[Polyline]]
"""A function from a cell's middle, and a number that varies by cell, to a pattern's lines."""

_FINE = 0.035


def open_terrain(kind: Kind, cells: list[Cell], outlines: Outlines) -> Element:
    """Return the drawing of open terrain: a wash and a pattern, with shore lines or hachures."""
    tint = wash(kind)
    edge = outlines.outline_of(kind)
    items: list[Element] = [Figure(edge, tint)]
    if kind.flows:
        # A wide stroke with a narrower one over it leaves a line that follows the shore.
        for away, shade in ((0.95, 0.6), (0.55, 0.4), (0.25, 0.2)):
            items.append(Figure(edge, stroke=paled(kind.colour, shade), width=2 * (away + _FINE)))
            items.append(Figure(edge, stroke=tint, width=2 * away))
        own = set(cells)
        cells = [
            it for it in cells if own.issuperset(towards(it, way) for way in DIRECTIONS)
        ] or cells
    else:
        brinks = (
            it for it in outlines.all if (it.one[1] == kind.name) != (it.other[1] == kind.name)
        )
        ticks = [
            tick
            for it in brinks
            for tick in _hachures(outlines.curve(it.ends), it.a if it.one[1] == kind.name else it.b)
        ]
        items.append(Figure(ticks, stroke=BLACK, width=_FINE))
    return Group([*items, pattern(kind, cells)], edge)


def floor_terrain(
    scene: Scene, kind: Kind, cells: list[Cell], box: Box, detail: int
) -> Iterator[Element]:
    """Yield the drawing of terrain that is walked on: planks, or a washed and patterned patch."""
    if kind.spans:
        yield from _bridge_figures(scene, kind, cells)
        return
    square = kind.sign == "weave"
    near = (it for cell in cells for it in Box.at(cell).grown(1).cells())
    patch = {*cells, *(it for it in near if not square and scene.owner(it) <= ROCK)}  # up to walls
    around = box.grown(REACH)
    rows = [
        [(x, y) in patch for x in range(around.left, around.right)]
        for y in range(around.top, around.bottom)
    ]
    edge = Borders(
        around, rows, False, lambda _: Finish.PINNED if square else Finish.ROUGH, detail
    ).outline(bool)
    yield Figure(edge, wash(kind), paled(kind.colour, 0.2), _FINE, () if square else (0.1, 0.1))
    yield pattern(kind, cells, on_every_cell=True)


def wash(kind: Kind) -> str:
    """Return the pale colour that fills a kind of terrain."""
    return paled(kind.colour, 0.78 if kind.open and not kind.flows else 0.86)


def pattern(kind: Kind, cells: list[Cell], on_every_cell: bool = False) -> Figure:
    """Return a terrain's pattern. One that flows marks a cell in four, unless `on_every_cell`."""
    draw = _PATTERNS.get(kind.sign, _dash_pattern)
    lines = []
    for x, y in cells:
        chance = hash_place(x, y, 3)
        if on_every_cell or not kind.flows or (x + 2 * y) % 4 == 0 or len(cells) < 4:
            lines += draw(
                x + 0.4 + (chance & 15) / 75, y + 0.4 + (chance >> 4 & 15) / 75, chance >> 8
            )
    return Figure(lines, stroke=BLACK, width=_FINE)


def planks(cell: Cell, upright: bool) -> list[Polyline]:
    x, y = cell
    steps = (0.125, 0.375, 0.625, 0.875)
    if upright:
        return [[(x, y + step), (x + 1, y + step)] for step in steps]
    return [[(x + step, y), (x + step, y + 1)] for step in steps]


def _bridge_figures(scene: Scene, kind: Kind, cells: list[Cell]) -> Iterator[Element]:
    def upright(cell: Cell) -> bool:
        north, east, south, west = (scene.owner(towards(cell, way)) > ROCK for way in DIRECTIONS)
        return north + south > east + west

    yield Figure([rectangle(x, y, x + 1, y + 1) for x, y in cells], wash(kind))
    yield Figure(
        [it for cell in cells for it in planks(cell, upright(cell))], stroke=BLACK, width=_FINE
    )


def _hachures(curve: Polyline, inside: Cell) -> Iterator[Polyline]:
    """Yield short strokes from a brink towards the cell `inside`, long and short by turns."""
    first, last = complex(*curve[0]), complex(*curve[-1])
    down = (last - first) / abs(last - first) * 1j
    if ((complex(*inside) + 0.5 + 0.5j - first) / down).real < 0:
        down = -down
    tops = (
        [complex(*at) for at in curve]
        if len(curve) > 2
        else [first + (last - first) * n / 4 for n in range(5)]
    )
    for number, (top, following) in enumerate(pairwise(tops)):
        for start, length in ((top, 0.42 - number % 2 * 0.14), ((top + following) / 2, 0.15)):
            foot = start + down * length
            yield [(start.real, start.imag), (foot.real, foot.imag)]


def _wave_pattern(x: float, y: float, chance: int) -> list[Polyline]:
    heights = 0, 0.05, 0.05, -0.03, 0.05, 0.05, -0.03, 0.05, 0.05, 0
    return [[(x + (n - 4.5) * 0.075, y + down) for n, down in enumerate(heights)]]


def _dash_pattern(x: float, y: float, chance: int) -> list[Polyline]:
    return [
        [(x - 0.25, y - 0.1), (x + 0.05, y - 0.1)],
        [(x - 0.02, y + 0.14), (x + 0.24, y + 0.14)],
    ]


def _stipple_pattern(x: float, y: float, chance: int) -> list[Polyline]:
    spots = ((x + (chance >> 3 * n & 7) / 9 - 0.4, y + n / 3 - 0.3) for n in range(3))
    return [[(across, down), (across + 0.03, down + 0.03)] for across, down in spots]


def _bubble_pattern(x: float, y: float, chance: int) -> list[Polyline]:
    return [circle(x - 0.12, y + 0.06, 0.17, 12), circle(x + 0.22, y - 0.14, 0.09, 8)]


def _grass_pattern(x: float, y: float, chance: int) -> list[Polyline]:
    roots = (x - 0.2, y + 0.02), (x + 0.2, y + 0.36)
    return [
        [
            (across + lean / 4, down),
            (across + lean * 0.55, down - 0.2),
            (across + lean * 1.2, down - 0.38 + abs(lean)),
        ]
        for across, down in roots
        for lean in (-0.13, 0, 0.13)
    ]


def _diamond_pattern(x: float, y: float, chance: int) -> list[Polyline]:
    x, y = x // 1 + 0.5, y // 1 + 0.5
    return [[(x - 0.22, y), (x, y - 0.22), (x + 0.22, y), (x, y + 0.22), (x - 0.22, y)]]


_PATTERNS: dict[str, Pattern] = {
    "waves": _wave_pattern,
    "hatch": _stipple_pattern,
    "bubbles": _bubble_pattern,
    "tufts": _grass_pattern,
    "weave": _diamond_pattern,
}


def swatch(kind: Kind) -> list[Element]:
    """Return a drawing of one cell of a terrain, for a legend."""
    lines = (
        Figure(planks((0, 0), False), stroke=BLACK, width=_FINE)
        if kind.spans
        else pattern(kind, [(0, 0)])
    )
    edges = [
        [(n / 8, 0), (n / 8, 0.4 - n % 2 * 0.2)]
        for n in range(1, 8)
        if kind.open and not kind.flows
    ]
    return [
        Figure([rectangle(0, 0, 1, 1)], wash(kind), BLACK, _FINE),
        lines,
        Figure(edges, stroke=BLACK, width=_FINE),
    ]
