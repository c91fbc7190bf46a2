"""The layout of a tile atlas. Every theme's atlas has this layout, 16 tiles across.

rows 0-7    eight floors, each a seamless patch of 4 by 4 tiles
rows 8-16   walls: three variants of each of the 45 corners that have a wall
rows 17-20  things, in the order of `Tile`
row 21      the player: down, left, right, up, three frames each
rows 22-26  the circle around a lair's stairs, 5 by 5
rows 27-35  slopes: three variants of each of 48. These and the next row may be left out.
row 36      what hangs below eight of the slopes
"""

from enum import IntEnum, auto
from itertools import product
from typing import NamedTuple

from thinwall.geometry.grid import EAST, NORTH, SOUTH, WEST, Cell, Direction
from thinwall.level.rules.slopes import Slope

TILE = 24
COLUMNS, ROWS = 16, 37
FIRST_SLOPE_ROW = 27
RUNES = 8

ROOM_FLOORS = 5
HALLWAY_FLOOR, SECRET_FLOOR, LAIR_FLOOR = 5, 6, 7
FLOOR_PATCH = 4
WALL_VARIANTS = 3
CIRCLE = 5
FACINGS = (SOUTH, WEST, EAST, NORTH)
FRAMES = 3


class Tile(IntEnum):
    """A tile ending in _H lies on a horizontal edge, and the next one, _V, on a vertical edge."""

    THRESHOLD_H = 17 * COLUMNS
    THRESHOLD_V = auto()
    ARCH_H = auto()
    ARCH_V = auto()
    DOOR_H = auto()
    DOOR_V = auto()
    OPEN_DOOR_H = auto()
    OPEN_DOOR_V = auto()
    TELL_H = auto()
    TELL_V = auto()
    BREACH_H = auto()
    BREACH_V = auto()
    GATE = auto()
    STAIRS = auto()
    START = auto()
    CHEST = auto()
    EMPTY_CHEST = auto()
    PEBBLES = auto()
    PEBBLES_2 = auto()
    CRACK = auto()
    CRACK_2 = auto()
    MOSS = auto()
    MOSS_2 = auto()
    GRASS = auto()
    GRASS_2 = auto()
    RUBBLE = auto()
    RUBBLE_2 = auto()
    BONES = auto()
    BONES_2 = auto()
    COINS = auto()
    COINS_2 = auto()
    GLOW = auto()
    GLOW_2 = auto()
    OTHER_GLOW = auto()
    OTHER_GLOW_2 = auto()
    BLOCK = auto()
    BLOCK_FACE = auto()
    ROCK = auto()
    FOOTPRINT = auto()
    TICK = auto()
    SWATCH = auto()


class Piece(NamedTuple):
    """A tile that is not in the atlas, but in a picture in the assets that all themes share."""

    file: str
    column: int = 0
    row: int = 0
    colour: str = ""
    """What its magentas become."""


class Sliver(NamedTuple):
    """The corner of a floor tile that a slope cuts off."""

    floor: int
    cut: int


class Signed(NamedTuple):
    """A tile with a letter or two on a small plate."""

    tile: int | Piece
    sign: str
    colour: str


class Widened(NamedTuple):
    """One cell's part of a door, an arch or a portcullis that is several cells wide."""

    tile: int | Piece
    leaf: int
    width: int
    upright: bool


AnyTile = int | Piece | Sliver | Signed | Widened


class Placement(NamedTuple):
    """A tile, and the pixel of its top left corner, y down."""

    tile: AnyTile
    x: int
    y: int


def tile_named(name: str, colour: str = "") -> int | Piece:
    """Return the sheet's tile of that name, or else the loose piece, to be tinted `colour`."""
    return Tile.__members__.get(name.upper()) or Piece(f"tiles/{name}", colour=colour)


class Swatch(IntEnum):
    """The stripes of the swatch tile, 4 px each from the left: colours that no tile holds."""

    ROCK = 0
    TORCH = 1
    MEMORY = 2
    GLOW = 3
    OTHER_GLOW = 4
    GATE = 5
    FIRE = 6  # These have no stripe, as they are the same in every theme.
    DAY = 7


class Corner(NamedTuple):
    """A grid corner: which of its four cells are floor, and which of its four edges are walls."""

    north_west: bool
    north_east: bool
    south_west: bool
    south_east: bool
    north: bool
    east: bool
    south: bool
    west: bool

    @property
    def possible(self) -> bool:
        """Tell whether the corner can occur: floor and rock need a wall, two rocks have none."""
        return all(
            (one and other) or wall == (one != other)
            for one, other, wall in (
                (self.north_west, self.north_east, self.north),
                (self.north_east, self.south_east, self.east),
                (self.south_west, self.south_east, self.south),
                (self.north_west, self.south_west, self.west),
            )
        )


_EVERY_CORNER = (Corner(*flags) for flags in product((False, True), repeat=8))
WALL_CORNERS = [corner for corner in _EVERY_CORNER if corner.possible and any(corner[4:])]
_WALL_NUMBERS: dict[tuple[bool, ...], int] = {c: n for n, c in enumerate(WALL_CORNERS)}


def floor_tile(floor: int, cell: Cell) -> int:
    block_row, block_column = divmod(floor, COLUMNS // FLOOR_PATCH)
    row = block_row * FLOOR_PATCH + cell[1] % FLOOR_PATCH
    return row * COLUMNS + block_column * FLOOR_PATCH + cell[0] % FLOOR_PATCH


def along_floor(tile: int, cells: int) -> int:
    """Return the floor tile that lies so many cells east of `tile` in its repeating patch."""
    return tile - tile % FLOOR_PATCH + (tile + cells) % FLOOR_PATCH


def wall_tile(corner: tuple[bool, ...], variant: int) -> int:
    return (8 + 3 * variant) * COLUMNS + _WALL_NUMBERS[corner]


def slope_tile(corner: tuple[bool, ...], slope: Slope, variant: int) -> int:
    inside, outside = corner[slope.cut], corner[3 - slope.cut]
    sides = 0 if inside and outside else 1 if inside else 2
    return (FIRST_SLOPE_ROW + 3 * variant + sides) * COLUMNS + slope.number


def skirt_tile(slope: Slope) -> int:
    """Return the tile for the wall face that hangs below a slope over a southern quarter."""
    return (FIRST_SLOPE_ROW + 3 * WALL_VARIANTS) * COLUMNS + slope.number


def is_skirt(tile: AnyTile) -> bool:
    return isinstance(tile, int) and tile // COLUMNS == FIRST_SLOPE_ROW + 3 * WALL_VARIANTS


def player_tile(facing: Direction, frame: int) -> int:
    return 21 * COLUMNS + FACINGS.index(facing) * FRAMES + frame


def circle_tile(column: int, row: int) -> int:
    return (22 + row) * COLUMNS + column


def top_left(tile: int) -> tuple[int, int]:
    """Return the pixel of a tile's top left corner in the atlas."""
    return tile % COLUMNS * TILE, tile // COLUMNS * TILE
