import json
import os
import shlex
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES, STYLES, assert_one_line, below, drawn, thinwall_command
from thinwall.command import check, cli, progress
from thinwall.command.options import source_from_options
from thinwall.formats.export import FORMATS
from thinwall.play.source import Source
from thinwall.ui.storage.outputs import Outputs

NO_DISPLAY = {key: value for key, value in os.environ.items() if key != "DISPLAY"}


def run_here(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["thinwall", *arguments])
    with pytest.raises(SystemExit) as stop:
        cli.main()
    return stop.value.code


def test_export_needs_no_display_and_writes_the_librarys_level():
    words = "export", "--seed", " MOSS ", "--style", "Halls", "--size", "40×30", "-o", "a.JSON"
    assert thinwall_command(*words, env=NO_DISPLAY).returncode == 0
    assert thinwall.load("a.JSON") == thinwall.generate("moss", "halls", (40, 30))
    assert thinwall_command("export", "--level", "a.JSON", "-o", "b.json").returncode == 0
    assert Path("a.JSON").read_bytes() == Path("b.json").read_bytes()


def test_a_name_with_a_tilde_and_a_seed_that_the_console_cannot_show_are_fine():
    latin_only = os.environ | {"PYTHONIOENCODING": "latin-1"}
    done = thinwall_command("export", "--seed", "洞窟", "-o", "~draft.json", env=latin_only)
    assert (done.returncode, thinwall.load("~draft.json").seed) == (0, "洞窟")


def test_a_dash_prints_the_drawing():
    done = thinwall_command("export", "--level", FIXTURES / "level-v1.json", "-o", "-")
    assert done.stdout.splitlines()[1] == "|< a a'. . .Dc c|####"


@pytest.mark.parametrize(
    "words", ["--help", "--version", "export --seed 1 --size 9x9 -o a.tmj", "styles"]
)
def test_only_playing_imports_arcade(words):
    done = thinwall_command(*words.split(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0 and "thinwall.command.cli" in done.stderr
    assert "arcade" not in done.stderr and "pyglet" not in done.stderr


def test_styles_lists_them_and_prints_a_recipe():
    names = tuple(line.split()[0] for line in thinwall_command("styles").stdout.splitlines())
    assert names == (*STYLES, "hub", "mine", "one-shot", "prison", "temple", "tomb")
    assert 'layout = "chain"' in thinwall_command("styles", "GAUNTLET").stdout


@pytest.mark.parametrize(
    "words, message",
    [
        ("--size 4x4", "8 to 1024"),
        ("--style cave", "Did you mean"),
        ("--sead 4", "--seed"),
        ("dance", "No such command"),
        ("--level missing.json", "Cannot read missing.json"),
        ("--level .", "Cannot read ."),
        ("--level a.json --seed 1", "leave out --seed"),
        ("--screenshot a.jpg", ".png"),
        ("--screenshot no/a.png", "no folder"),
        ("--trace no/a", "no folder"),
        ("--trace .", "is a folder"),
        ("--screenshot a.png --trace ./a.png --force", "both name"),
        ("export", "--output"),
        ("export -o a.doc", ".uvtt"),
        ("export -o a.png --battle", "--battle is for .pdf"),
        ("export -o a.pdf --paper a3", "--paper"),
        ("export -o a.pdf --depths 0", "from 1 to 50"),
        ("export -o a.json --depths 5 --size 1024x1024", "from 1 to 4"),
        ("export -o a.svg --size 501x500", "at most 250,000 cells"),
        ("theme nope -o a.png", "caverns"),
        ("export -o no/a.png", "no folder"),
        ("export -o a.png --thick", "--thick is for .tmj"),
        ("export -o a.png --size 8x1024 --cell-size 33", "from 1 to 32"),
        ("check --seeds 0", "--seeds"),
        ("check a.json --seeds 2", "not both"),
        ("check missing.json", "Cannot read"),
        ("styles nope", "Allowed: caverns"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(words, message):
    assert_one_line(thinwall_command(*words.split(), env=NO_DISPLAY), 2, message)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    "words",
    [
        "--trace mine.json",
        "--level mine.json --trace ./mine.json",
        "--trace log.jsonl",
        "--screenshot gm.png",
        "--trace gm.png",
    ],
)
def test_a_trace_or_a_screenshot_replaces_no_other_kind_of_file(words):
    thinwall.save(level := thinwall.generate(1, size=(9, 9)), "mine.json")
    thinwall.export(level, "gm.png", gm=True)
    Path("log.jsonl").write_text('{"event": "login"}\n')
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert_one_line(thinwall_command(*words.split()), 2, "is not an earlier", "--force")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.linux
def test_they_replace_earlier_ones_and_with_force_any_file(display):
    words = "--tour", "--seed", "1", "--size", "9x9", "--trace", "a.json", "--screenshot", "a.png"
    for name in ("a.json", "a.png"):
        Path(name).write_text("precious")
    assert thinwall_command(*words, "--seed", "1", "--force").returncode == 0
    first = Path("a.png").read_bytes()
    assert thinwall_command(*words, "--seed", "2").returncode == 0
    assert '"seed": "2"' in Path("a.json").read_text() and Path("a.png").read_bytes() != first


def test_a_map_that_took_the_screenshots_name_during_the_game_is_kept():
    outputs = Outputs(Path("a.png"), None, force=False)
    outputs.check()
    thinwall.export(thinwall.generate(1, size=(9, 9)), "a.png")
    with pytest.raises(thinwall.ThinwallError, match="not an earlier screenshot"):
        outputs.save_screenshot(lambda: None)


@pytest.mark.linux
def test_no_display_or_no_opengl_gets_one_line_and_exit_1(display):
    assert_one_line(thinwall_command(env=NO_DISPLAY), 1, "no display", "xvfb-run")
    on_wayland = NO_DISPLAY | {"WAYLAND_DISPLAY": "wayland-0"}
    assert_one_line(thinwall_command(env=on_wayland), 1, "XWayland")
    assert_one_line(thinwall_command(env=NO_DISPLAY | {"DISPLAY": "nonsense"}), 1, "Check DISPLAY")
    old_driver = os.environ | {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    assert_one_line(thinwall_command(env=old_driver), 1, "OpenGL 3.3", "driver")


def test_check_passes_sound_seeds_and_files_and_fails_a_broken_file():
    done = thinwall_command("check", "--seeds", "12", "--size", "30x30")
    assert done.returncode == 0 and "12 levels" in done.stdout and "0 failed" in done.stdout
    Path("broken.json").write_text((FIXTURES / "level-v1.json").read_text().replace("gate", "arch"))
    assert thinwall_command("check", FIXTURES / "level-v1.json").returncode == 0
    done = thinwall_command("check", FIXTURES / "level-v1.json", "broken.json")
    assert done.returncode == 1 and "broken.json: Rule 2" in done.stdout
    assert "broken.json: Rule 2" in thinwall_command("check", "b*.json").stdout


def test_check_prints_a_command_that_reproduces_each_failure(monkeypatch, capsys):
    monkeypatch.setattr(
        check, "check_all", lambda sources, chunk: ((s, check.problems_of(s)) for s in sources)
    )
    monkeypatch.setattr(check, "verify", lambda level: ["Rule 1: broken"] * (level.seed == "3"))
    assert run_here(monkeypatch, "check", "--seeds", "4") == 1
    printed = capsys.readouterr().out
    assert "Rule 1: broken" in printed and "1 failed" in printed
    again = printed.split("Reproduce: ")[1].splitlines()[0].replace("'", "").split(" check ")[1]
    assert again == "--seed=3 --style halls --size 64x56"
    assert run_here(monkeypatch, "check", *again.split()) == 1


def test_check_catches_a_seed_that_gives_two_levels(monkeypatch):
    monkeypatch.setattr(Source, "level", lambda source: thinwall.generate("another"))
    assert "Rule 7" in check.problems_of(source_from_options("1", None, None, None))[0]


@pytest.mark.linux
def test_an_unexpected_error_leaves_a_log_and_says_where(monkeypatch, capsys):
    monkeypatch.setattr(Source, "steps", lambda source: 1 / 0)
    assert run_here(monkeypatch, "export", "--seed", "moss", "-o", "a.json") == 1
    (line,) = capsys.readouterr().err.splitlines()
    log = Path(line.split("log: ")[1]).read_text()
    assert "'moss'" in log and thinwall.__version__ in log and "ZeroDivisionError" in log


@pytest.mark.linux
@pytest.mark.parametrize("seed", ["$(touch x)", "it's; `a`", "-5", "洞 窟", "", "a\nb"])
def test_the_copied_command_keeps_any_seed_as_text(seed):
    source = source_from_options(seed, None, FIXTURES / "recipe-v1.toml", "20x20")
    subprocess.run(source.command("export") + " -o a.json", shell=True, check=True)
    assert thinwall.load("a.json") == source.level()
    assert [path.name for path in Path().iterdir()] == ["a.json"]


def test_on_windows_the_command_is_quoted_for_powershell(monkeypatch):
    source = source_from_options("it's $x", recipe=FIXTURES / "recipe-v1.toml")
    source = replace(source, recipe_file=Path("\u2019"))
    monkeypatch.setattr("thinwall.system.shell._program", lambda: ["thinwall"])
    monkeypatch.setattr(sys, "platform", "win32")
    assert source.command().startswith(
        "& 'thinwall' 'play' '--seed=it''s $x' '--recipe' '\u2019\u2019' "
    )


def test_the_next_depths_seed_follows_from_this_one():
    source = below(below(source_from_options("moss", "caverns")))
    assert (source.request.seed, source.request.depth) == ("moss@3", 3)
    assert source.level() == thinwall.generate("moss@3") != thinwall.generate("moss")


@pytest.mark.linux
@pytest.mark.parametrize(
    "words",
    ["styles", "styles halls", "--help", "--version", "export --seed 1 -o -", "check --seed 1"],
)
def test_a_full_disk_under_the_output_gets_one_line(words):
    script = f"{shlex.quote(sys.executable)} -m thinwall {words} > /dev/full"
    done = subprocess.run(script, shell=True, capture_output=True, text=True)
    done.stderr = done.stderr.removeprefix("Checking\n")
    assert_one_line(done, 1, "No space left on device")
    assert "Unexpected" not in done.stderr


@pytest.mark.linux
@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.slow
def test_file_names_that_are_not_utf_8_work(ending):
    name = os.fsdecode(b"caf\xe9")
    Path(f"{name}.toml").write_text("rooms = 2")
    source = source_from_options("1", None, Path(f"{name}.toml"), "20x20")
    command = f"{source.command('export')} -o caf$(printf '\\351'){ending}"
    subprocess.run(command.encode(), shell=True, check=True)
    assert Path(name + ending).exists()
    if ending == ".tmj":
        assert Path(json.loads(Path(name + ending).read_text())["tilesets"][0]["image"]).exists()


def with_little_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (120 << 20, 120 << 20))


@pytest.mark.linux
@pytest.mark.slow
def test_little_memory_is_enough_for_a_small_level_and_gets_one_line_for_a_large_one():
    export = partial(thinwall_command, "export", preexec_fn=with_little_memory)
    assert export("--level", FIXTURES / "level-v1.json", "-o", "a.json").returncode == 0
    large = export("--seed", "1", "--size", "500x500", "-o", "a.tmj", "--thick")
    assert_one_line(large, 1, "not enough memory")
    assert [path.name for path in Path().iterdir()] == ["a.json"]


@pytest.mark.linux
@pytest.mark.parametrize("error", ["SystemError", "ImportError", "RuntimeError"])
def test_running_out_of_memory_gets_its_line_whichever_error_reports_it(error):
    program = f"""
from thinwall.command import cli

def take_all_memory(*_, **__):
    taken = []
    try:
        while True:
            taken.append(bytes(50_000))
    except MemoryError:
        raise {error} from None

cli.thinwall.main = take_all_memory
cli.main()
"""
    done = subprocess.run(
        [sys.executable, "-c", program],
        capture_output=True,
        text=True,
        preexec_fn=with_little_memory,
    )
    assert_one_line(done, 1, "not enough memory")


@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.slow
def test_an_export_shows_progress_once_it_has_taken_long(monkeypatch, capsys, ending):
    words = "export", "--seed", "1", "--size", "30x30", "--force", "-o", f"a{ending}"
    for patience, shown in ((999, False), (0, True)):
        monkeypatch.setattr(progress, "_QUIET_SECONDS", patience)
        assert run_here(monkeypatch, *words) == 0
        said = capsys.readouterr().err
        assert ("Digging 0%" in said) == ("Writing" in said) == shown


def test_check_names_each_rule_that_verify_does_though_the_file_can_be_played():
    draft = thinwall.edit(drawn("+\n|a'b|\n+ + +\n|a|b|"))
    draft.breach((0, 1), (1, 1))
    draft.set_passage(thinwall.Passage((0, 1), (1, 1), "door"))
    thinwall.save(draft.level, "two.json")
    (problem,) = thinwall.verify(draft.level)
    done = thinwall_command("check", "two.json")
    assert (done.returncode, done.stdout) == (0, f"two.json: {problem} It can still be played.\n")
