import base64
import json
import re
from dataclasses import replace
from io import BytesIO
from itertools import filterfalse, pairwise
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

import thinwall
from tests.support import (
    STYLES,
    drawn,
    edges_along,
    explore,
    explore_level,
    gates_of,
    masonry,
    open_cells,
    solids,
)
from thinwall.art.theme import atlas
from thinwall.art.theme.sheet import SECRET_FLOOR, floor_tile, top_left
from thinwall.formats.job import Job
from thinwall.formats.tabletop.table import Tabletop


def exported(style):
    level = thinwall.generate(3, style, vaults=["throne-room"])  # which has columns
    paths = thinwall.export(level, "a.dd2vtt", cell_size=20)
    return level, json.loads(paths[0].read_text()), paths[1].read_text()


def edges_of(lines):
    return [edge for line in lines for edge in edges_along([(p["x"], p["y"]) for p in line])]


def is_a_column(line):
    """Tell whether a line is a closed square half a cell wide."""
    corners = [(point["x"] - line[0]["x"], point["y"] - line[0]["y"]) for point in line]
    return corners == [(0, 0), (0.5, 0), (0.5, 0.5), (0, 0.5), (0, 0)]


def squares_in(pattern, key):
    return [((int(a), int(b)), (int(c), int(d))) for a, b, c, d in re.findall(pattern, key)]


@pytest.mark.parametrize("style", STYLES)
def test_flooding_the_walls_with_the_keys_gates_matches_the_game(style):
    level, vtt, key = exported(style)
    walls = edges_of(lines := [line for line in vtt["line_of_sight"] if not is_a_column(line)])
    assert len(walls) == len(set(walls)) > 4 * len(lines)
    gates = squares_in(r"G\d+: \((\d+), (\d+)\).* and \((\d+), (\d+)\)", key)
    assert gates == gates_of(level)
    secret = squares_in(r"between \((\d+), (\d+)\).* and \((\d+), (\d+)\)", key)
    drops = squares_in(r"\n  from \((\d+), (\d+)\).* to \((\d+), (\d+)\)", key)
    assert set(walls) == masonry(level) | set(map(frozenset, secret))
    walls, painted = set(walls) - set(map(frozenset, secret)), open_cells(level) | solids(level)

    def may_step(a, b):
        return {a, b} not in walls and b not in painted and (b, a) not in drops

    assert explore(level.start, may_step, gates) == explore_level(level)
    ways = (way for way in level.passages if way.kind != "gate")
    doors = {frozenset(way.ends) for way in ways if way.kind == "door" or way.lock}
    assert set(edges_of(portal["bounds"] for portal in vtt["portals"])) == doors


def test_the_file_has_what_the_importers_need():
    level, vtt, key = exported("halls")
    assert vtt["format"] == 0.3
    rounds = {(int(it[0]["x"]), int(it[0]["y"])) for it in vtt["line_of_sight"] if is_a_column(it)}
    assert rounds == {thing.at for thing in level.things if thing.traits.hides} != set()
    assert vtt["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 64, "y": 56},
        "pixels_per_grid": 20,
    }
    assert Image.open(BytesIO(base64.b64decode(vtt["image"], validate=True))).size == (1280, 1120)
    assert {portal["closed"] for portal in vtt["portals"]} == {True}
    assert {portal["freestanding"] for portal in vtt["portals"]} == {False}
    assert vtt["lights"] and all(
        re.fullmatch("ff[0-9a-f]{6}", light["color"]) for light in vtt["lights"]
    )
    assert "set the grid size to 20" in key


def test_a_secret_door_is_a_wall_line_of_its_own():
    level, vtt, _ = exported("caverns")
    secrets = [way for way in level.passages if way.kind == "secret"]
    assert secrets
    for way in secrets:
        assert [frozenset(way.ends)] in (edges_of([line]) for line in vtt["line_of_sight"])


def picture_in(path):
    vtt = json.loads(path.read_text())
    return vtt["resolution"], Image.open(BytesIO(base64.b64decode(vtt["image"])))


@pytest.mark.parametrize(
    "cells, pixels", [(8, 100), (163, 100), (164, 50), (655, 25), (700, 20), (819, 20), (1024, 15)]
)
def test_a_square_is_100_pixels_unless_the_picture_would_be_too_large_to_import(cells, pixels):
    path, key, _ = thinwall.export(thinwall.generate(1, size=(cells, 8)), "a.uvtt")
    resolution, picture = picture_in(path)
    assert resolution["pixels_per_grid"] == pixels
    assert picture.size == (cells * pixels, 8 * pixels) and picture.width < 16_384
    assert ("grid" in key.read_text()) == (pixels != 100)


@pytest.mark.parametrize("side, pixels", [(83, 100), (84, 50), (335, 25), (500, 16)])
def test_a_picture_is_never_so_large_that_owlbear_shrinks_it(side, pixels):
    job = Job(replace(thinwall.generate(1, size=(8, 8)), width=side, height=side), Path())
    assert Tabletop(job).cell_size == pixels and (side * pixels) ** 2 <= 67 * 1024 * 1024
    assert Tabletop(job, for_foundry=True).cell_size == max(pixels, 20)


@pytest.mark.parametrize("seed", range(4))
def test_no_floor_of_a_secret_room_shows_outside_its_walls(seed):
    sheet = atlas.picture("atlas/caverns").copy()
    left, top = top_left(floor_tile(SECRET_FLOOR, (0, 0)))
    sheet.paste((0, 255, 0, 255), (left, top, left + 96, top + 96))
    sheet.save("green.png")
    level = thinwall.generate(seed, size=(40, 32), recipe={"tiles": "green.png", "nests": 1})
    path = thinwall.export(level, "a.uvtt", cell_size=24)[0]
    picture = picture_in(path)[1]
    assert (0, 255, 0) in picture.getdata()
    fogged = Image.new("L", picture.size)
    for line in json.loads(path.read_text())["line_of_sight"]:
        ImageDraw.Draw(fogged).line([(24 * it["x"], 24 * it["y"]) for it in line], 255)
    for room in filter(lambda room: room.secret, level.rooms):
        ImageDraw.floodfill(fogged, tuple(24 * part + 12 for part in room.centre), 255)
    assert not fogged.getpixel(tuple(24 * part + 12 for part in level.start))
    picture.paste(0, mask=fogged)
    assert (0, 255, 0) not in picture.getdata()


def test_tiles_stay_crisp_at_100_pixels():
    level = thinwall.generate(1, size=(12, 12))
    own, large = (
        picture_in(thinwall.export(level, f"{size}.uvtt", cell_size=size)[0])[1]
        for size in (24, None)
    )
    assert large.resize(own.size, Image.Resampling.NEAREST).tobytes() == own.tobytes()
    assert len(large.getcolors(10**6)) == len(own.getcolors(10**6))


def test_the_two_tabletop_endings_do_not_share_a_key():
    for name in ("a.uvtt", "a.dd2vtt"):
        thinwall.export(thinwall.generate(1, size=(8, 8)), name)
    assert Path("a.uvtt").read_bytes() == Path("a.dd2vtt").read_bytes()


def test_the_picture_shows_plain_wall_where_a_secret_door_is():
    def picture(edge):
        level = drawn(f"+-+-+-+\n|a a{edge}s|\n+ + + +\n|a aSs|\n+-+-+-+", secrets="s")
        if edge == "S":  # the same rooms, with the door in the other row
            level = replace(level, passages=level.passages[:1])
        return picture_in(thinwall.export(level, "a.uvtt", cell_size=24, force=True)[0])[1]

    assert picture("S").tobytes() == picture("|").tobytes()


def test_a_portal_lies_along_its_edge():
    thinwall.export(drawn("+-+-+\n|aDb|\n+D+ +\n|c'b|\n+-+-+"), "a.uvtt")
    portals = json.loads(Path("a.uvtt").read_text())["portals"]
    assert [(*portal["position"].values(), portal["rotation"]) for portal in portals] == [
        (1, 0.5, pytest.approx(1.5708, abs=1e-4)),
        (0.5, 1, 0),
    ]


@pytest.mark.parametrize("view", ["painted", "ink"])
def test_the_picture_is_also_a_file_named_by_its_size_and_shows_nothing_to_pick_up(view):
    level = thinwall.generate(3, size=(30, 25))
    path, _, file = thinwall.export(level, "a.uvtt", view=view, cell_size=24)
    assert file.name == "a-uvtt-30x25.png"
    assert file.read_bytes() == base64.b64decode(json.loads(path.read_text())["image"])
    moved = tuple(replace(it, at=level.start) if it.kind == "key" else it for it in level.things)
    bare = replace(level, things=tuple(it for it in moved if it.kind != "treasure"))
    assert bare.things != moved != level.things
    other = thinwall.export(bare, "b.uvtt", view=view, cell_size=24)[2]
    assert file.read_bytes() == other.read_bytes()


@pytest.mark.parametrize("style", ["caverns", "halls", "packed"])
def test_in_the_ink_view_the_walls_lie_on_the_drawn_ones(style):
    path = thinwall.export(thinwall.generate(3, style, (30, 25)), "a.uvtt", view="ink")[0]
    picture = picture_in(path)[1].convert("L")
    lines = json.loads(path.read_text())["line_of_sight"]
    spots = [
        ((a["x"] + b["x"]) * 50, (a["y"] + b["y"]) * 50)
        for line in filterfalse(is_a_column, lines)
        for a, b in pairwise(line)
    ]
    inked = [picture.crop((x - 5, y - 5, x + 5, y + 5)).getextrema()[0] < 60 for x, y in spots]
    assert all(inked)
    assert style == "packed" or any(x % 50 for x, _ in spots)  # the others have slopes
