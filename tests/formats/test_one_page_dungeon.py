"""A One Page Dungeon's JSON opens wherever a level file does."""

import json
from pathlib import Path

import pytest

import thinwall
from tests.support import assert_one_line, thinwall_command
from thinwall import ThinwallError
from thinwall.art.scene import Scene


def rect(x, y, w=1, h=1, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def door(x, y, across, sort):
    return {"x": x, "y": y, "dir": {"x": across, "y": 1 - across}, "type": sort}


DOORS = [
    *(door(0, 0, 1, 3), door(6, 0, 1, 1), door(10, 0, 1, 4), door(18, 0, 1, 8)),
    *(door(3, 3, 0, 6), door(3, 7, 0, 7), door(8, -1, 0, 0)),
]
DUNGEON = {
    "version": "1.2.4b",
    "title": "Den of the Tester",
    "story": "Nobody has been here for years.",
    "rects": [
        *(rect(1, -2, 5, 5), rect(7, 0, 3, 1), rect(11, -3, 7, 7, rotunda=True)),
        *(rect(2, 4, 3, 3), rect(2, 8, 3, 3), rect(8, -4, 1, 3)),
        *(rect(it["x"], it["y"]) for it in DOORS),
    ],
    "doors": DOORS,
    "notes": [{"text": "A silver key.", "ref": "1", "pos": {"x": 14.5, "y": 0.5}}],
    "columns": [{"x": 2, "y": -1}, {"x": 5, "y": 2}],
    "water": [{"x": 12, "y": 0}, {"x": 13, "y": 0}],
}


def at(x, y):
    return x + 2, y + 6


def test_its_doors_secrets_water_columns_title_and_notes_all_arrive():
    level = thinwall.loads("\ufeff" + json.dumps(DUNGEON, indent=1).replace("\n", "\r\n"))
    assert (level.title, level.fields["notes"]) == (DUNGEON["title"], DUNGEON["story"])
    assert (level.start, level.exit) == (at(0, 0), at(18, 0))
    titles = sorted(way.title for way in level.passages)
    assert titles == ["door", "door", "portcullis", "secret door"]
    assert [way.fields["notes"] for way in level.passages if way.extras] == ["A steel door."]
    assert sorted(it.at for it in level.things if it.kind == "column") == [at(1, -2), at(5, 2)]
    assert list(level.terrain["shallows"]) == [at(12, 0), at(13, 0)]
    rotunda = level.room_at(at(14, 0))
    assert rotunda.fields["notes"] == "A silver key." and not level.owner(at(11, -3))
    assert level.room_at(at(8, -4)) == level.room_at(at(7, 0))
    assert thinwall.loads(thinwall.dumps(level)) == level


def test_all_the_rooms_behind_a_secret_door_are_hidden_until_it_opens():
    level = thinwall.loads(json.dumps(DUNGEON))
    scene = Scene(level, "walked")
    hidden = at(3, 3), at(3, 5), at(3, 9)
    assert not any(map(scene.owner, hidden))
    scene.reveal(next(way for way in level.passages if way.kind == "secret"))
    assert all(map(scene.owner, hidden))


def test_it_goes_to_foundry_with_true_doors():
    Path("den.json").write_text(json.dumps(DUNGEON))
    assert thinwall_command("export", "--level", "den.json", "-o", "a.foundry.json").returncode == 0
    walls = json.loads(Path("a.foundry.json").read_text())["walls"]
    doors = sorted((wall["door"], wall["ds"]) for wall in walls if wall["door"])
    assert doors == [(1, 0), (1, 0), (1, 2), (2, 0)]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rects": []}, "wrong value"),
        ({"rects": [rect(0, 0, 3, 3), rect(5000, 0, 3, 3)]}, "sides run up to 1024"),
        ({"rects": [rect(0, 0, 3, 3), rect(1, 1, 3, 3)]}, "lies over another"),
        ({"rects": [rect(0, 0)]}, "has no rooms"),
        ({"doors": [{"x": 1}]}, "wrong value"),
        ({"doors": []}, "cannot be walked to"),
    ],
)
def test_a_spoilt_one_is_refused_in_a_line(changes, words):
    with pytest.raises(ThinwallError, match=words):
        thinwall.loads(json.dumps(DUNGEON | changes))


@pytest.mark.parametrize("data", [b'{"tiles": []}', b"\x89PNG\r\n\x1a\n\xff", b"<map/>", b"[]"])
def test_any_other_file_gets_one_line_that_says_what_can_be_opened(data):
    Path("other").write_bytes(data)
    assert_one_line(thinwall_command("edit", "other"), 2, "level file", "One Page Dungeon")
