import pytest
from PIL import Image

import thinwall
from tests.support import STYLES, drawn, without_secrets
from thinwall.art import placement, tiles
from thinwall.art.atlas import atlas
from thinwall.art.paint import VIEWS, paint
from thinwall.art.scene import Scene
from thinwall.art.tiles import Tile
from thinwall.cavern.grid import Box


def test_there_are_47_corners_counting_solid_rock_and_open_floor():
    assert len(tiles.WALL_CORNERS) + 2 == 47


@pytest.mark.parametrize("theme", STYLES)
def test_every_tile_is_drawn_in_every_atlas(theme):
    walls = [
        tiles.wall_tile(corner, variant) for corner in tiles.WALL_CORNERS for variant in range(3)
    ]
    player = [tiles.player_tile(facing, frame) for facing in tiles.FACINGS for frame in range(3)]
    assert [
        tile for tile in (*Tile, *walls, *player) if not atlas(theme).tile(tile).getbbox()
    ] == []


def test_a_door_sits_on_the_middle_of_its_edge():
    level = drawn("+-+-+\n|aDb|\n+'+ +\n|c|b|\n+-+-+")
    found = {feature.placement for feature in placement.features(Scene(level), level.grid.box)}
    assert found >= {(Tile.DOOR_V, 12, 0), (Tile.ARCH_H, 0, 12)}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("style", STYLES)
def test_the_players_map_is_the_picture_of_a_level_with_no_secrets(style, view):
    level = thinwall.generate(3, style)
    plain = without_secrets(level, rock=style != "packed")
    pictures = [
        paint(scene, level.grid.box, 24, view)
        for scene in (Scene(level, "mapped"), Scene(plain), Scene(level))
    ]
    assert pictures[0] == pictures[1] != pictures[2]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("size", [5, 11, 24])
def test_pieces_of_a_picture_meet_without_a_seam(view, size):
    scene = Scene(thinwall.generate(1, "packed", (18, 18)))
    pieced = Image.new("RGB", (18 * size, 18 * size))
    for block in Box(0, 0, 6, 6).cells():
        box = Box.at(block).times(3)
        pieced.paste(paint(scene, box, size, view), box.times(size)[:2])
    assert pieced == paint(scene, scene.level.grid.box, size, view)
