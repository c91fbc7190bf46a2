"""Marks in ink, from assets/signs.toml."""

from collections.abc import Iterator
from functools import cache

from thinwall.art.ink.drawing import (
    BLACK,
    GREY,
    WHITE,
    Group,
    Item,
    Line,
    Shape,
    Text,
    circle,
    paled,
    rectangle,
)
from thinwall.art.marks import Mark
from thinwall.system.resources import table

_WIDTH = 0.05


def sign(mark: Mark, at: tuple[float, float]) -> Item:
    if mark.kind.secret:
        ring = Shape([circle(0, 0, 0.44)], WHITE, BLACK, _WIDTH)
        return Group([ring, Text(mark.kind.label, 0, 0.26, 0.78, "Bold", 0.5)], (), *at)
    (ax, ay), (bx, by) = mark.cells[0], mark.cells[-1]
    turn = complex(by - ay, ax - bx) if mark.edge and not mark.lock else 1
    name = mark.kind.name if mark.kind.name in table("signs") else mark.kind.sign
    return Group(_shapes(name, mark.colour, turn), (), *at)


@cache
def _shapes(name: str, colour: str, turn: complex) -> list[Shape]:
    fills = {"black": BLACK, "grey": GREY, "own": paled(colour, 0.15)}
    return [
        Shape(
            [[((at := complex(*point) * turn / 10).real, at.imag) for point in line]],
            fills.get(fill, WHITE) if line[0] == line[-1] else "",
            BLACK,
            _WIDTH,
        )
        for line, fill in _parts(table("signs").get(name) or table("signs")["dot"])
    ]


def _parts(text: str) -> Iterator[tuple[Line, str]]:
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
