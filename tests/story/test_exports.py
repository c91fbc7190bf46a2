"""Who is told the story, and who is not."""

import json
import re
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES, assert_one_line, thinwall_command
from thinwall import generate

LEVEL = generate(1, "halls", (30, 25))


def written(level, name, **options):
    paths = thinwall.export(level, name, force=True, **options)
    return [path.read_bytes() for path in paths]


def key_of(level, **options):
    return written(level, "key.md", **options)[0].decode()


@pytest.mark.parametrize("name", ["a.pdf", "a.svg", "a.png", "a.txt", "a.tmj", "a.tmx"])
def test_nothing_of_it_reaches_a_players_file(name):
    assert written(LEVEL, name)[0] == written(LEVEL.with_story(None), name)[0]


@pytest.mark.parametrize("name", ["a.pdf", "a.svg", "a.png", "a.md", "a.json", "a.foundry.json"])
def test_the_game_master_gets_it_unless_it_is_to_be_bare(name):
    options = {"gm": True} if "json" not in name else {}
    options |= {"cell_size": 20} if name in ("a.png", "a.foundry.json") else {}
    without = written(LEVEL.with_story(None), name, **options)
    assert written(LEVEL, name, bare=True, **options) == without != written(LEVEL, name, **options)


@pytest.mark.parametrize("style", ["halls", "expedition-1", "warren"])
def test_one_story_runs_through_the_depths_and_ends_on_the_last(style):
    first, second, third = key_of(generate("moss", style), depths=3).split("# Depth ")[1:]
    master = re.search(r"Their master is ([\w ]+),", first)[1]
    assert "**Hook:**" in first and "**Hook:**" not in second + third
    for above in first, second:
        assert (
            re.search(f"holds the way down for {master}", above) and "Whoever takes it" not in above
        )
    assert "Whoever takes it" in third and master in third and "holds the way down" not in third


def test_levels_that_share_no_story_each_get_a_whole_one():
    text = key_of(LEVEL, depths=[LEVEL, generate(2, "halls", (30, 25))])
    assert text.count("**Hook:**") == text.count("Whoever takes it") == 2


def test_the_command_adds_a_story_to_an_old_level_or_leaves_it_out():
    old = ("export", "--level", FIXTURES / "release-2.0/level.json", "--force", "-o", "a.md")
    for words, is_told in (old, False), ((*old, "--story", "--units", "METRES"), True):
        assert thinwall_command(*words).returncode == 0
        text = Path("a.md").read_text("utf-8")
        assert ("Hook" in text) == ("1.5 metres" in text) == is_told
    assert_one_line(thinwall_command(*old, "--story", "--bare"), 2, "not both")
    assert_one_line(thinwall_command(*old, "--units", "cubits"), 2, "cubits")


def test_foundry_has_the_numbers_and_the_key_where_only_the_game_master_sees_them():
    file = json.loads(thinwall.dumps(LEVEL))
    file["rooms"][0]["notes"] = "<b>Ann</b> & @Macro[x] [[1d6]]"
    level = thinwall.loads(json.dumps(file))
    scene, _, _, journal = written(level, "a.foundry.json", cell_size=20, units="metres")
    scene, journal = json.loads(scene), json.loads(journal)
    assert (scene["grid"]["distance"], scene["grid"]["units"]) == (1.5, "m")
    assert all(it["hidden"] for it in scene["drawings"]) and "notes" not in scene
    middles = {
        it["text"]: ((it["x"] + it["shape"]["width"] / 2) // 20, (it["y"] + 10) // 20)
        for it in scene["drawings"]
    }
    rooms = [room for room in level.rooms if room.ordinary]
    assert all(level.room_at(middles[str(room.id)]) == room for room in rooms)
    assert journal["ownership"] == {"default": 0}
    pages = {page["name"]: page["text"]["content"] for page in journal["pages"]}
    assert "Hook" in pages["The story"] and all(f"{it.id}. {it.name}" in pages for it in rooms)
    first = pages[f"1. {rooms[0].name}"]
    assert "&lt;b&gt;Ann&lt;/b&gt; &amp; @Macro[x] [[1d6]]" in re.sub("</?span>", "", first)
    assert "@Macro" not in first and "[[" not in first
