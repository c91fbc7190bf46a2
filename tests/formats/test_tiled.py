"""Tiled maps, read back by arcade, pytiled_parser and Tiled itself, after moving the folder."""

import os
import subprocess
from functools import reduce
from pathlib import Path

import pytest
import pytiled_parser
from PIL import Image, ImageChops

import thinwall
from tests.support import STYLES, drawn, edges_along, explore, explore_level
from thinwall.art.atlas import atlas
from thinwall.art.paint import paint
from thinwall.art.scene import Scene
from thinwall.art.tiles import Tile


def exported(style, **options):
    level = thinwall.generate(3, style, (40, 36))
    Path("first").mkdir()
    thinwall.export(level, "first/my 洞窟.v2.tmj", **options)
    return level, Path("first").rename("moved").resolve() / "my 洞窟.v2.tmj"


def layers_of(path):
    return {layer.name: layer for layer in pytiled_parser.parse_map(path).layers}


def corners(shape):
    x, y = shape.coordinates
    return [((x + point.x) / 24, (y + point.y) / 24) for point in shape.points]


def cell_under(x, y):
    return int(x), int(y)


def gates_in(layers):
    gates = (shape for shape in layers["passages"].tiled_objects if shape.class_ == "gate")
    return [tuple(cell_under(*point) for point in corners(gate)) for gate in gates]


def marker(layers, name):
    (point,) = layers[name].tiled_objects
    return cell_under(point.coordinates.x / 24, point.coordinates.y / 24)


@pytest.mark.parametrize("style", STYLES)
def test_flooding_the_walls_layer_matches_the_game(style):
    level, path = exported(style)
    layers = layers_of(path)
    walls = {edge for line in layers["walls"].tiled_objects for edge in edges_along(corners(line))}
    found = explore(marker(layers, "start"), lambda a, b: {a, b} not in walls, gates_in(layers))
    assert found == explore_level(level)
    assert marker(layers, "exit") == level.exit


@pytest.mark.parametrize("style", STYLES)
def test_a_rooms_polygon_goes_round_its_cells(style):
    level, path = exported(style)
    for shape in layers_of(path)["rooms"].tiled_objects:
        room, points = level.room(shape.properties["room"]), corners(shape)
        fence = set(edges_along([*points, points[0]]))
        assert all(len(edge.intersection(room.cells)) == 1 for edge in fence)
        assert explore(room.centre, lambda a, b, fence=fence: {a, b} not in fence)[0] >= set(
            room.cells
        )


@pytest.mark.parametrize("style", STYLES)
def test_flooding_the_thick_forms_tiles_matches_the_game(style):
    level, path = exported(style, thick=True)
    layers = layers_of(path)
    solid = layers["solid"].data
    assert (len(solid[0]), len(solid)) == (81, 73)
    tiles, _ = explore(
        marker(layers, "start"), lambda _, b: not solid[b[1]][b[0]], gates_in(layers)
    )
    cells, edges = explore_level(level)
    assert {(x // 2, y // 2) for x, y in tiles if x % 2 and y % 2} == cells
    assert {(x, y) for x, y in tiles if (x + y) % 2} == {
        (a[0] + b[0] + 1, a[1] + b[1] + 1) for a, b in edges
    }


@pytest.mark.linux
@pytest.mark.parametrize("thick", [False, True])
def test_arcade_loads_the_map(window, thick):
    import arcade

    level, path = exported("islands", thick=thick)
    tilemap = arcade.load_tilemap(path)
    assert set(tilemap.object_lists) == {"walls", "passages", "rooms", "things", "start", "exit"}
    assert len(tilemap.object_lists["passages"]) == len(level.passages)
    start = tilemap.object_lists["start"][0].shape
    assert arcade.get_sprites_at_point(start, tilemap.sprite_lists["floor"])
    assert not thick or not arcade.get_sprites_at_point(start, tilemap.sprite_lists["solid"])


@pytest.mark.linux
@pytest.mark.parametrize("style, thick", [("caverns", False), ("packed", False), ("halls", True)])
def test_tiled_itself_draws_the_map_as_the_game_does(style, thick):
    level, path = exported(style, thick=thick)
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"}
    subprocess.run(["tmxrasterizer", path, "drawn.png"], env=offscreen, check=True)
    with Image.open("drawn.png") as drawn:
        assert drawn.size == ((81 * 24, 73 * 24) if thick else (40 * 24, 36 * 24))
        assert drawn.convert("RGBA").getchannel("A").getextrema() == (255, 255)
        if not thick:
            error = ImageChops.difference(drawn.convert("RGB"), paint(Scene(level), level.box, 24))
            assert max(most for _, most in error.getextrema()) <= 3


def test_a_straight_wall_is_one_line():
    thinwall.export(drawn("+-+-+-+\n|a a a|\n+ + + +\n|a a a|\n+-+-+-+"), "a.tmj")
    lines = sorted(map(corners, layers_of(Path("a.tmj"))["walls"].tiled_objects))
    assert lines == [[(0, 0), (0, 2)], [(0, 0), (3, 0)], [(0, 2), (3, 2)], [(3, 0), (3, 2)]]


def test_in_the_thick_form_marks_and_walls_have_tiles_of_their_own():
    thinwall.export(drawn("+-+-+-+\n|sSaDb|\n+-+-+-+", secrets="s"), "a.tmj", thick=True)
    layers = layers_of(Path("a.tmj"))
    with Image.open("a-tiles.png") as sheet:

        def tile_at(layer, x, y):
            row, column = divmod(layers[layer].data[y][x] - 1, sheet.width // 24)
            return sheet.crop((column * 24, row * 24, column * 24 + 24, row * 24 + 24)).tobytes()

        def stacked(*tiles):
            pictures = (Image.new("RGBA", (24, 24)), *map(atlas("caverns").tile, tiles))
            return reduce(Image.alpha_composite, pictures).tobytes()

        assert [tile_at("features", x, 1) for x in range(1, 6)] == [
            *(stacked(Tile.CHEST), stacked(Tile.BLOCK, Tile.TELL_V), stacked(Tile.START)),
            *(stacked(Tile.DOOR_V), stacked(Tile.STAIRS)),
        ]
        assert tile_at("solid", 1, 0) == stacked(Tile.BLOCK_FACE)
        assert tile_at("solid", 1, 2) == stacked(Tile.BLOCK)
