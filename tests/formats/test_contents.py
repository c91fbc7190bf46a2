"""Terrain, things, locks and names, in each format. The level is small enough to check by eye."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
import pytiled_parser
from PIL import Image

import thinwall
from tests.support import FIXTURES, edges_along
from thinwall.art.views import VIEWS
from thinwall.formats.export import FORMATS

PATH = FIXTURES / "level-v1-contents.json"
LEVEL = thinwall.load(PATH)

DRAWING = """\
+-+-+-+-+-+-+-+-+
|< a a|; b bLc /|
+     +     +   +
|a a a'b ! b|c c|
+     ~~~~~ +L+-+
|a a ,~~~~~,|d d|
+'+-+J+-+%%%+   +
|e & e|$|%%%%> $|
+     + +-+-+-+-+
|K e eS?|########
+-+-+-+-+########
"""
LISTS = """\
Start: (0, 0) in room 1
Stairs down: (6, 3) in room 4

Locks:
  gold: the door from (5, 0) in room 2 to (6, 0) in room 3
  iron: the portcullis from (6, 1) in room 3 to (6, 2) in room 4

Drops, which lead one way:
  from (2, 2) in room 1 to (2, 3) in room 5

Secret doors:
  between (2, 4) in room 5 and (3, 4) in room 6

Treasure:
  (3, 3) in room 6
  (7, 3) in room 4

Key:
  (0, 4) in room 5, opens gold

Lever:
  (7, 0) in room 3, opens iron

Spawn:
  (4, 1) in room 2

Rooms:
  2. Ford. Water bars the way.
"""


def test_the_stored_file_opens_whole():
    thinwall.save(LEVEL, "again.json")
    saved = json.loads(Path("again.json").read_text())
    assert saved.pop("thinwall") == {"generated_words": {}}  # its words are all a user's
    assert saved == json.loads(PATH.read_text())
    assert (LEVEL.title, LEVEL.room(2).name, LEVEL.room(2).vault) == (
        *("The Small Deeps", "Ford", "ford"),
    )
    assert [LEVEL.terrain_at((x, 2)) for x in range(1, 4)] == ["floor", "shallows", "water"]
    assert LEVEL.solution()[4] == (0, 4) and (7, 0) in LEVEL.solution()


def test_the_drawing_shows_and_lists_them():
    text = thinwall.export(LEVEL, "a.txt")[0].read_text()
    assert text.startswith(DRAWING) and text.endswith(LISTS)
    assert all(entry in text for entry in ("The Small Deeps:", "% lava", "& statue", "J drop"))


def test_the_tabletop_sees_across_brinks_and_its_key_lists_the_rest():
    path, key, _ = thinwall.export(LEVEL, "a.uvtt")
    vtt = json.loads(path.read_text())
    lines = ([(point["x"], point["y"]) for point in line] for line in vtt["line_of_sight"])
    walls = [edge for line in lines for edge in edges_along(line)]
    assert {(2, 2), (3, 2)} not in walls and {(3, 2), (3, 3)} in walls
    assert [tuple(portal["position"].values()) for portal in vtt["portals"]] == [(6, 0.5), (6.5, 2)]
    assert key.read_text().endswith(LISTS)


def test_the_tiled_map_has_them_as_objects_and_tiles():
    path = thinwall.export(LEVEL, "a.tmj")[0]
    tiled = pytiled_parser.parse_map(path.resolve())
    layers = {layer.name: layer for layer in tiled.layers}
    things = layers["things"].tiled_objects
    assert [(it.class_, *it.coordinates, *it.properties.values()) for it in things[1:5:3]] == [
        ("key", 0, 120, "key", "gold", False, ""),
        ("statue", 24, 96, "statue", "", True, ""),
    ]
    ways = [way.properties for way in layers["passages"].tiled_objects]
    assert [(way["room_a"], way["room_b"]) for way in ways if way["one_way"]] == [(1, 5)]
    assert [way["lock"] for way in ways if way["lock"]] == ["gold", "iron"]
    assert {line.class_ for line in layers["walls"].tiled_objects} == {"wall", "brink"}
    assert layers["rooms"].tiled_objects[1].properties["title"] == "Ford"
    assert [it.name for it in layers["names"].tiled_objects] == ["Ford"]
    assert [(it.class_, it.properties["lock"]) for it in layers["locks"].tiled_objects] == [
        *(("padlock", "gold"), ("portcullis", "iron"), ("cog", "iron"))
    ]
    assert layers["terrain"].data[2][3] and not layers["terrain"].data[0][7]
    assert tiled.properties["title"] == "The Small Deeps"
    assert [name for name, layer in layers.items() if layer.visible] == [
        *("floor", "decor", "terrain", "bridges", "stonework", "features", "things", "locks")
    ]
    objects = [it.id for layer in tiled.layers[5:] for it in layer.tiled_objects]
    assert tiled.next_layer_id == max(layer.id for layer in tiled.layers) + 1 == len(layers) + 1
    assert len(set(objects)) == len(objects) and max(objects) < tiled.next_object_id


def picture(level, **options):
    with Image.open(thinwall.export(level, "a.png", force=True, **options)[0]) as image:
        return image.convert("RGB")


@pytest.mark.parametrize("view", VIEWS)
def test_each_thing_and_terrain_shows_but_the_players_see_nothing_that_can_be_carried(view):
    whole = picture(LEVEL, view=view, gm=True), picture(LEVEL, view=view)

    def shows(**changes):
        level = replace(LEVEL, **changes)
        return picture(level, view=view, gm=True) != whole[0], picture(level, view=view) != whole[1]

    def moved(kind, cell):
        return tuple(replace(it, at=cell) if it.kind == kind else it for it in LEVEL.things)

    assert shows(things=moved("lever", (7, 1))) == (True, True)
    assert shows(things=moved("key", (1, 4))) == (True, False)
    assert shows(things=moved("spawn", (4, 0))) == (True, False)
    assert shows(things=tuple(it for it in LEVEL.things if it.at != (7, 3))) == (True, False)
    for name in ("grass", "shallows", "lava"):
        rest = {other: ground for other, ground in LEVEL.terrain.items() if other != name}
        assert shows(terrain=type(LEVEL.terrain)(rest)) == (True, True)
    level_ways = tuple(replace(way, one_way=False) for way in LEVEL.passages)
    assert shows(passages=level_ways) == (True, True)


@pytest.mark.parametrize("seed", [1, 3])
def test_every_format_has_a_sea_that_reaches_the_edge_and_no_wall_beyond_the_map(seed):
    level = thinwall.generate(seed, "islands", (44, 36))
    for ending, format in FORMATS.items():
        if ending != ".gif":
            small = {"cell_size": 20} if "cell_size" in format.options else {}
            thinwall.export(level, f"a{ending}", **small)
    thinwall.export(level, "thick.tmj", thick=True)
    drawing = Path("a.txt").read_text("utf-8").partition("\n\n")[0]
    assert list(map(len, drawing.splitlines())) == [89] * 73
    lines = json.loads(Path("a.uvtt").read_text())["line_of_sight"]
    ends = [(point["x"], point["y"]) for line in lines for point in line]
    walls = json.loads(Path("a.foundry.json").read_text())["walls"]
    ends += [(wall["c"][at] / 20, wall["c"][at + 1] / 20) for wall in walls for at in (0, 2)]
    assert all(0 <= x <= 44 and 0 <= y <= 36 for x, y in ends)
