"""The packaged executable, run from another folder under real key presses."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image

import thinwall
from tests.desktop import Player, managed_display, virtual_display
from tests.support import FIXTURES, ROOT, STYLES, assert_one_line, drawn, without_progress
from thinwall.formats.export import FORMATS
from thinwall.table.saved_evenings import evenings_folder, latest_evening

# They share one build, so one process runs them all.
pytestmark = [pytest.mark.linux, pytest.mark.slow, pytest.mark.xdist_group("executable")]

ARROWS = {(0, -1): "Up", (1, 0): "Right", (0, 1): "Down", (-1, 0): "Left"}


@pytest.fixture(scope="module")
def program():
    """Built by build.spec, and put in a read-only folder with an awkward name."""
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        places = "--distpath", top / "dist", "--workpath", top / "build"
        subprocess.run(
            [sys.executable, "-m", "PyInstaller", *places, "build.spec"], cwd=ROOT, check=True
        )
        folder = (top / "dist/thinwall").rename(top / "my gämes 洞窟")
        subprocess.run(["chmod", "-R", "a=rX", top], check=True)
        yield folder / "thinwall"
        subprocess.run(["chmod", "-R", "u+w", top], check=True)


@pytest.fixture
def start(program):
    players = []
    with virtual_display() as display:

        def start(*arguments, layout="us"):
            subprocess.run(["setxkbmap", "-display", display, layout], check=True)
            players.append(Player(program, display, *arguments))
            return players[-1]

        yield start
        for player in players:
            player.process.kill()
            player.process.communicate()


@pytest.fixture
def corridor(start):
    wall, floor = "+-" * 60, "|" + "a " * 59 + "a|"
    above = "|#" * 25 + "|b|"
    thinwall.save(drawn(f"{wall}\n{above}\n{wall[:51]}'\n{floor}\n{wall}"), "corridor.json")
    return lambda **options: start("--level", "corridor.json", **options)


@pytest.fixture
def as_a_stranger(program, display):
    """Give a function that runs the program with no Python, and no right to write beside it."""
    home = Path(tempfile.mkdtemp())
    home.chmod(0o777)

    def run(*words, cwd=home):
        return subprocess.run(
            [program, *words],
            cwd=cwd,
            env={"PATH": "/nowhere", "DISPLAY": display, "HOME": str(home)},
            user="nobody" if os.getuid() == 0 else None,
            capture_output=True,
            text=True,
            timeout=300,
        )

    yield run, home
    shutil.rmtree(home)


def test_arrows_walk_a_wall_stops_them_a_passage_leads_on_and_r_makes_a_new_level(start):
    level = thinwall.generate(45, "expedition-1")
    player = start("--seed", "45", "--screenshot", "last.png")
    first = {"event": "level", "seed": "45", "style": "caverns", "width": 64, "height": 56}
    assert player.wait_for("level") == first | {"x": level.start[0], "y": level.start[1]}

    home = level.owner(level.start)
    wall = next(wall for wall in level.walls() if level.owner(wall.a) == home)
    onward = level.shortest_walk(wall.a, level.start) + level.solution()[1:]
    to_wall = level.shortest_walk(level.start, wall.a)
    steps = [*pairwise(to_wall), wall, *pairwise(onward)]
    player.xdotool(
        "key", "--delay", "2", *(ARROWS.get((b[0] - a[0], b[1] - a[1]), "Return") for a, b in steps)
    )
    assert player.settle() == to_wall[1:] + onward[1:]
    assert [(event["x"], event["y"]) for event in player.events("blocked")] == [wall.a]
    taken = [(event["kind"], (event["x"], event["y"])) for event in player.events("took")]
    assert "key" in dict(taken) and all(level.things_at(at)[0].kind == kind for kind, at in taken)
    assert player.events("move")[-1]["room"] == level.owner(level.exit) != home

    player.xdotool("key", "r")
    assert player.wait_for("level", 2)["seed"] != "45"
    player.xdotool("key", "BackSpace")
    assert player.wait_for("level", 3) == first | {"x": level.exit[0], "y": level.exit[1]}
    assert player.quit() == (0, b"")
    with Image.open("last.png") as last:
        assert last.size == (1280, 720) and len(last.getcolors(10**6)) > 1000


def test_a_whole_expedition_is_played_by_real_keys_through_a_kill_and_a_stop(start):
    def walk(cells):
        moves = len(player.events("move")) + len(cells) - 1
        ways = ((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells))
        player.xdotool("key", "--delay", "2", *(ARROWS.get(way, "Return") for way in ways))
        player.wait_for("move", moves)

    def saved():
        return player.events("move", "saved")[-1]["event"] == "saved"

    player = start("--seed", "moss")
    for depth in range(1, 7):
        level = thinwall.generate(f"moss@{depth}".removesuffix("@1"), f"expedition-{depth}")
        player.wait_until(lambda seed=level.seed, it=player: it.events("level")[-1]["seed"] == seed)
        way = level.solution()
        if depth in (3, 5):
            walk(way[: (half := len(way) * 2 // 3) + 1])
            if depth == 3:
                player.wait_until(saved)
            player.process.send_signal(signal.SIGKILL if depth == 3 else signal.SIGTERM)
            player.process.wait()
            player, way = start(), way[half:]
            first = player.wait_for("level")
            assert (first["seed"], (first["x"], first["y"])) == (level.seed, way[0])
        walk(way)
        assert not player.events("blocked")
        if depth < 6:
            player.xdotool("key", "Return", "Return")
    player.wait_for("won")
    assert player.events("took")[-1]["kind"] == "relic"
    player.xdotool("key", "Escape", "Escape")  # the ending, and then its card
    assert player.quit() == (0, b"")


def test_a_seed_is_typed_and_pasted_in_the_menu_and_x_explores(start):
    player = start()
    subprocess.run(
        ["xclip", "-selection", "clipboard"], input="-é洞\n".encode(), env=player.env, check=True
    )
    player.xdotool("key", "F2", "Down", "Down", "Down", "Return")
    player.xdotool("type", "Warm tex")
    player.xdotool("key", "BackSpace", "ctrl+v", "Return")
    assert player.wait_for("level", 2)["seed"] == "warm te-é洞"
    player.xdotool("key", "x")
    player.wait_for("stopped")
    assert player.events("move") and player.quit() == (0, b"")


def test_holding_right_and_pressing_up_takes_the_turn(corridor):
    player = corridor()
    player.xdotool("keydown", "Right", "keydown", "Up")
    player.wait_for("blocked")
    player.xdotool("keyup", "Up", "keyup", "Right")
    assert player.settle() == [(x, 1) for x in range(1, 26)] + [(25, 0)]


def test_losing_focus_stops_the_walk_and_the_key_works_again_afterwards(corridor):
    player = corridor()
    root = player.xdotool("search", "--maxdepth", "0", "--name", "").split()[0]
    player.xdotool("mousemove", "1399", "899", "keydown", "Right", "windowfocus", "--sync", root)
    player.xdotool("keyup", "Right")
    player.focus(player.window)
    stopped = len(player.settle())
    time.sleep(0.5)  # a key that was still held would walk on meanwhile
    player.xdotool("key", "Right")
    assert len(player.settle()) == stopped + 1 < 59


def test_wasd_the_keypad_and_r_work_on_a_russian_layout(corridor):
    player = corridor(layout="ru")
    d, a, r, keypad_6 = "40", "38", "27", "85"  # by their places on the keyboard
    player.xdotool("key", d, d, a, keypad_6, "Num_Lock", keypad_6, r)
    player.wait_for("level", 2)
    assert [event["x"] for event in player.events("move")] == [1, 2, 1, 2, 3]


@pytest.mark.parametrize("layout", ["fr", "us(dvorak)", "us(colemak)"])
def test_the_four_keys_in_the_place_of_wasd_walk_on_any_layout(start, layout):
    thinwall.save(drawn("+-+-+\n|a a|\n+ + +\n|a a|\n+-+-+"), "square.json")
    player = start("--level", "square.json", layout=layout)
    w, a, s, d = "25", "38", "39", "40"
    player.xdotool("key", d, s, a, w)
    assert player.settle() == [(1, 0), (1, 1), (0, 1), (0, 0)]


@pytest.mark.parametrize("pointer", ["1399 899", "640 100"], ids=["outside", "inside"])
@pytest.mark.parametrize(
    "layout, keys, seed", [("ara", "56", "لا"), ("fr", "54 24 41 34 26", "cafê")]
)
def test_a_key_may_type_two_letters_and_dead_keys_compose(start, pointer, layout, keys, seed):
    player = start("--size", "8x8", layout=layout)
    player.xdotool("mousemove", *pointer.split())
    player.xdotool("key", "F2", "Down", "Down", "Down", "Return", *keys.split(), "Return")
    assert player.wait_for("level", 2)["seed"] == seed


def test_plus_still_works_after_shift_is_released_first(corridor):
    player = corridor()
    shift, equals = "50", "21"
    for _ in range(2):
        player.xdotool("keydown", shift, "keydown", equals, "keyup", shift, "keyup", equals)
    player.wait_for_frame()  # at the new zoom, where a cell is 96 pixels
    player.xdotool(
        "mousemove", "--window", player.window, str(640 + 2 * 96 + 30), "360", "click", "1"
    )
    player.wait_for("stopped")
    assert player.settle() == [(1, 1), (2, 1)]


def test_c_copies_a_command_and_e_exports_to_the_documents(start):
    player = start("--seed", "$(x) 洞窟", "--size", "30x30")
    player.settle()
    command = player.run("xclip", "-o", "-selection", "clipboard")
    subprocess.run(command.replace(" play ", " export ") + " -o a.json", shell=True, check=True)
    player.xdotool("key", "e")
    folder = Path(player.wait_for("exported")["folder"])
    assert folder.parent == Path("Documents/Thinwall").resolve()
    assert {path.suffix for path in folder.rglob("*.*")} == {
        *(".json", ".md", ".pdf", ".png", ".svg", ".tmj", ".tmx", ".tscn", ".txt", ".uvtt")
    }
    wanted = thinwall.generate("$(x) 洞窟", size=(30, 30))
    assert thinwall.load(next(folder.glob("*.json"))) == thinwall.load("a.json") == wanted
    assert player.quit() == (0, b"")


@pytest.mark.parametrize("dpi, size", [(96, (1280, 720)), (144, (1824, 918))])
def test_under_a_window_manager_it_fits_the_screen_and_f11_goes_both_ways(program, dpi, size):
    with managed_display(dpi) as display:
        player = Player(program, display, "--level", FIXTURES / "level-v1.json")
        assert player.geometry[2:] == size
        for number, wanted in enumerate([(1920, 1080), size] * 3):
            player.xdotool("key", "--delay", "0" if number < 4 else "400", "F11")
            player.wait_until(lambda wanted=wanted: player.geometry[2:] == wanted)
            time.sleep(0.3)
            player.focus(player.window)
            player.settle()
        player.wait_for_frame()
        cell = 24 * round(size[1] / 360)
        middle = str(size[0] // 2), str(size[1] // 2 + 2 * cell)
        player.xdotool("mousemove", "--window", player.window, *middle, "click", "1")
        player.wait_for("move", 2)
        assert player.settle() == [(0, 1), (0, 2)]
        assert player.quit() == (0, b"")


def test_full_screen_goes_on_and_off_with_no_window_manager_too(corridor):
    player = corridor()
    for moves, size in ((1, (1400, 900)), (2, (1280, 720))):
        player.xdotool("key", "F11")
        player.wait_until(lambda size=size: player.geometry[2:] == size)
        player.focus(player.window)
        player.xdotool("key", "Right")
        assert len(player.settle()) == moves
    assert player.quit() == (0, b"")


def test_the_window_opens_at_the_size_that_it_was_left(corridor):
    player = corridor()
    player.xdotool("windowsize", "--sync", player.window, "900", "600")
    player.wait_for_frame()
    assert player.quit() == (0, b"")
    assert corridor().geometry[2:] == (900, 600)


def test_steps_are_heard_where_there_is_a_sound_device(corridor, monkeypatch):
    """OpenAL records to a file here. The other tests run with no device at all."""
    Path("openal.conf").write_text("[general]\ndrivers=wave\n[wave]\nfile=heard.wav\n")
    monkeypatch.setenv("ALSOFT_CONF", "openal.conf")
    player = corridor()

    def heard():
        return any(Path("heard.wav").read_bytes()[200:])

    assert not heard()
    player.xdotool("key", "Right")
    player.wait_until(heard)
    assert player.quit() == (0, b"")


def test_a_tour_that_is_stopped_short_exits_1(start):
    player = start("--tour", "--seed", "1", "--size", "200x200")
    player.wait_for("move")
    player.xdotool("key", "x")
    player.settle()
    assert player.quit() == (1, b"")


@pytest.mark.parametrize("style", STYLES)
def test_it_tours_every_style_and_gives_the_sources_level(as_a_stranger, style):
    run, home = as_a_stranger
    level = thinwall.generate("洞窟", style)
    done = run("--seed", "洞窟", "--style", style, "--tour", "--trace", "trace")
    assert (done.returncode, done.stderr) == (0, "")
    rooms = len(level.rooms)
    last = (home / "trace").read_text().splitlines()[-1]
    assert last == f'{{"event": "toured", "rooms": {rooms}, "of": {rooms}}}'
    assert run("export", "--seed", "洞窟", "--style", style, "-o", "a.json").returncode == 0
    assert thinwall.load(home / "a.json") == level


@pytest.mark.parametrize(
    "name", [*(f"a{ending}" for ending in FORMATS), "gm.png", "gm.pdf", "ink.png"]
)
def test_it_writes_every_format_as_the_source_does(as_a_stranger, name):
    run, home = as_a_stranger
    gm, view = name.startswith("gm"), "ink" if name == "ink.png" else "painted"
    words = "export", "--seed", "7", "--size", "30x30", "--view", view, "-o", name
    done = run(*words, *["--gm"] * gm)
    assert (done.returncode, without_progress(done.stderr)) == (0, "")
    for path in thinwall.export(thinwall.generate(7, size=(30, 30)), name, gm=gm, view=view):
        assert (home / path).read_bytes() == path.read_bytes()


def test_it_checks_on_all_cores_and_reads_a_recipe(as_a_stranger):
    run, home = as_a_stranger
    shutil.copy(FIXTURES / "recipe-v1.toml", home)
    assert "0 failed" in run("check", "--seeds", "30", "--recipe", "recipe-v1.toml").stdout


def test_a_read_only_place_gets_one_line(as_a_stranger, program):
    run, _ = as_a_stranger
    assert_one_line(run("export", "-o", "a.json", cwd=program.parent), 1, "Permission denied")


def test_it_carries_its_version_and_notices(as_a_stranger, program):
    assert thinwall.__version__ in as_a_stranger[0]("--version").stdout
    notices = (program.parent / "NOTICES.txt").read_text()
    packages = "arcade", "pyglet", "pillow", "pymunk", "msgspec", "reportlab", "pypdfium2"
    assert (program.parent / "_internal/NOTICES.txt").read_text() == notices  # for Thinwall.app
    assert "PDFium Authors" in notices
    for name in (
        "Python",
        *packages,
        "uharfbuzz",
        "NotoSans",
        "Galmuri",
        "Vollkorn",
        "WenQuanYi",
        "DejaVu",
    ):
        assert f"=\n{name}" in notices


def test_it_is_ready_for_ctrl_c_before_pyinstallers_slow_hooks_run(program):
    from PyInstaller.archive.readers import CArchiveReader

    scripts = [name for name, entry in CArchiveReader(str(program)).toc.items() if entry[-1] == "s"]
    assert scripts[:2] == ["pyiboot01_bootstrap", "early_hook"]


def test_what_is_drawn_in_the_editor_is_there_after_a_kill(start):
    thinwall.save(level := thinwall.generate(1, "halls", (30, 25)), "a.json")
    player = start("edit", "a.json")
    x, y, width, height = player.geometry
    player.xdotool("key", "r", "mousemove", str(x + width // 3), str(y + height // 3))
    player.xdotool("mousedown", "3", "mousemove_relative", "500", "60", "mouseup", "3")
    spoilt = player.wait_for("proved", 2)
    player.process.kill()
    player.process.wait()
    assert not spoilt["playable"] and thinwall.load("a.json") == level
    assert start("edit", "a.json").wait_for("proved") == spoilt


def test_a_file_as_the_only_argument_opens_and_the_table_outlives_a_kill(program, start):
    thinwall.save(thinwall.generate("mill", "one-shot"), "mill.json")
    assert start("mill.json").events("level")[0]["seed"] == "mill"
    with virtual_display() as display:
        env = os.environ | {"DISPLAY": display}
        search = "xdotool", "search", "--sync", "--name", "^Thinwall table$"
        for words in ["table", "mill.json"], ["table"]:
            with subprocess.Popen([program, *words], env=env) as process:
                try:
                    assert subprocess.check_output(search, env=env, timeout=60)
                    while not any(evenings_folder().glob("*/evening.json")):
                        assert process.poll() is None
                        time.sleep(0.05)
                finally:
                    process.kill()
    assert latest_evening().evening.level.seed == "mill"
