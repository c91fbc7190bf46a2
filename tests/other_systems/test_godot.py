"""Scenes in real Godot, held to the levels that they were written from."""

import json
import shutil
import subprocess
import time
from itertools import pairwise
from math import dist
from pathlib import Path
from random import Random

import pytest
from PIL import ImageChops, ImageGrab

import thinwall
from tests.desktop import virtual_display
from tests.support import ROOT, STYLES, beside

HERE = Path(__file__).parent
AWKWARD = 'a "b" \\" \\n\r\n[node name="X"]\n; # 洞窟 \U0001f409 \t\x1b\ufeff ExtResource("x")'
LEVELS = {
    **{style: (style, None) for style in STYLES},
    "wide": (None, {"base": "halls", "hallway_width": 2}),
    "tomb": ("tomb", None),
}


@pytest.fixture
def godot(systems, run):
    def godot(script, questions):
        """Import the project in the working folder, and run a script in it."""
        Path("project.godot").exists() or Path("project.godot").write_text("config_version=5\n")
        Path("questions.json").write_text(json.dumps(questions))
        shutil.copy(HERE / script, script)
        for words in ["--import"], ["--fixed-fps", "60", "--quit-after", "100000", "-s", script]:
            done = run(systems / "godot", "--headless", *words, timeout=60)
            said = done.stdout + done.stderr
            assert done.returncode == 0 and "ERROR" not in said and "WARNING" not in said, said
        return json.loads(Path("answers.json").read_text(), strict=False)

    return godot


def survey(godot, level, name="level.tscn", steps=(), paths=()):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    thinwall.export(level, name)
    return godot("survey.gd", {"scene": f"res://{name}", "steps": steps, "paths": paths})


def cells_along(a, b):
    count = 1 + int(dist(a, b) * 8)
    places = (
        [p + (q - p) * n / count for p, q in zip(a, b, strict=True)] for n in range(count + 1)
    )
    return list(dict.fromkeys((int(x // 24), int(y // 24)) for x, y in places))


def can_follow(level, a, b):
    """Whether a straight line, in pixels, is a gate or crosses only edges that a step can."""
    cells = cells_along(a, b)
    if (gate := level.gate_at(cells[0])) and gate.beyond(cells[0]) == cells[-1]:
        return True
    return all(
        len(level.shortest_walk(c, d) or "") == abs(c[0] - d[0]) + abs(c[1] - d[1]) + 1
        for c, d in pairwise(cells)
    )


@pytest.mark.parametrize("name", LEVELS)
def test_rays_bodies_and_paths_agree_with_the_level(godot, name):
    style, recipe = LEVELS[name]
    level = thinwall.generate("moss", style, recipe=recipe)
    floor = [cell for room in level.rooms for cell in room.cells]
    steps = [(a, b) for a in floor for b in beside(a)]
    paths = [(level.start, level.exit), *(way.ends[::n] for way in level.passages for n in (1, -1))]
    paths += [Random(n).sample(floor, 2) for n in range(40)]
    found = survey(godot, level, steps=steps, paths=paths)

    assert found["walls"] == [not (level.can_step(a, b) or level.can_step(b, a)) for a, b in steps]
    shut = [way for way in level.passages if way.lock or way.kind in ("door", "secret")]
    assert found["doors"] == [not level.can_step(a, b, shut) for a, b in steps]
    for (a, b), path in zip(paths, found["paths"], strict=True):
        assert [cells_along(end, end)[0] for end in (path[0], path[-1])] == [a, b]
        assert [leg for leg in pairwise(path) if not can_follow(level, *leg)] == [], (a, b)
    assert found["tiles"]["Floor"] == level.width * level.height


@pytest.mark.parametrize("name", ['deep/er/my "cave" 100% é.tscn', "a b/c:d.tscn"])
def test_a_users_text_stays_text_in_any_folder(godot, name):
    own = {AWKWARD: [AWKWARD, 1, -2.5e-7, True, None, {"a": 10**30}], "nul": "a\0b\\u0000"}
    file = json.loads(thinwall.dumps(thinwall.generate('"moss"\\', size=(24, 16))))
    for part in file, file["rooms"][0], file["passages"][0], file["things"][0]:
        part.update(own)
    file["title"] = file["rooms"][0]["name"] = AWKWARD
    level = thinwall.loads(json.dumps(file))
    found = survey(godot, level, name)["metadata"]

    own[AWKWARD][-1], own["nul"] = {"a": str(10**30)}, "a\ufffdb\\u0000"
    assert (found["."]["seed"], found["."]["title"]) == (level.seed, level.title)
    assert found["Rooms/Room1"]["name"] == level.rooms[0].name
    with_fields = [path for path, about in found.items() if about.get("fields") == own]
    assert {path.split("/")[0] for path in with_fields} == {".", "Rooms", "Doorways", "Things"}


@pytest.fixture
def example():
    shutil.copytree(ROOT / "docs/examples/godot", ".", dirs_exist_ok=True)


@pytest.mark.parametrize("style", STYLES)
def test_the_example_is_won_by_the_solution_and_not_without_the_keys(godot, example, style):
    level = thinwall.generate("moss", style, (44, 28))
    thinwall.export(level, "level.tscn", force=True)
    solved = godot("walk.gd", level.solution())
    assert solved["won"] and solved["steps"] == len(level.solution())
    ways = (level.passage_between(*step) for step in pairwise(level.solution()))
    assert bool(solved["opened"]) == any(way and way.edge and way.has_leaf for way in ways)
    assert set(level.lock_order()[:1]) <= set(solved["unlocked"])
    assert not godot("walk.gd", level.shortest_walk(level.start, level.exit))["won"]


def test_the_example_draws_its_level_and_walks_by_real_keys(godot, example, systems, run):
    godot("walk.gd", [])
    with virtual_display("1152x648") as display:
        words = systems / "godot", "--audio-driver", "Dummy", "--position", "0,0"
        with subprocess.Popen(["env", f"DISPLAY={display}", *words]) as game:
            try:
                deadline = time.monotonic() + 120
                while not is_player(
                    (first := ImageGrab.grab(xdisplay=display)).getpixel((576, 324))
                ):
                    assert time.monotonic() < deadline and game.poll() is None
                    time.sleep(0.5)
                hold = "keydown", "Right", "keydown", "Down", "sleep", "2"
                run("xdotool", "mousemove", "9", "9", "click", "1", *hold, DISPLAY=display)
                second = ImageGrab.grab(xdisplay=display)
            finally:
                game.kill()
    second.save(systems / "godot.png")
    assert len(first.getcolors(10**6)) > 1000
    assert ImageChops.difference(first, second).crop((0, 100, 1152, 648)).getbbox()


def is_player(pixel):
    red, green, blue = pixel
    return red > 200 > green > blue
