"""Tiled maps, read back by arcade, pytmx and Tiled itself, after moving the folder."""

import json
import os
import subprocess
from dataclasses import replace
from functools import reduce
from itertools import chain
from pathlib import Path
from zlib import crc32

import pytest
import pytiled_parser
import pytmx
from PIL import Image, ImageChops

import thinwall
from tests.support import (
    STYLES,
    beside,
    drawn,
    edges_along,
    explore,
    explore_level,
    masonry,
    solids,
)
from thinwall.art.paint import paint
from thinwall.art.painted import placement
from thinwall.art.scene import Scene
from thinwall.art.theme.atlas import atlas
from thinwall.art.theme.sheet import Tile


def exported(style, ending=".tmj", **options):
    level = thinwall.generate(4, style, (40, 36))
    Path("first").mkdir()
    thinwall.export(level, f"first/my 洞窟.v2{ending}", **options)
    return level, Path("first").rename("moved").resolve() / f"my 洞窟.v2{ending}"


def layers_of(path):
    return {layer.name: layer for layer in pytiled_parser.parse_map(path).layers}


def corners(shape):
    x, y = shape.coordinates
    return [(round((x + point.x) / 24, 3), round((y + point.y) / 24, 3)) for point in shape.points]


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
@pytest.mark.parametrize("ending", [".tmj", ".tmx"])
@pytest.mark.parametrize("thick", [False, True])
@pytest.mark.slow
def test_arcade_loads_the_map(window, thick, ending):
    import arcade

    level, path = exported("islands", ending, thick=thick)
    tilemap = arcade.load_tilemap(path)
    assert set(tilemap.object_lists) == {"walls", "passages", "rooms", "names", "start", "exit"}
    assert [it.properties["kind"] for it in tilemap.sprite_lists["things"]] == [
        it.kind for it in level.things
    ]
    assert len(tilemap.object_lists["passages"]) == len(level.passages)
    start = tilemap.object_lists["start"][0].shape
    assert arcade.get_sprites_at_point(start, tilemap.sprite_lists["floor"])
    assert not thick or not arcade.get_sprites_at_point(start, tilemap.sprite_lists["solid"])


@pytest.mark.linux
@pytest.mark.parametrize("style, thick", [("caverns", False), ("packed", False), ("halls", True)])
def test_tiled_itself_draws_both_formats_alike_and_much_as_the_game_does(style, thick):
    def rasterised(name):
        offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"}
        subprocess.run(["tmxrasterizer", name, "drawn.png"], env=offscreen, check=True)
        with Image.open("drawn.png") as drawn:
            assert drawn.convert("RGBA").getchannel("A").getextrema() == (255, 255)
            return drawn.convert("RGB")

    level, path = exported(style, thick=thick)
    picture = rasterised(path)
    assert picture == rasterised(thinwall.export(level, "a.tmx", thick=thick)[0])
    assert picture.size == ((81 * 24, 73 * 24) if thick else (40 * 24, 36 * 24))
    if not thick:  # a fixed tileset has no sloping walls and no patches of moss
        scene = Scene(level)
        error = ImageChops.difference(picture, paint(scene, level.box, 24))
        assert sum(error.convert("L").histogram()[:4]) > 0.8 * error.width * error.height
        around = level.box.grown(1)
        for _, x, y in chain(placement.covers(scene, around), placement.walls(scene, around)):
            error.paste(0, (x, y, x + 24, y + 24))
        assert max(error.tobytes()) <= 1  # all else differs only by rounding, where tiles blend


@pytest.mark.parametrize("style", STYLES)
def test_pytmx_reads_the_walls_from_the_tiles_properties(style):
    level, path = exported(style, ".tmx")
    tiled = pytmx.TiledMap(str(path))

    def about(layer, x, y):
        return tiled.get_tile_properties_by_gid(tiled.get_layer_by_name(layer).data[y][x]) or {}

    sides = dict(zip("ewsn", beside((0, 0)), strict=True))
    built = masonry(level) | {frozenset(it.ends) for it in level.passages if it.kind == "secret"}
    for x, y in level.box.cells():
        blocked = any(about(layer, x, y).get("collides") for layer in ("floor", "terrain"))
        if level.room_at((x, y)):
            assert not blocked or about("bridges", x, y)["kind"] == "bridge"
            walled = {
                side for side, (dx, dy) in sides.items() if {(x, y), (x + dx, y + dy)} in built
            }
            assert set(about("stonework", x, y).get("walls", "")) == walled
        else:
            assert blocked or (x, y) in solids(level)
    things = tiled.get_layer_by_name("things")
    assert [(it.kind, (it.x // 24, it.y // 24)) for it in things] == [
        (it.kind, it.at) for it in level.things
    ]
    assert [it.name for it in tiled.get_layer_by_name("names")] == [it.name for it in level.rooms]


def test_a_theme_has_one_tileset_and_all_themes_the_same_ids():
    def tileset(seed, style, **options):
        level = thinwall.generate(seed, style, (20, 20))
        path, *_ = thinwall.export(level, "a.tmj", force=True, **options)
        return json.loads(path.read_text())["tilesets"], Path("a-tiles.png").read_bytes()

    first = tileset(1, "caverns")
    assert first == tileset(2, "caverns") == tileset(3, "caverns", thick=True)
    assert all(tileset(1, style)[0] == first[0] for style in STYLES)
    # People repaint the sheet, so no later release may move a tile.
    kinds = [(it["id"], it["properties"]) for it in first[0][0]["tiles"] if it["id"] < 784]
    assert crc32(json.dumps(kinds).encode()) == 743779424


def test_a_users_words_stay_text_in_xml():
    words = '"><a b="&amp;\n\t洞'
    level = replace(thinwall.generate(1, size=(8, 8)), title=words + "\0")
    path, _ = thinwall.export(level, "a & b.tmx")
    assert pytmx.TiledMap(str(path)).properties["title"] == words + "\ufffd"


def test_a_straight_wall_is_one_line():
    thinwall.export(drawn("+-+-+-+\n|a a a|\n+ + + +\n|a a a|\n+-+-+-+"), "a.tmj")
    lines = sorted(map(corners, layers_of(Path("a.tmj"))["walls"].tiled_objects))
    assert [(0.5, 0), (2.5, 0)] in lines and len(lines) == 4 + 4 * 2  # two for each worn corner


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

        assert [tile_at("features", x, 1) for x in range(2, 6)] == [
            *(stacked(Tile.BLOCK, Tile.TELL_V), stacked(Tile.START)),
            *(stacked(Tile.DOOR_V), stacked(Tile.STAIRS)),
        ]
        assert tile_at("solid", 1, 0) == stacked(Tile.BLOCK_FACE)
        assert tile_at("solid", 1, 2) == stacked(Tile.BLOCK)


def test_a_users_own_fields_are_properties_in_both_forms():
    own = {"hp": 12, "odds": 0.5, "boss": True, "notes": "A\nB", "loot": ["gem", 2], "big": 2**40}
    own |= {"digits": "12", "x": 1, "type": "elite", "solid": "maybe"}
    file = json.loads(thinwall.dumps(thinwall.generate(1, size=(24, 20)))) | {"layers": 3}
    for key in ("rooms", "passages", "things"):
        file[key][0] |= own
    level = thinwall.loads(json.dumps(file))
    wanted = {"hp": 12, "odds": 0.5, "boss": True, "notes": "A\nB", "loot": '["gem", 2]'}
    wanted |= {"big": str(2**40), "digits": "12", "own_x": 1, "own_type": "elite"}
    as_json = json.loads(thinwall.export(level, "a.tmj")[0].read_bytes())
    as_xml = pytmx.TiledMap(thinwall.export(level, "a.tmx")[0])
    for name in ("rooms", "passages", "things"):
        (layer,) = (layer for layer in as_json["layers"] if layer["name"] == name)
        listed = {it["name"]: it["value"] for it in layer["objects"][0]["properties"]}
        for found in listed, as_xml.get_layer_by_name(name)[0].properties:
            assert {key: found[key] for key in wanted} == wanted
            assert found["own_solid" if name == "things" else "solid"] == "maybe"
    assert as_xml.properties["own_layers"] == 3


def test_godots_and_unitys_importers_are_told_what_is_not_solid():
    tiled = pytmx.TiledMap(thinwall.export(thinwall.generate(1, size=(24, 20)), "a.tmx")[0])
    for name, node in (("rooms", "area"), ("passages", "line"), ("walls", None)):
        layer = tiled.get_layer_by_name(name)
        assert {shape.properties["godot_node_type"] or None for shape in layer} == {node}
        assert layer.properties.get("unity:ignore") == ("Collision" if node else None)
    assert not any((shape.name or "").isdigit() for shape in tiled.objects)
