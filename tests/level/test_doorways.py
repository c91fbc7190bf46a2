"""Passages that are alike and side by side are one doorway, wherever that shows."""

import json
from pathlib import Path

import pytest

import thinwall
from tests.support import drawn, key
from thinwall.art.ink.map import InkMap
from thinwall.art.painted.placement import place_mark
from thinwall.art.scene import Scene
from thinwall.art.theme.atlas import atlas
from thinwall.art.theme.sheet import Tile, Widened
from thinwall.geometry.grid import EAST
from thinwall.play.messages import why_shut
from thinwall.play.walking.walk import Walk


def two_rooms(upper, lower, **more):
    return drawn(
        f"""
        +-+-+-+-+
        |a a{upper}b b|
        + + + + +
        |a a{lower}b b|
        + + + + +
        |a a|b b|
        +-+-+-+-+
        """,
        **more,
    )


LOCKED = two_rooms("1", "1", things=[key("1", 0, 2)])


@pytest.mark.parametrize(
    ("upper", "lower", "titles"),
    [
        ("D", "D", ["double door"]),
        ("'", "'", ["wide arch"]),
        ("P", "P", ["wide portcullis"]),
        (">", ">", ["wide arch"]),
        (">", "<", ["arch", "arch"]),
        ("D", "'", ["door", "arch"]),
        ("1", "2", ["door", "door"]),
    ],
)
def test_only_passages_that_are_alike_make_one_doorway(upper, lower, titles):
    level = two_rooms(upper, lower)
    assert [doorway.title for doorway in level.doorways()] == titles
    assert level.doorway(level.passages[1]) == level.doorways()[-1]


def test_a_doorway_counts_as_one_passage_in_the_rules_and_the_questions():
    assert thinwall.verify(LOCKED) == [] and len(LOCKED.links(1)) == 1
    assert LOCKED.doorways()[0].ends == ((2, 0), (2, 2))
    assert LOCKED.chokepoints() == list(LOCKED.passages)
    assert "2 passages" in thinwall.verify(two_rooms("D", "'"))[0]


@pytest.mark.parametrize(("north", "sound"), [("     ", True), ("|b b|", False)])
def test_a_wide_hallway_opens_only_at_its_ends(north, sound):
    level = drawn(
        f"""
        +   +-+-+
            {north}
        +-+-+ + +
        |a aDb b|
        + + + + +
        |a aDb b|
        +-+-+ + +-+-+
            |b b'c c|
            + + + + +
            |b b'c c|
            +-+-+-+-+
        """,
        hallways="b",
    )
    assert (thinwall.verify(level) == []) == sound


def test_a_double_door_opens_as_one():
    walk = Walk(two_rooms("D", "D"))
    walk.move(EAST)
    assert walk.opened == set()
    walk.move(EAST)
    assert walk.opened == set(walk.level.passages)


def test_a_double_door_is_barred_along_its_whole_width():
    level = two_rooms("1", "1", things=[key("1", 2, 0, "lever")])
    assert {why_shut(way, Walk(level)) for way in level.passages} == {"Barred from the other side."}


def test_it_has_one_lock_one_label_and_one_sign_in_ink_all_at_its_middle():
    scene = Scene(LOCKED)
    on_edges = [mark for mark in scene.marks() if mark.edge]
    assert [mark.kind.name for mark in on_edges] == ["door", "door", "padlock"]
    assert [mark.label for mark in on_edges if mark.label] == ["1"]
    inked = [(it.kind.name, it.middle) for it in InkMap(scene).marks() if it.edge]
    assert inked == [("door", (2, 1)), ("padlock", (2, 1))]


@pytest.mark.parametrize(("tile", "upright"), [(Tile.ARCH_H, False), (Tile.ARCH_V, True)])
@pytest.mark.parametrize("width", [2, 3])
def test_a_painted_wide_arch_has_posts_only_at_its_ends(tile, upright, width):
    parts = [atlas("halls").tile(Widened(tile, leaf, width, upright)) for leaf in range(width)]
    across = [(12, n) if upright else (n, 16) for n in range(24)]
    solid = [part.getpixel(at)[3] > 0 for part in parts for at in across]
    assert solid[0] and solid[-1] and not any(solid[9:-9])


def test_the_painter_draws_each_edge_as_its_part_of_the_whole():
    scene = Scene(LOCKED)
    upper, lower, padlock = (place_mark(scene, mark) for mark in scene.marks() if mark.edge)
    assert [it.tile for it in (upper, lower)] == [Widened(Tile.DOOR_V, n, 2, True) for n in (0, 1)]
    assert (padlock.x, padlock.y) == (36, 12)


def test_it_is_one_door_in_the_key_and_in_every_export():
    for name in "a.md", "a.foundry.json", "a.uvtt", "a.tmj", "a.txt":
        thinwall.export(LOCKED, name, **({"gm": True} if name == "a.md" else {}))
    assert Path("a.md").read_text().count("double door") == 3  # from each room, and under its key
    assert Path("a.txt").read_text().count("the double door") == 1
    walls = json.loads(Path("a.foundry.json").read_text())["walls"]
    assert [wall["c"] for wall in walls if wall["door"]] == [[200, 0, 200, 200]]
    (portal,) = json.loads(Path("a.uvtt").read_text())["portals"]
    assert portal["bounds"] == [{"x": 2, "y": 0}, {"x": 2, "y": 2}]
    layers = {
        it["name"]: it.get("objects") for it in json.loads(Path("a.tmj").read_text())["layers"]
    }
    (door,) = (it for it in layers["features"] if it["type"] == "door")
    assert [door[part] for part in ("x", "y", "width", "height")] == [36, 48, 24, 48]
    (line,), (_,) = layers["passages"], layers["locks"]
    assert line["polyline"][-1] == {"x": 0, "y": 48}


def test_a_wide_drop_stops_a_token_from_the_same_side_as_a_narrow_one():
    def one_way_wall(level, name):
        thinwall.export(level, name)
        (wall,) = (it for it in json.loads(Path(name).read_text())["walls"] if it["dir"])
        return wall["c"][1] < wall["c"][3]

    for arrow in "<>":
        wide, narrow = (two_rooms(arrow, it) for it in (arrow, "|"))
        names = (f"{ord(arrow)}{it}.foundry.json" for it in "ab")
        assert one_way_wall(wide, next(names)) == one_way_wall(narrow, next(names))
