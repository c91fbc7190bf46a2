"""A Foundry scene, walked by Foundry's rules for walls."""

import json
from pathlib import Path
from urllib.parse import unquote

import pytest
from PIL import Image

import thinwall
from tests.support import FIXTURES, STYLES, edges_along, explore, explore_level, gates_of, masonry
from thinwall import ThinwallError

NONE, LIMITED, NORMAL = 0, 10, 20


def scene_of(level, name="a.foundry.json", **options):
    return json.loads(thinwall.export(level, name, **options)[0].read_text("utf-8"))


def walls_by_edge(scene):
    size, walls = scene["grid"]["size"], {}
    for wall in scene["walls"]:
        x0, y0, x1, y1 = (part / size for part in wall["c"])
        for edge in edges_along([(x0, y0), (x1, y1)]):
            walls.setdefault(edge, []).append(wall)
    return walls


def stops(wall, cell, size):
    """Tell whether a wall stops a step from `cell`. It may act on one side: 1 left, 2 right."""
    (ax, ay, bx, by), (x, y) = wall["c"], ((part + 0.5) * size for part in cell)
    side = 1 if (ay - y) * (bx - x) - (ax - x) * (by - y) > 0 else 2
    return wall["move"] == NORMAL and not wall["door"] and wall["dir"] in (0, side)


@pytest.mark.parametrize("style", STYLES)
def test_a_token_can_go_where_the_player_can_and_nowhere_else(style):
    level = thinwall.generate(3, recipe={"base": style, "drops": 1})
    walls = walls_by_edge(scene_of(level, cell_size=20))

    def may_step(a, b):
        allowed = not any(stops(wall, a, 20) for wall in walls.get(frozenset((a, b)), ()))
        assert allowed == level.can_step(a, b)
        return allowed

    assert explore(level.start, may_step, gates_of(level)) == explore_level(level)
    shut = {frozenset(way.ends) for way in level.passages if way.kind in ("door", "secret")}
    opaque = {edge for edge, on in walls.items() if any(it["sight"] == NORMAL for it in on)}
    assert opaque == masonry(level) | shut


def test_each_kind_of_edge_is_said_exactly():
    scene = scene_of(thinwall.load(FIXTURES / "level-v1-contents.json"))
    walls = walls_by_edge(scene)

    def at(a, b):
        fields = "move", "sight", "door", "ds"
        return [tuple(map(wall.get, fields)) for wall in walls.get(frozenset((a, b)), ())]

    assert at((5, 0), (6, 0)) == [(NORMAL, NORMAL, 1, 2)]  # a locked door
    assert at((6, 1), (6, 2)) == [(NORMAL, NONE, 1, 2)]  # a portcullis
    assert at((2, 4), (3, 4)) == [(NORMAL, NORMAL, 2, 0)]  # a secret door
    assert at((2, 2), (3, 2)) == at((2, 2), (2, 3)) == [(NORMAL, NONE, 0, 0)]  # a brink; a drop
    assert at((3, 0), (4, 0)) == [(NONE, LIMITED, 0, 0)]  # the verge of tall grass
    assert at((0, 2), (0, 3)) == []  # an arch


def test_the_picture_is_beside_it_where_the_scene_and_the_key_say():
    scene = scene_of(thinwall.generate(2, "gauntlet", (30, 25)), "a #1%41.Foundry.json")
    folder, name = unquote(scene["background"]["src"]).split("/")
    assert name == "a #1%41-foundry-30x25.png" and "#" not in scene["background"]["src"]
    with Image.open(name) as picture:
        assert picture.size == (scene["width"], scene["height"]) == (3000, 2500)
    assert (scene["padding"], scene["grid"]["size"], scene["grid"]["distance"]) == (0, 100, 5)
    assert f"Put {name} in a folder named {folder}" in Path("a #1%41-foundry-key.txt").read_text()
    assert scene["lights"] and {(it["x"] % 100, it["y"] % 100) for it in scene["lights"]} == {
        (50, 50)
    }


def test_a_map_too_large_for_foundrys_grid_is_refused():
    with pytest.raises(ThinwallError, match="at least 20 pixels"):
        scene_of(thinwall.generate(1, size=(1024, 8)))
