"""Moss and carpets: decoration that lies across cells, in pieces like those of terrain."""

from collections import Counter
from collections.abc import Iterable, Iterator

from thinwall.art.painted.decor import hash_place, is_mossy
from thinwall.art.painted.terrain import piece
from thinwall.art.scene import Scene
from thinwall.art.theme.atlas import average_colour
from thinwall.art.theme.sheet import TILE, Placement, Tile
from thinwall.geometry.grid import Box, Cell
from thinwall.level.model.room import ROCK, Room

_PLOT = 6  # cells. Each square of this side may hold a patch of moss.


def patches(scene: Scene, box: Box) -> Iterator[Placement]:
    """Yield the tiles of moss and carpet on the top left corners of the cells in `box`."""
    around = box.grown(1).within(scene.layout.box)
    green = "#" + bytes(average_colour(scene.atlas.tile(Tile.MOSS))).hex()
    yield from _tiles_for("moss", _moss_in(scene, around), box, green)
    seats = {seat for row in scene.owners(around) for seat in row if seat > ROCK}
    for room in map(scene.layout.room, sorted(seats)):
        yield from _tiles_for("rug", carpet_in(scene, room), box)


def carpet_in(scene: Scene, room: Room) -> list[Cell]:
    """Return the cells of a room's carpet, or none. Only some rectangular rooms have one."""
    if room.shape != "rectangle" or not room.ordinary or not (room.id + scene.salt) % 3:
        return []
    cells = list(_carpet_box(room).cells())
    return cells if cells == list(_cells_without_terrain(scene, room.id, cells)) else []


def _moss_in(scene: Scene, box: Box) -> Iterator[Cell]:
    for column, row in box.in_blocks(_PLOT).cells():
        chance = hash_place(column, row, scene.salt + 2)
        x, y = column * _PLOT + 2 + (chance & 1), row * _PLOT + 2 + (chance >> 1 & 1)
        seat = scene.owner((x, y)) if chance >> 2 & 3 else ROCK
        if seat > ROCK and is_mossy(scene, scene.layout.room(seat)):
            blob = (
                (a, b)
                for a, b in Box.at((x, y)).grown(2).cells()
                if (a - x) ** 2 + (b - y) ** 2 <= 1 + hash_place(a, b, chance) % 5
            )
            yield from _cells_without_terrain(scene, seat, blob)


def _carpet_box(room: Room) -> Box:
    """Return the strip down the middle of a room for a carpet, or an empty box if none fits."""
    left, top, right, bottom = box = room.ground.box
    aside = max(2, (min(box.width, box.height) - 2) // 2)
    across, down = (2, aside) if box.width > box.height else (aside, 2)
    strip = Box(left + across, top + down, right - across, bottom - down)
    return strip if min(strip.width, strip.height) > 1 else Box(0, 0, 0, 0)


def _cells_without_terrain(scene: Scene, seat: int, cells: Iterable[Cell]) -> Iterator[Cell]:
    """Yield those of the cells that appear to be in the room `seat` and have no terrain."""
    return (it for it in cells if scene.owner(it) == seat and not scene.layout.terrain_kind(it))


def _tiles_for(name: str, cells: Iterable[Cell], box: Box, colour: str = "") -> Iterator[Placement]:
    """Yield the pieces of the terrain sheet `name` that cover `cells`, on corners in `box`."""
    shapes: Counter[Cell] = Counter()
    for x, y in cells:
        shapes.update({(x + 1, y + 1): 1, (x, y + 1): 2, (x + 1, y): 4, (x, y): 8})
    for (x, y), shape in shapes.items():
        if box.holds((x, y)):
            tile = piece(name, shape, (x, y))._replace(colour=colour)
            yield Placement(tile, x * TILE - TILE // 2, y * TILE - TILE // 2)
