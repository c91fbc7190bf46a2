"""The shapes that stand for marks in the flat views. A kind's `sign` names one."""

from collections.abc import Callable

from PIL import Image, ImageColor, ImageDraw, ImageFont

from thinwall.art.marks import Mark
from thinwall.geometry.grid import Box, Edge

Points = list[tuple[int, int]]

_LEAST_FOR_LETTERS = 20  # pixels a cell


class Pen:
    """Draws on the picture of `box`. On paper it has only black and white."""

    def __init__(self, image: Image.Image, box: Box, on_paper: bool) -> None:
        self.draw = ImageDraw.Draw(image)
        self.box = box
        self.on_paper = on_paper
        self.size = image.width // box.width
        self.line = max(1, round(self.size / 8))

    def draw_wall(self, edge: Edge) -> None:
        self.draw_bar(edge, 0, 1, "black" if self.on_paper else "#f0e8d6")

    def draw_brink(self, edge: Edge) -> None:
        ends = [
            ((x - self.box.left) * self.size, (y - self.box.top) * self.size) for x, y in edge.ends
        ]
        self.draw.line(ends, "black")

    def draw_pattern(self, mark: Mark) -> None:
        """Draw a terrain's pattern over a cell that is already filled with its colour."""
        red, green, blue, *_ = (min(255, part + 56) for part in ImageColor.getrgb(mark.colour))
        SIGNS[mark.kind.sign](
            self, mark, "black" if self.on_paper else f"rgb({red},{green},{blue})"
        )

    def draw_sign(self, mark: Mark) -> None:
        """Draw a mark's sign, unless the mark has none, is a mere hint or has been taken."""
        if mark.kind.sign and not mark.hint and not (mark.used and mark.kind.taken):
            SIGNS[mark.kind.sign](self, mark, "black" if self.on_paper else mark.colour)
            if mark.sign and self.size >= _LEAST_FOR_LETTERS:
                self._draw_letter(mark)

    def _draw_letter(self, mark: Mark) -> None:
        ax, ay = mark.cells[0]
        x, y = mark.middle
        (at,) = self.points(mark, (x - ax + 0.3, y - ay + 0.25))
        ink, halo = ("black", "white") if self.on_paper else ("white", "black")
        letters = ImageFont.load_default(self.size // 2)
        self.draw.text(at, mark.sign, ink, letters, "mm", stroke_width=1, stroke_fill=halo)

    def draw_bar(
        self,
        edge: Edge,
        start: float,
        end: float,
        fill: str,
        extra: int = 0,
        outline: str | None = None,
    ) -> None:
        """Draw an edge from share `start` to `end`, `extra` pixels wider than a wall each side."""
        (x, y), (far_x, _) = edge.ends
        left, top = (x - self.box.left) * self.size, (y - self.box.top) * self.size
        before, after = self.line // 2, (self.line - 1) // 2
        first, last = round(start * self.size) - before, round(end * self.size) + after
        near, far = -before - extra, after + extra
        a, b, c, d = (first, near, last, far) if far_x > x else (near, first, far, last)
        corners = left + a, top + b, left + c, top + d
        self.draw.rectangle(corners, fill, outline, self.line // 2 or 1)

    def points(self, mark: Mark, *places: tuple[float, float]) -> Points:
        """Convert shares of the way across and down the mark's cell into pixels."""
        x, y = mark.cells[0]
        size = self.size
        left, top = (x - self.box.left) * size, (y - self.box.top) * size
        return [(left + round(across * size), top + round(down * size)) for across, down in places]


Sign = Callable[[Pen, Mark, str], None]


def _draw_door_leaf(pen: Pen, mark: Mark, ink: str) -> None:
    fill, outline = ("white", ink) if pen.on_paper else (ink, None)
    start, end = 0 if mark.leaf else 0.15, 0.85 if mark.leaf == mark.width - 1 else 1
    pen.draw_bar(Edge(*mark.cells), start, end, fill, max(1, pen.size // 10), outline)


def _draw_dashes(pen: Pen, mark: Mark, ink: str) -> None:
    for at in (0.2, 0.5, 0.8):
        pen.draw_bar(Edge(*mark.cells), at, at, ink, pen.size // 10 * 2)


def _draw_ring(pen: Pen, mark: Mark, ink: str) -> None:
    pen.draw.ellipse(pen.points(mark, (0.12, 0.12), (0.85, 0.85)), outline=ink, width=pen.line)


def _draw_arrow(pen: Pen, mark: Mark, ink: str) -> None:
    """Draw a drop: a ledge, with an arrow over it."""
    (ax, ay), (bx, by) = mark.cells
    dx, dy = bx - ax, by - ay
    places = ((0.2, -0.34), (0.2, 0.34), (0.8, 0))
    corners = [
        (0.5 + on * dx + by_side * dy, 0.5 + on * dy + by_side * dx) for on, by_side in places
    ]
    pen.draw_brink(Edge(*mark.cells))
    pen.draw.polygon(pen.points(mark, *corners), ink)


def _draw_bars(pen: Pen, mark: Mark, ink: str) -> None:
    for at in (0.18, 0.39, 0.61, 0.82):
        pen.draw_bar(Edge(*mark.cells), at, at, ink)


def _draw_lock(pen: Pen, mark: Mark, ink: str) -> None:
    ax, ay = mark.cells[0]
    x, y = mark.middle
    corners = pen.points(mark, (x - ax - 0.24, y - ay - 0.24), (x - ax + 0.24, y - ay + 0.24))
    pen.draw.ellipse(corners, ink, "white" if pen.on_paper else "black")


def _draw_key(pen: Pen, mark: Mark, ink: str) -> None:
    pen.draw.ellipse(pen.points(mark, (0.05, 0.25), (0.5, 0.7)), outline=ink, width=pen.line)
    pen.draw.line(pen.points(mark, (0.48, 0.48), (0.88, 0.48), (0.88, 0.76)), ink, pen.line)


def _draw_lever(pen: Pen, mark: Mark, ink: str) -> None:
    pen.draw.line(
        pen.points(mark, (0.2, 0.82), (0.8, 0.82), (0.5, 0.82), (0.7, 0.3)), ink, pen.line
    )
    pen.draw.ellipse(pen.points(mark, (0.55, 0.1), (0.87, 0.42)), ink)


def _disc_sign(inset: float, filled: bool = True) -> Sign:
    def draw(pen: Pen, mark: Mark, ink: str) -> None:
        corners = pen.points(mark, (inset, inset), (0.98 - inset, 0.98 - inset))
        pen.draw.ellipse(corners, ink if filled else None, ink)
        if not filled:
            _disc_sign(0.42)(pen, mark, ink)

    return draw


def _line_sign(*lines: tuple[tuple[float, float], ...]) -> Sign:
    def draw(pen: Pen, mark: Mark, ink: str) -> None:
        for line in lines:
            pen.draw.line(pen.points(mark, *line), ink)

    return draw


def _draw_steps(pen: Pen, mark: Mark, ink: str) -> None:
    for inset, down in ((0.1, 0.15), (0.22, 0.42), (0.34, 0.69)):
        pen.draw.rectangle(pen.points(mark, (inset, down), (1 - inset, down + 0.13)), ink)


def _polygon_sign(*corners: tuple[float, float]) -> Sign:
    return lambda pen, mark, ink: pen.draw.polygon(pen.points(mark, *corners), ink)


def _outline(left: float, top: float) -> tuple[tuple[float, float], ...]:
    """Return a closed rectangle, inset from the sides of a unit square by `left` and `top`."""
    right, bottom = 1 - left, 1 - top
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


SIGNS: dict[str, Sign] = {
    "leaf": _draw_door_leaf,
    "dashes": _draw_dashes,
    "ring": _draw_ring,
    "arrow": _draw_arrow,
    "bars": _draw_bars,
    "lock": _draw_lock,
    "key": _draw_key,
    "lever": _draw_lever,
    "dot": _disc_sign(0.3),
    "disc": _disc_sign(0.16),
    "drum": _disc_sign(0.16, filled=False),
    "slab": _line_sign(_outline(0.12, 0.25)),
    "crossed": _line_sign(
        _outline(0.18, 0.18), ((0.18, 0.18), (0.82, 0.82)), ((0.82, 0.18), (0.18, 0.82))
    ),
    "block": _polygon_sign(*_outline(0.14, 0.22)),
    "spike": _line_sign(((0.2, 0.82), (0.5, 0.18), (0.8, 0.82), (0.2, 0.82))),
    "flame": _polygon_sign(
        (0.5, 0.12), (0.6, 0.42), (0.75, 0.3), (0.72, 0.8), (0.28, 0.8), (0.25, 0.4), (0.38, 0.5)
    ),
    "star": _polygon_sign(
        (0.5, 0.08),
        (0.62, 0.38),
        (0.92, 0.5),
        (0.62, 0.62),
        (0.5, 0.92),
        (0.38, 0.62),
        (0.08, 0.5),
        (0.38, 0.38),
    ),
    # Terrain
    "waves": _line_sign(((0.15, 0.55), (0.33, 0.4), (0.5, 0.55), (0.67, 0.4), (0.85, 0.55))),
    "ripple": _line_sign(((0.38, 0.5), (0.62, 0.5))),
    "hatch": _line_sign(((0, 1), (1, 0)), ((0, 0.5), (0.5, 0)), ((0.5, 1), (1, 0.5))),
    "bubbles": _line_sign(((0.2, 0.2), (0.8, 0.8)), ((0.8, 0.2), (0.2, 0.8))),
    "planks": _line_sign(_outline(0.25, 0.25)),
    "tufts": _line_sign(((0.3, 0.35), (0.5, 0.72), (0.5, 0.28), (0.5, 0.72), (0.7, 0.35))),
    "weave": _line_sign(((0.42, 0.5), (0.58, 0.5)), ((0.5, 0.42), (0.5, 0.58))),
    "steps": _draw_steps,
    "triangle": _polygon_sign((0.5, 0.12), (0.88, 0.82), (0.12, 0.82)),
    "diamond": _polygon_sign((0.5, 0.2), (0.8, 0.5), (0.5, 0.8), (0.2, 0.5)),
}
