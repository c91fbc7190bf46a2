"""A theme that is put together from three pictures: a floor, a wall and a door."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product

from PIL import Image, ImageDraw

from thinwall.art.theme import sheet
from thinwall.art.theme.atlas import Atlas, average_colour
from thinwall.art.theme.sheet import AnyTile, Corner, Tile, Widened
from thinwall.geometry.grid import DIRECTIONS, Box, Point
from thinwall.level.rules.slopes import INSIDE_OF_BEND, Slope

_SIZES = 32, 64, 128  # pixels
_FINE = 3  # Shapes are drawn so many times too large, and then reduced.
_WALL, _RIM, _DOOR = 0.24, 0.03, 0.36  # thick, in cells
_ROCK_SHADE, _RIM_SHADE = 0.22, 0.35

Shapes = Sequence[Sequence[Point]]
_Maker = Callable[[], Image.Image]


class TexturedAtlas(Atlas):
    """An atlas with a user's floor, wall and door. Things and terrain are those of `theme`."""

    has_decor = False

    def __init__(
        self, theme: Atlas, floor: Image.Image, wall: Image.Image, door: Image.Image | None
    ) -> None:
        self._makers: dict[AnyTile, _Maker] = {}
        super().__init__(theme.image)
        self.has_slopes = True
        self.size = next((it for it in _SIZES if it >= max(floor.size + wall.size)), _SIZES[-1])
        self._floor, self._wall = self._as_opaque_tile(floor), self._as_opaque_tile(wall)
        self._stone = average_colour(self._wall)
        red, green, blue = (round(part * _ROCK_SHADE) for part in self._stone)
        self.swatch = (red, green, blue), *self.swatch[1:]
        self._makers = dict(self._ground_makers()) | (dict(self._door_makers(door)) if door else {})

    def tile(self, tile: AnyTile) -> Image.Image:
        """Return a tile, made from the textures if they cover it. Those are never widened."""
        if isinstance(tile, Widened) and tile.tile in self._makers:
            return self.tile(tile.tile)
        if tile in self._makers and tile not in self._tiles:
            self._tiles[tile] = self._makers[tile]()
        return super().tile(tile)

    def _ground_makers(self) -> Iterator[tuple[AnyTile, _Maker]]:
        patch = list(Box(0, 0, sheet.FLOOR_PATCH, sheet.FLOOR_PATCH).cells())
        for number, cell in product(range(sheet.LAIR_FLOOR + 1), patch):
            yield sheet.floor_tile(number, cell), lambda: self._floor
        for corner, variant in product(sheet.WALL_CORNERS, range(sheet.WALL_VARIANTS)):
            yield sheet.wall_tile(corner, variant), partial(self._square_wall_tile, corner)
            if (cut := INSIDE_OF_BEND.get(corner[4:])) is not None:
                for slope in (Slope(cut, *runs) for runs in product((False, True), repeat=2)):
                    yield (
                        sheet.slope_tile(corner, slope, variant),
                        partial(self._sloped_wall_tile, corner, slope),
                    )
                    yield sheet.skirt_tile(slope), self._blank
        for tile in Tile.THRESHOLD_H, Tile.THRESHOLD_V, Tile.ARCH_H, Tile.ARCH_V:
            yield tile, self._blank

    def _door_makers(self, door: Image.Image) -> Iterator[tuple[AnyTile, _Maker]]:
        door = door.crop(door.getbbox())
        if door.height >= door.width:  # it stands upright, and must lie along the edge
            door = door.transpose(Image.Transpose.ROTATE_90)
        size, thick = self.size, round(self.size * _DOOR)
        shut, opened = self._blank(), self._blank()
        shut.paste(door.resize((size, thick)), (0, (size - thick) // 2))
        swung = door.transpose(Image.Transpose.ROTATE_90).resize((thick // 2, size // 2))
        opened.paste(swung, (0, size // 2))
        turn = Image.Transpose.TRANSPOSE
        yield Tile.DOOR_H, lambda: shut
        yield Tile.DOOR_V, lambda: shut.transpose(turn)
        yield Tile.OPEN_DOOR_H, lambda: opened
        yield Tile.OPEN_DOOR_V, lambda: opened.transpose(turn)

    def _square_wall_tile(self, corner: Corner) -> Image.Image:
        arms = [[(0, 0), way] for way, stands in zip(DIRECTIONS, corner[4:], strict=True) if stands]
        quarters = zip(corner[:4], ((-1, -1), (1, -1), (-1, 1), (1, 1)), strict=True)
        rock = [[(0, 0), (x, 0), (x, y), (0, y)] for is_floor, (x, y) in quarters if not is_floor]
        return self._wall_along(arms, rock)

    def _sloped_wall_tile(self, corner: Corner, slope: Slope) -> Image.Image:
        x, y = (0.5 if slope.cut & bit else -0.5 for bit in (1, 2))
        line = [
            (2 * x, -y if slope.runs_across else 0),
            (x, 0),
            slope.middle((0, 0)),
            (0, y),
            (-x if slope.runs_down else 0, 2 * y),
        ]
        inside = [*line, (2 * x, 2 * y)]
        outside = [*line, (-2 * x, 2 * y), (-2 * x, -2 * y), (2 * x, -2 * y)]
        sides = (inside, corner[slope.cut]), (outside, corner[3 - slope.cut])
        return self._wall_along([line], [side for side, is_floor in sides if not is_floor])

    def _wall_along(self, lines: Shapes, rock: Shapes) -> Image.Image:
        """Return a corner's tile with wall along `lines` and `rock` filled, both in cells."""
        tile = self._blank()
        tile.paste(
            (0, 0, 0, 255), mask=self._mask(lines, _WALL + 6 * _RIM).point(lambda it: it // 4)
        )
        tile.paste((*self.swatch[0], 255), mask=self._mask(rock))
        rim = (*(round(part * _RIM_SHADE) for part in self._stone), 255)
        tile.paste(rim, mask=self._mask(lines, _WALL + 2 * _RIM))
        tile.paste(self._wall, mask=self._mask(lines, _WALL))
        return tile

    def _mask(self, shapes: Shapes, thick: float = 0) -> Image.Image:
        """Return a tile's mask of lines `thick` cells wide, or with 0 of filled polygons."""
        side = self.size * _FINE
        draw = ImageDraw.Draw(mask := Image.new("L", (side, side)))
        for shape in shapes:
            points = [((x + 0.5) * side, (y + 0.5) * side) for x, y in shape]
            if thick:
                draw.line(points, 255, round(thick * side))
                for point in points:
                    draw.circle(point, thick * side / 2, 255)
            else:
                draw.polygon(points, 255)
        return mask.reduce(_FINE)

    def _as_opaque_tile(self, picture: Image.Image) -> Image.Image:
        how = (
            Image.Resampling.NEAREST if max(picture.size) < self.size else Image.Resampling.LANCZOS
        )
        fitted = picture.resize((self.size, self.size), how)
        return Image.alpha_composite(Image.new("RGBA", fitted.size, average_colour(fitted)), fitted)

    def _blank(self) -> Image.Image:
        return Image.new("RGBA", (self.size, self.size))
