"""The shapes that stand for marks on a plan. A kind's `sign` names one."""

from collections.abc import Callable

from PIL import Image, ImageDraw

from thinwall.art.marks import Mark
from thinwall.geometry.grid import Box, Edge

Points = list[tuple[int, int]]


class Pen:
    """Draws on the picture of `box`. On paper it has only black and white."""

    def __init__(self, image: Image.Image, box: Box, on_paper: bool) -> None:
        self.draw, self.box, self.on_paper = ImageDraw.Draw(image), box, on_paper
        self.size = image.width // box.width
        self.line = max(1, round(self.size / 8))

    def wall(self, edge: Edge) -> None:
        self.bar(edge, 0, 1, "black" if self.on_paper else "#f0e8d6")

    def sign(self, mark: Mark) -> None:
        if mark.kind.sign and not mark.hint and not (mark.used and mark.kind.taken):
            SIGNS[mark.kind.sign](self, mark, "black" if self.on_paper else mark.kind.colour)

    def bar(
        self,
        edge: Edge,
        start: float,
        end: float,
        fill: str,
        extra: int = 0,
        outline: str | None = None,
    ) -> None:
        """Part of an edge, `extra` pixels thicker than a wall on each side."""
        (x, y), (far_x, _) = edge.ends
        left, top = (x - self.box.left) * self.size, (y - self.box.top) * self.size
        before, after = self.line // 2, (self.line - 1) // 2
        first, last = round(start * self.size) - before, round(end * self.size) + after
        near, far = -before - extra, after + extra
        a, b, c, d = (first, near, last, far) if far_x > x else (near, first, far, last)
        corners = left + a, top + b, left + c, top + d
        self.draw.rectangle(corners, fill, outline, self.line // 2 or 1)

    def points(self, mark: Mark, *places: tuple[float, float]) -> Points:
        """Pixels, from shares of the way across and down the mark's cell."""
        (x, y), size = mark.cells[0], self.size
        left, top = (x - self.box.left) * size, (y - self.box.top) * size
        return [(left + round(across * size), top + round(down * size)) for across, down in places]


Sign = Callable[[Pen, Mark, str], None]


def _leaf(pen: Pen, mark: Mark, ink: str) -> None:
    fill, outline = ("white", ink) if pen.on_paper else (ink, None)
    pen.bar(Edge(*mark.cells), 0.15, 0.85, fill, max(1, pen.size // 10), outline)


def _dashes(pen: Pen, mark: Mark, ink: str) -> None:
    for at in (0.2, 0.5, 0.8):
        pen.bar(Edge(*mark.cells), at, at, ink, pen.size // 10 * 2)


def _ring(pen: Pen, mark: Mark, ink: str) -> None:
    pen.draw.ellipse(pen.points(mark, (0.12, 0.12), (0.85, 0.85)), outline=ink, width=pen.line)


def _dot(pen: Pen, mark: Mark, ink: str) -> None:
    pen.draw.ellipse(pen.points(mark, (0.3, 0.3), (0.68, 0.68)), ink)


def _steps(pen: Pen, mark: Mark, ink: str) -> None:
    for inset, down in ((0.1, 0.15), (0.22, 0.42), (0.34, 0.69)):
        pen.draw.rectangle(pen.points(mark, (inset, down), (1 - inset, down + 0.13)), ink)


def _polygon(*corners: tuple[float, float]) -> Sign:
    return lambda pen, mark, ink: pen.draw.polygon(pen.points(mark, *corners), ink)


SIGNS: dict[str, Sign] = {
    "leaf": _leaf,
    "dashes": _dashes,
    "ring": _ring,
    "dot": _dot,
    "steps": _steps,
    "triangle": _polygon((0.5, 0.12), (0.88, 0.82), (0.12, 0.82)),
    "diamond": _polygon((0.5, 0.2), (0.8, 0.5), (0.5, 0.8), (0.2, 0.5)),
}
