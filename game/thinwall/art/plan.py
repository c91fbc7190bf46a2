"""A level as a flat plan: rooms in colour, or black borders on white."""

from colorsys import hsv_to_rgb
from typing import NamedTuple

from PIL import Image, ImageDraw

from thinwall.art.atlas import Colour
from thinwall.art.decor import floor_of
from thinwall.art.placement import landmarks
from thinwall.art.scene import Scene
from thinwall.art.tiles import Swatch, Tile
from thinwall.cavern.room import ROCK, Passage
from thinwall.geometry.grid import Box, Cell, Edge

_LEAST_FOR_WALLS = 3  # pixels a cell


class _Inks(NamedTuple):
    wall: Colour
    door: Colour
    secret: Colour
    marks: dict[Tile, Colour]


_BLACK, _WHITE, _PAPER_ROCK = (0, 0, 0), (255, 255, 255), (226, 226, 226)
_ON_PAPER = _Inks(_BLACK, _WHITE, _BLACK, {})
_IN_COLOUR = _Inks(
    wall=(240, 232, 214),
    door=(226, 140, 60),
    secret=(255, 110, 230),
    marks={
        Tile.START: (130, 240, 140),
        Tile.STAIRS: (255, 214, 90),
        Tile.GATE: (120, 230, 255),
        Tile.CHEST: (255, 190, 60),
    },
)
_BY_ROLE = {"hallway": (98, 90, 84), "secret": (132, 66, 140), "lair": (158, 58, 52)}


def rock_colour(scene: Scene, view: str) -> Colour:
    return _PAPER_ROCK if view == "borders" else scene.atlas.swatch[Swatch.ROCK]


def draw_plan(scene: Scene, box: Box, cell_size: int, view: str) -> Image.Image:
    rows = scene.owners(box)
    fills = {owner: bytes(_fill(scene, owner, view)) for owner in set().union(*rows)}
    pixels = b"".join(b"".join(map(fills.__getitem__, row)) for row in rows)
    image = Image.frombytes("RGB", (box.width, box.height), pixels)
    image = image.resize((box.width * cell_size, box.height * cell_size), Image.Resampling.NEAREST)
    if cell_size >= _LEAST_FOR_WALLS:
        pen, around = _Pen(image, box, cell_size, view), box.grown(1)
        for wall in scene.walls(around):
            pen.bar(wall, 0, 1, pen.inks.wall)
        for passage in scene.passages(around):
            if passage.kind != "gate" and scene.marks(passage) and not scene.hidden(passage):
                pen.doorway(passage)
        for tile, cell in landmarks(scene, around):
            pen.landmark(tile, cell)
    return image


def _fill(scene: Scene, owner: int, view: str) -> Colour:
    if owner == ROCK:
        return rock_colour(scene, view)
    room = scene.layout.room(owner)
    if view == "borders":
        return _WHITE
    if view == "painted":
        return scene.atlas.floor_colour(floor_of(scene, room))
    red, green, blue = hsv_to_rgb(0.07 + owner * 0.382 % 1 * 0.62, 0.42, 0.5 + owner % 3 * 0.06)
    return _BY_ROLE.get(room.role, (int(red * 255), int(green * 255), int(blue * 255)))


class _Pen:
    def __init__(self, image: Image.Image, box: Box, size: int, view: str) -> None:
        self.draw, self.box, self.size = ImageDraw.Draw(image), box, size
        self.inks = _ON_PAPER if view == "borders" else _IN_COLOUR
        self.line = max(1, round(size / 8))

    def bar(
        self,
        edge: Edge,
        start: float,
        end: float,
        fill: Colour,
        extra: int = 0,
        outline: Colour | None = None,
    ) -> None:
        """Part of an edge, `extra` pixels thicker than a wall on each side."""
        (x, y), (far_x, _) = edge.ends
        left, top = self._point((x, y), 0, 0)
        before, after = self.line // 2, (self.line - 1) // 2
        first, last = round(start * self.size) - before, round(end * self.size) + after
        near, far = -before - extra, after + extra
        a, b, c, d = (first, near, last, far) if far_x > x else (near, first, far, last)
        self.draw.rectangle(
            (left + a, top + b, left + c, top + d), fill, outline, self.line // 2 or 1
        )

    def doorway(self, passage: Passage) -> None:
        edge, inks, extra = Edge(passage.a, passage.b), self.inks, self.size // 10
        if passage.kind == "door":
            outline = inks.wall if inks is _ON_PAPER else None
            self.bar(edge, 0.15, 0.85, inks.door, max(1, extra), outline)
        elif passage.kind == "secret":
            for at in (0.2, 0.5, 0.8):
                self.bar(edge, at, at, inks.secret, 2 * extra)

    def landmark(self, tile: Tile, cell: Cell) -> None:
        ink = self.inks.marks.get(tile, self.inks.wall)

        def points(*places: tuple[float, float]) -> list[tuple[int, int]]:
            return [self._point(cell, across, down) for across, down in places]

        if tile == Tile.GATE:
            self.draw.ellipse(points((0.12, 0.12), (0.85, 0.85)), outline=ink, width=self.line)
        elif tile == Tile.START:
            self.draw.polygon(points((0.5, 0.12), (0.88, 0.82), (0.12, 0.82)), ink)
        elif tile == Tile.STAIRS:
            for inset, down in ((0.1, 0.15), (0.22, 0.42), (0.34, 0.69)):
                self.draw.rectangle(points((inset, down), (1 - inset, down + 0.13)), ink)
        elif tile == Tile.CHEST:
            self.draw.polygon(points((0.5, 0.2), (0.8, 0.5), (0.5, 0.8), (0.2, 0.5)), ink)

    def _point(self, cell: Cell, across: float, down: float) -> tuple[int, int]:
        x, y = (cell[0] - self.box.left) * self.size, (cell[1] - self.box.top) * self.size
        return x + round(across * self.size), y + round(down * self.size)
