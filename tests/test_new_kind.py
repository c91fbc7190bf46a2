"""A new kind of thing takes one row of data and its tile."""

import base64
import json
import os
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from tests.support import FIXTURES, ROOT, thinwall_command

ROW = (
    'idol = { title = "green idol", glyph = "&", tile = "idol", sign = "dot", colour = "#00ff01" }'
)
GREEN = 0, 255, 1

pytestmark = pytest.mark.slow


@pytest.fixture
def modded():
    """Return a function that runs a copy of the game with an idol added, and one at (2, 1)."""
    for folder in ("game", "assets"):
        shutil.copytree(ROOT / folder, folder)
    kinds = Path("assets/kinds.toml")
    kinds.write_text(kinds.read_text().replace("[things]", f"[things]\n{ROW}"))
    Image.new("RGB", (24, 24), GREEN).save("assets/tiles/idol.png")
    level = json.loads((FIXTURES / "level-v1.json").read_text()) | {"exit": [0, 1]}
    Path("level.json").write_text(json.dumps(level | {"things": [{"kind": "idol", "at": [2, 1]}]}))

    def run(*words):
        done = thinwall_command(
            *words, "--level", "level.json", env=os.environ | {"PYTHONPATH": "game"}
        )
        assert done.returncode == 0, done.stderr

    return run


def pixel(file, x, y):
    with Image.open(file) as picture:
        return picture.convert("RGB").getpixel((x, y))


@pytest.mark.parametrize("view", ["painted", "rooms"])
def test_it_shows_in_pictures_and_on_the_tabletop(modded, view):
    for name in ("a.png", "a.uvtt"):
        modded("export", "-o", name, "--view", view, "--cell-size", "24")
    tabletop = BytesIO(base64.b64decode(json.loads(Path("a.uvtt").read_text())["image"]))
    assert pixel("a.png", 60, 36) == pixel(tabletop, 60, 36) == GREEN
    assert "Green idol:\n  (2, 1)" in Path("a-uvtt-key.txt").read_text()


def test_it_shows_in_text_and_in_the_level_file(modded):
    for name in ("a.txt", "a.json"):
        modded("export", "-o", name)
    text = Path("a.txt").read_text()
    assert text.splitlines()[3][5] == "&" and "& green idol" in text
    assert json.loads(Path("a.json").read_text())["things"] == [{"kind": "idol", "at": [2, 1]}]


def test_it_shows_in_ink_and_in_the_room_key(modded):
    for name in ("a.svg", "a.md"):
        modded("export", "-o", name)
    assert 'aria-label="green idol"' in Path("a.svg").read_text("utf-8")
    assert "**Here:** green idol" in Path("a.md").read_text("utf-8")


@pytest.mark.parametrize("form", [(), ["--thick"]])
def test_it_shows_in_tiled(modded, form):
    modded("export", "-o", "a.tmj", *form)
    tiled = json.loads(Path("a.tmj").read_text())
    ((idol,),) = (found["objects"] for found in tiled["layers"] if found["name"] == "things")
    row, column = divmod(idol["gid"] - 1, tiled["tilesets"][0]["columns"])
    assert pixel("a-tiles.png", column * 24 + 12, row * 24 + 12) == GREEN


def test_it_shows_in_the_gif_once_a_stage_places_it(modded):
    stage = Path("game/thinwall/level/model/things.py")
    stage.write_text(stage.read_text().replace("TREASURE.name", '"idol"'))
    words = "export", "--seed", "3", "--view", "rooms", "-o", "a.gif"
    assert thinwall_command(*words, env=os.environ | {"PYTHONPATH": "game"}).returncode == 0
    with Image.open("a.gif") as gif:
        gif.seek(gif.n_frames - 1)
        assert any(green > 240 > 20 > red for _, (red, green, _) in gif.convert("RGB").getcolors())


@pytest.mark.linux
def test_it_shows_in_the_window(display, modded):
    modded("--tour", "--screenshot", "last.png")
    red, green, blue = pixel("last.png", 640 + 2 * 48, 360)
    assert green > 80 and red + blue < 5
