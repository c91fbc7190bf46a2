"""The command and the window on Windows Python, under Wine."""

import shlex
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image

import thinwall
from tests.desktop import Player, managed_display
from tests.support import assert_one_line, drawn
from thinwall.formats.export import FORMATS
from thinwall.generation.recipes.recipe import style_text


@pytest.fixture
def program(systems):
    python = shlex.quote(str(systems / "windows-python"))
    (path := Path("thinwall.sh").absolute()).write_text(
        f'#!/bin/sh\nexec {python} -m thinwall "$@"\n'
    )
    path.chmod(0o755)
    return path


@pytest.fixture
def desktop(systems, run, monkeypatch):
    @contextmanager
    def desktop(dpi=96, layout="us"):
        setting = (
            "HKCU\\Control Panel\\Desktop",
            "/v",
            "LogPixels",
            "/t",
            "REG_DWORD",
            "/d",
            str(dpi),
        )
        run(systems / "wine", "reg", "add", *setting, "/f")
        run(systems / "wine", "--stop")  # Wine keeps to the display that it first saw
        with managed_display(layout=layout) as display:
            try:
                yield display
            finally:
                run(systems / "wine", "--stop")

    monkeypatch.setattr(Player, "patience", 300)
    return desktop


@pytest.mark.parametrize("seed", ["ca$$h", "%OS%", "ou?", "~"])
def test_a_seed_and_a_file_name_stay_as_typed(run, program, seed):
    assert run(program, "export", f"--seed={seed}", "-o", "~draft.json").returncode == 0
    assert thinwall.load("~draft.json") == thinwall.generate(seed, "expedition-1")


def test_check_expands_wildcards_and_uses_workers(run, program):
    for name in ("a.json", "b.json"):
        thinwall.save(thinwall.generate(name), name)
    assert run(program, "check", "*.json").stdout.count("obeys every rule") == 2
    assert "0 failed" in run(program, "check", "--seeds", "6", "--size", "20x20").stdout


def test_every_format_is_written_once_and_again_only_with_force(run, program):
    Path("my.toml").write_text(style_text("halls"), "utf-16")  # as PowerShell's > saves it
    words = program, "export", "--recipe", "my.toml", "--size", "16x16", "-o"
    for ending in FORMATS:
        assert run(*words, f"a{ending}").returncode == 0
    assert_one_line(run(*words, "a.tmj"), 2, "exists")
    assert run(*words, "a.tmj", "--force").returncode == 0
    assert not list(Path().glob(".*.part"))


def test_an_error_is_shown_in_a_box_when_the_console_is_its_own(systems, run, desktop):
    start = (
        "import subprocess, sys; subprocess.run([sys.executable, '-m', 'thinwall', '--size=1x1']"
    )
    with desktop() as display:
        new_console = systems / "windows-python", "-c", f"{start}, creationflags=16)"
        with subprocess.Popen(["env", f"DISPLAY={display}", *new_console]) as process:
            box = run("xdotool", "search", "--sync", "--name", "^Thinwall$", DISPLAY=display)
            time.sleep(2)
            assert process.poll() is None
            run("xdotool", "windowfocus", box.stdout.split()[0], "key", "Return", DISPLAY=display)
            process.wait(60)


def test_the_window_fits_a_scaled_screen_copies_emoji_and_exports(desktop, program):
    with desktop(dpi=144) as display:
        player = Player(program, display, "--seed", "\U0001f409\U0001f409", "--size", "12x12")
        assert player.geometry[2:] == (1824, 918)
        player.settle()
        copied = player.run("xclip", "-o", "-selection", "clipboard")
        assert copied == player.events("copied")[0]["command"] and copied.endswith("'12x12'")
        for size in ((1920, 1080), (1824, 918)):
            player.xdotool("key", "F11")
            player.wait_until(lambda size=size: player.geometry[2:] == size)
            player.focus(player.window)
            player.settle()
        player.xdotool("key", "e")
        player.wait_for("exported")
        player.xdotool("key", "Escape")
        assert player.process.wait(300) == 0


@pytest.mark.parametrize("layout, question_mark", [("us", "61"), ("fr", "58")])
def test_keys_walk_by_their_place_and_a_question_mark_is_help(
    desktop, program, layout, question_mark
):
    thinwall.save(drawn("+-+-+\n|a a|\n+ + +\n|a a|\n+-+-+"), "square.json")
    with desktop(layout=layout) as display:
        player = Player(program, display, "--level", "square.json", "--screenshot", "last.png")
        w, a, s, d = "25", "38", "39", "40"
        player.xdotool("key", d, s, a, w)
        assert player.settle() == [(1, 0), (1, 1), (0, 1), (0, 0)]
        player.xdotool("key", f"50+{question_mark}", "Escape", "Right")  # Esc closes the help
        assert player.settle()[-1] == (1, 0)
        player.xdotool("key", "Escape")
        assert player.process.wait(300) == 0
    with Image.open("last.png") as last:
        assert last.size == (1280, 720) and len(last.getcolors(10**6)) > 1000


def test_the_tests_of_saves_pass_and_leave_the_real_folder_alone(systems, run):
    words = "R:/tests/play/test_saves.py", "R:/tests/formats/test_foundry.py", "-m", "not linux"
    options = "-p", "no:cacheprovider", "--capture=sys", "--tb=short", "--basetemp", "S:/scratch"
    real = systems / "prefix/drive_c/users"
    before = set(real.glob("*/AppData/Local/thinwall/*/*"))
    done = run(systems / "windows-python", "-m", "pytest", *words, *options, timeout=1800)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr
    assert set(real.glob("*/AppData/Local/thinwall/*/*")) == before


def test_the_executable_is_built_exports_and_is_walked(systems, run, desktop):
    words = (
        "--noconfirm",
        "--distpath",
        "S:/exe/dist",
        "--workpath",
        "S:/exe/build",
        "R:/build.spec",
    )
    done = run(systems / "windows-python", "-m", "PyInstaller", *words, timeout=3600)
    assert done.returncode == 0, done.stderr[-3000:]
    folder, program = systems / "exe/dist/thinwall", Path("thinwall.sh").absolute()
    # Wine lacks a function of XInput that pyglet asks for.
    words = "env", "PYGLET_WIN32_DISABLE_XINPUT=1", systems / "wine", folder / "thinwall.exe"
    for_players = *words[:-1], folder / "Play Thinwall.exe"
    start = shlex.join(map(str, words))
    program.write_text(f'#!/bin/bash\nexec {start} "$@" < <(:) > >(cat) 2> >(cat >&2)\n')
    program.chmod(0o755)
    assert run(program, "export", "--size", "16x16", "--gm", "-o", "a.pdf").returncode == 0

    program.write_text(program.read_text().replace(start, shlex.join(map(str, for_players))))
    thinwall.save(drawn("+-+-+\n|a a|\n+ + +\n|a a|\n+-+-+"), "square.json")
    with desktop() as display:
        player = Player(program, display, "--level", "square.json", "--screenshot", "last.png")
        player.xdotool("key", "Right", "Down")
        assert player.settle() == [(1, 0), (1, 1)]
        player.xdotool("key", "r")
        assert player.wait_for("level", 2)["seed"] != "drawn"
        player.xdotool("key", "Escape")
        assert player.process.wait(300) == 0
    with Image.open("last.png") as last:
        assert len(last.getcolors(10**6)) > 1000
