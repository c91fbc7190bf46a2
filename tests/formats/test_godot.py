"""A Godot scene, read back as text. tests/other_systems loads it in Godot itself."""

import base64
import json
import re
import struct
from collections import defaultdict
from functools import partial
from itertools import pairwise, product
from math import ceil, dist
from pathlib import Path

import pytest

import make_pictures
import thinwall
from tests.support import ROOT, STYLES, beside, drawn, edges_along, key


class Scene:
    def __init__(self, level, name="a.tscn"):
        self.text = thinwall.export(level, name)[0].read_text("utf-8")
        self.nodes, self.resources = {}, {}
        for section in self.text.split("\n\n")[2:]:
            head, *lines = section.strip("\n").split("\n")
            own = dict(re.findall(r'(\w+)="(.*?)"', head)) | dict(
                it.split(" = ", 1) for it in lines
            )
            if "id" in own:
                self.resources[f'SubResource("{own["id"]}")'] = own
            else:
                path = f"{own.get('parent', '.')}/{own['name']}".removeprefix("./")
                assert path not in self.nodes
                self.nodes[path] = own

    def under(self, parent):
        return [it for it in self.nodes.values() if it.get("parent") == parent]

    def points(self, node, resource, name):
        numbers = map(float, re.findall(r"-?[\d.]+", self.resources[node[resource]][name][18:]))
        return [(x / 24, y / 24) for x, y in zip(numbers, numbers, strict=True)]


@pytest.mark.parametrize("style", STYLES)
def test_walls_stop_and_the_mesh_allows_just_the_steps_that_the_level_does(style):
    scene = Scene(level := thinwall.generate("moss", style, (40, 32)))
    ends = (scene.points(shape, "shape", "segments") for shape in scene.under("Walls"))
    runs = (run for own in ends for run in zip(own[::2], own[1::2], strict=True))
    runs = [tuple((round(x, 3), round(y, 3)) for x, y in run) for run in runs]
    assert runs == [side for outline in level.outlines() for side in pairwise(outline.points)]

    corners = scene.points(mesh := scene.nodes["Navigation"], "navigation_polygon", "vertices")
    polygons = scene.resources[mesh["navigation_polygon"]]["polygons"]
    sides, joined, covered = defaultdict(list), set(), []
    for numbers in (listed := re.findall(r"Array\((.*?)\)", polygons)):
        polygon = [corners[int(number)] for number in numbers.split(",")]
        xs, ys = zip(*polygon, strict=True)
        cells = list(
            product(range(int(min(xs)), ceil(max(xs))), range(int(min(ys)), ceil(max(ys))))
        )
        covered += cells
        joined |= {(a, b) for a in cells for b in beside(a) if b in cells}
        for (ax, ay), (bx, by), (cx, cy) in zip(
            polygon, polygon[1:] + polygon, polygon[2:] + polygon, strict=False
        ):
            assert (bx - ax) * (cy - by) - (by - ay) * (cx - bx) > -1e-6  # it is convex
            middle = (ax + bx) / 2 - 0.5, (ay + by) / 2 - 0.5
            sides[frozenset([(ax, ay), (bx, by)])].append(min(cells, key=partial(dist, middle)))
    joined |= {tuple(cells[::n]) for cells in sides.values() if cells[1:] for n in (1, -1)}
    assert sorted(covered) == sorted(cell for room in level.rooms for cell in room.cells)
    assert len(listed) < 0.65 * len(covered)
    linked = [it for it in level.passages if it.lock or it.one_way or it.kind in ("secret", "gate")]
    floor = (cell for room in level.rooms for cell in room.cells)
    assert joined == {(a, b) for a in floor for b in beside(a) if level.can_step(a, b, linked)}
    links = [it for it in scene.nodes.values() if it["type"] == "NavigationLink2D"]
    assert sorted(it["bidirectional"] == "false" for it in links) == sorted(
        it.one_way for it in linked
    )


def test_what_opens_is_a_body_of_its_own_and_only_a_door_stops_light():
    level = drawn("+\n|aDbPcSd'e>f|", things=[key("p", 0, 0)], start=(1, 0))
    scene = Scene(level)
    doorway = "Doorways/Doorway_{}_0_east"
    parts = [
        {it["name"] for part in ("", "/Leaf") for it in scene.under(doorway.format(x) + part)}
        & {"Leaf", "Occluder", "Link1", "Ledge", "Wall1"}
        for x in range(5)
    ]
    assert parts == [
        {"Leaf", "Occluder"},
        {"Leaf", "Link1"},
        {"Leaf", "Occluder", "Link1", "Wall1"},
        set(),
        {"Ledge", "Link1"},
    ]
    locked, found = scene.nodes[doorway.format(1)], scene.nodes["Things/Key_0_0"]
    assert locked["metadata/lock"] == found["metadata/opens"] == '"p"'
    assert (locked["position"], found["position"]) == ("Vector2(48, 12)", "Vector2(12, 12)")
    lines = (scene.points(it, "occluder", "polygon") for it in scene.under("Occluders"))
    dark = {edge for line in lines for edge in edges_along(line)}
    assert dark == set(map(frozenset, level.walls()))


def test_the_tiles_are_those_of_the_tiled_map():
    scene = Scene(level := thinwall.generate(3, size=(24, 16)))
    assert thinwall.export(level, "a.tmj") == [Path("a.tmj")]  # the picture is shared
    for layer in json.loads(Path("a.tmj").read_text())["layers"][:4]:
        data = base64.b64decode(scene.nodes[layer["name"].title()]["tile_map_data"].split('"')[1])
        cells = struct.iter_unpack("<hhHHHH", data[2:])
        ids = {y * 24 + x: row * 16 + column + 1 for x, y, _, column, row, _ in cells}
        assert ids == {at: id for at, id in enumerate(layer["data"]) if id}


def test_a_users_text_is_only_ever_a_quoted_value():
    text = 'a" \\\n\n[node name="X"]\r\nscript = ExtResource("x") 洞'
    file = json.loads(thinwall.dumps(thinwall.generate(1, size=(24, 16))))
    file["rooms"][0] |= {"name": text, text: [text, 10**30, 0.5, None, "\0\\u0000"]}
    scene = Scene(thinwall.loads(json.dumps(file)), 'my "cave".tscn')
    room = scene.nodes["Rooms/Room1"]
    assert json.loads(room["metadata/name"]) == text
    assert json.loads(room["metadata/fields"]) == {
        text: [text, str(10**30), 0.5, None, "\ufffd\\u0000"]
    }
    assert 'path="my -cave--tiles.png"' in scene.text and Path("my -cave--tiles.png").exists()


def test_the_example_comes_with_todays_scene():
    scene = Scene(make_pictures.example_level(), "level.tscn")
    assert scene.text == (ROOT / "docs/examples/godot/level.tscn").read_text("utf-8")
