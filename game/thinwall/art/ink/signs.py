"""Marks in ink, from assets/signs.toml."""

from collections.abc import Iterator
from functools import cache
from math import copysign

from thinwall.art.ink.drawing import (
    BLACK,
    GREY,
    WHITE,
    Element,
    Figure,
    Group,
    Polyline,
    Text,
    circle,
    paled,
    rectangle,
)
from thinwall.art.marks import Mark
from thinwall.system.resources import table

SECRET_RADIUS = 0.42

_WIDTH = 0.05


def sign(mark: Mark, at: tuple[float, float], scale: float = 1) -> Element:
    """Return the drawing of the sign for a mark, or for its whole doorway, centred on `at`."""
    if mark.kind.secret:
        ring = Figure([circle(0, 0, SECRET_RADIUS - _WIDTH / 2)], WHITE, BLACK, _WIDTH)
        return Group([ring, Text(mark.kind.label, 0, 0.24, 0.72, "Bold", 0.5)], (), *at, scale)
    ax, ay = mark.cells[0]
    bx, by = mark.cells[-1]
    turn = complex(by - ay, ax - bx) if mark.edge and not mark.lock else 1
    name = mark.kind.name if mark.kind.name in table("signs") else mark.kind.sign
    return Group(shapes_of(name, mark.colour, turn, 1 if mark.lock else mark.width), (), *at, scale)


@cache
def shapes_of(name: str, colour: str, turn: complex = 1, width: int = 1) -> list[Figure]:
    """Return the figures of a named sign, rotated by `turn`, for a doorway `width` cells wide."""
    fills = {"black": BLACK, "grey": GREY, "own": paled(colour, 0.15)}
    return [
        Figure(
            [[((at := complex(*point) * turn / 10).real, at.imag) for point in line]],
            fills.get(fill, WHITE) if line[0] == line[-1] else "",
            BLACK,
            _WIDTH,
        )
        for line, fill in _wide_parts(name, width)
    ]


def _wide_parts(name: str, width: int) -> Iterator[tuple[Polyline, str]]:
    """Yield a sign's lines and fills for a width: its wide form pulled apart, or else repeats."""
    signs = table("signs")
    more = 5 * (width - 1)
    if width > 1 and (wide := signs.get(f"wide_{name}")):
        for line, fill in _parse_sign(wide):
            yield [(x + copysign(more, x) if x else x, y) for x, y in line], fill
        return
    for shift in range(-more, more + 1, 10):
        for line, fill in _parse_sign(signs.get(name) or signs["dot"]):
            yield [(x + shift, y) for x, y in line], fill


def _parse_sign(text: str) -> Iterator[tuple[Polyline, str]]:
    for part in text.split(";"):
        form, *words = part.split()
        fill = words.pop() if words[-1].isalpha() else ""
        numbers = list(map(float, words))
        points = list(zip(numbers[::2], numbers[1::2], strict=False))
        if form == "ring":
            yield circle(numbers[0], numbers[1], numbers[2], 20), fill
        elif form == "box":
            yield rectangle(*numbers), fill
        elif form == "poly":
            yield [*points, points[0]], fill
        else:
            yield points, fill
