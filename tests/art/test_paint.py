import pytest
from PIL import Image, ImageStat

import thinwall
from tests.support import STYLES, drawn, without_secrets
from thinwall.art.paint import paint
from thinwall.art.painted import placement
from thinwall.art.scene import Scene
from thinwall.art.theme import sheet as tiles
from thinwall.art.theme.atlas import atlas
from thinwall.art.theme.sheet import Tile
from thinwall.art.views import VIEWS
from thinwall.geometry.grid import Box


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
    found = {placement.place_mark(Scene(level), mark) for mark in Scene(level).marks()}
    assert found >= {(Tile.DOOR_V, 12, 0), (Tile.ARCH_H, 0, 12)}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("style", STYLES)
def test_the_players_map_is_the_picture_of_a_level_with_no_secrets(style, view):
    level = thinwall.generate(3, style)
    draft = thinwall.edit(plain := without_secrets(level))
    for room in plain.rooms:
        if room.hallway and len(plain.links(room)) == 1:  # it led only to a secret door
            draft.fill(room.cells)
    plain = draft.level
    pictures = [
        paint(scene, level.box, 24, view)
        for scene in (Scene(level, "mapped"), Scene(plain, "mapped"), Scene(level))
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
    assert pieced == paint(scene, scene.level.box, size, view)


ROOMS = """
    +-+-+-+-+-+-+
    |a a a|b b b|
    + + + + + + +
    |a a aDb b b|
    + + + + + + +
    |a a a|b b b|
    +S+-+-+-+'+-+
    |s s s|c c c|
    + + + + + + +
    |s s s|c c c|
    +-+-+-+-+-+-+
"""


def rooms():
    return drawn(ROOMS, secrets="s", start=(0, 0), exit=(5, 4))


def shows(picture, tile, x, y):
    """Whether every solid pixel of a tile is in the picture, with its top left at (x, y)."""
    wanted = atlas("caverns").tile(tile)
    there = picture.crop((x, y, x + 24, y + 24))
    pixels = zip(wanted.getdata(), there.getdata(), strict=True)
    return all(ours[:3] == theirs for ours, theirs in pixels if ours[3] == 255)


def test_a_wall_is_painted_as_a_light_cap_along_its_edge_and_nowhere_else():
    picture = paint(Scene(rooms()), Box(0, 0, 6, 5), 24).convert("L")

    def brightness(x, y):
        return ImageStat.Stat(picture.crop((x - 2, y - 3, x + 2, y + 1))).mean[0]

    walls = [(72, 18), (72, 62), (36, 72), (132, 72), (72, 100), (108, 119)]
    open_edges = [(24, 40), (48, 40), (120, 40), (36, 48), (120, 100)]
    assert min(brightness(*at) for at in walls) > 125 > max(brightness(*at) for at in open_edges)


def test_doors_are_painted_shut_until_they_are_opened():
    level = rooms()
    shut, opened = (
        paint(Scene(level, opened=ways), Box(0, 0, 6, 5), 24) for ways in ((), level.passages)
    )
    for before, after, x, y in (
        (Tile.DOOR_V, Tile.OPEN_DOOR_V, 60, 24),
        (Tile.TELL_H, Tile.BREACH_H, 0, 60),
    ):
        assert shows(shut, before, x, y) and not shows(shut, after, x, y)
        assert shows(opened, after, x, y) and not shows(opened, before, x, y)


def test_the_start_the_stairs_and_the_treasure_are_painted_on_their_cells():
    level = drawn(ROOMS, secrets="s", start=(1, 1), exit=(4, 1))
    picture = paint(Scene(level), Box(0, 0, 6, 5), 24)
    assert shows(picture, Tile.STAIRS, 96, 24) and shows(picture, Tile.CHEST, 24, 72)
    assert picture.getpixel((36, 30))[0] > picture.getpixel((60, 30))[0] + 40  # the pale stairs up
